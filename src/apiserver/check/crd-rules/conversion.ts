// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go validateCustomResourceConversion
// Upstream: apiserver/pkg/util/webhook/validation.go ValidateWebhookURL, ValidateWebhookService
//
// A conversion webhook has one address, and speaks a version of ConversionReview that the server knows.
import { type Reporter, reporterAt } from "../../../core/finding.js";
import { showJson } from "../../../core/json.js";
import { isDns1035Label, isDnsSubdomain } from "../../../core/names.js";
import { DEFAULT_RELEASE, type Release } from "../../../core/release.js";
import { suggestChoice } from "../../../core/suggest.js";
import type { Conversion } from "../../../schema/crd.js";
import { urlParts } from "./url.js";

export type ClientConfig = NonNullable<NonNullable<Conversion["webhook"]>["clientConfig"]>;

const STRATEGIES = ["None", "Webhook"];
const REVIEW_VERSIONS = ["v1", "v1beta1"];

function urlError(url: string, release: Release): string | undefined {
  const [address = "", ...fragments] = url.split("#");
  const parts = urlParts(address, release);
  if (!parts) return "is not a URL with a host";
  if (parts.scheme !== "https") return "must use https";
  if (parts.hasUser) return "cannot have a user or a password";
  if (parts.query !== "") return "cannot have a query";
  return fragments.join("#") === "" ? undefined : "cannot have a fragment";
}

function isServicePath(path: string): boolean {
  return path === "/" || (path.startsWith("/") && path.slice(1).replace(/\/$/, "").split("/").every(isDnsSubdomain));
}

function checkService(service: NonNullable<ClientConfig["service"]>, report: Reporter): void {
  const { port = 443, path = "/" } = service;
  for (const key of ["name", "namespace"] as const) {
    if (service[key] !== "") continue;
    report("bad-conversion", { at: [key], message: `The webhook's service has no ${key}.`, fix: "Add it." });
  }
  if (port < 1 || port > 65_535) {
    report("bad-conversion", { at: ["port"], message: `${port} is not a port.`, fix: "Use one from 1 to 65535." });
  }
  if (!isServicePath(path)) {
    const fix = "Start it with a slash, and use lower-case letters, digits, dashes and dots between slashes.";
    report("bad-conversion", { at: ["path"], message: `The webhook's path cannot be ${showJson(path)}.`, fix });
  }
}

/** The address of an admission webhook follows the same rules. */
export function checkAddress({ url, service }: ClientConfig, report: Reporter, release = DEFAULT_RELEASE): void {
  if ((url === undefined) === (service === undefined)) {
    const message = `The webhook's clientConfig has ${service ? "both a url and" : "neither a url nor"} a service.`;
    report("bad-conversion", { at: [], message, fix: "Give exactly one of them." });
    return;
  }
  if (service) checkService(service, reporterAt(report, ["service"]));
  const error = url === undefined ? undefined : urlError(url, release);
  if (error === undefined) return;
  const fix = "Write it as https://host:port/path.";
  report("bad-conversion", { at: ["url"], message: `The webhook's url ${error}.`, fix });
}

function checkCaBundle({ caBundle = "" }: ClientConfig, report: Reporter): void {
  const pem = Buffer.from(caBundle, "base64").toString();
  if (pem === "" || pem.includes("-----BEGIN CERTIFICATE-----")) return;
  const message = "The caBundle holds no certificate, so the server will take this CRD but not serve it.";
  report("bad-ca-bundle", { at: ["caBundle"], message });
}

/** `key` is the name of the list, for the message. */
export function checkReviewVersions(versions: readonly string[], key: string, report: Reporter): void {
  versions.forEach((version, index) => {
    const isRepeat = versions.indexOf(version) < index;
    if (!isRepeat && isDns1035Label(version)) return;
    const message = `The review version ${showJson(version)} is ${isRepeat ? "named twice" : "not a version's name"}.`;
    report("bad-conversion", { at: [index], message, fix: "Remove it." });
  });
  if (versions.some((version) => REVIEW_VERSIONS.includes(version))) return;
  const message = `${key} must have one of ${REVIEW_VERSIONS.join(", ")}.`;
  report("bad-conversion", { at: [], message, fix: "Add v1." });
}

export function conversionIsValid(
  { conversion }: { readonly conversion?: Conversion },
  report: Reporter,
  release = DEFAULT_RELEASE,
): void {
  if (!conversion) return;
  const { strategy, webhook: { clientConfig, conversionReviewVersions = [] } = {} } = conversion;
  const at = ["conversion", "webhook"];
  if (!STRATEGIES.includes(strategy)) {
    const message = `The conversion's strategy ${strategy === "" ? "is missing" : `cannot be ${showJson(strategy)}`}.`;
    report("bad-conversion", { at: ["conversion", "strategy"], message, fix: suggestChoice(strategy, STRATEGIES) });
  } else if (strategy === "Webhook") {
    const reportClient = reporterAt(report, [...at, "clientConfig"]);
    checkAddress(clientConfig ?? {}, reportClient, release);
    checkCaBundle(clientConfig ?? {}, reportClient);
    checkReviewVersions(
      conversionReviewVersions,
      "conversionReviewVersions",
      reporterAt(report, [...at, "conversionReviewVersions"]),
    );
  } else if (clientConfig || conversionReviewVersions.length > 0) {
    const fix = "Use the strategy Webhook, or remove the webhook.";
    report("bad-conversion", { at, message: "The strategy None takes no webhook.", fix });
  }
}
