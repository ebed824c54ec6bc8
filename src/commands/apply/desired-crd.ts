// Works out what to send for a CRD file, and reports the live fields that the file cannot change.
import { entryFor, isAccepted, orAccept } from "../../analysis/diff/acceptance.js";
import { withPromisedWebhook } from "../../analysis/skew/external-conversion.js";
import { CATALOGUE } from "../../core/catalogue/index.js";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import { entriesOf, hasField, managersOf } from "../../runtime/managed-fields.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { CA_BUNDLE } from "./ca-bundle.js";
import { isClientSideApply } from "./client-side-apply.js";
import type { ConnectedOptions } from "./connected-options.js";
import type { LiveCrd } from "./live-crd.js";

type Keys = readonly string[];

const WEBHOOK = ["spec", "conversion", "webhook"];

/** Scaffolds write these until a bundle is injected: an empty string, or a line break in base64. */
const PLACEHOLDERS: readonly unknown[] = ["", "Cg=="];

/** The server sets these. A file has them if it was saved from a cluster. */
const SERVER_FIELDS: readonly Keys[] = [
  ["status"],
  ...["uid", "resourceVersion", "generation", "creationTimestamp"].map((key) => ["metadata", key]),
];

/** The parts of a spec that a file can leave out, and the server does not fill in. */
const OPTIONAL_PARTS: readonly Keys[] = [["spec", "names", "shortNames"], ["spec", "names", "categories"], WEBHOOK];

function valueAt(root: JsonValue | undefined, keys: Keys): JsonValue | undefined {
  return keys.reduce((value, key) => (isJsonObject(value) ? value[key] : undefined), root);
}

function without(object: JsonObject, [key = "", ...rest]: Keys): JsonObject {
  if (rest.length === 0) return { ...object, [key]: undefined };
  const child = object[key];
  return isJsonObject(child) ? { ...object, [key]: without(child, rest) } : object;
}

export function withoutServerFields(object: JsonObject): JsonObject {
  return SERVER_FIELDS.reduce<JsonObject>(without, object);
}

const quoted = (managers: readonly string[]): string => managers.map((name) => `"${name}"`).join(" and ");

/** The managers that set the CA bundle but did not install the CRD, such as cert-manager. Their bundle is kept. */
function injectorsOf(live: LiveCrd, fieldManager: string): string[] {
  const installers = [fieldManager, ...managersOf(live, ["spec", "group"])];
  return managersOf(live, CA_BUNDLE).filter((manager) => !installers.includes(manager));
}

interface KeptField {
  readonly path: Keys;
  readonly message: string;
  readonly fix?: string;
}

function reportKept(
  { crd, locate }: LoadedCrd,
  kept: KeptField,
  { accept }: ConnectedOptions,
  report: DiagnosticReporter,
): void {
  const code = "field-kept";
  const { path, message, fix = CATALOGUE[code].fix } = kept;
  const subject = { kind: crd.spec.names.kind, path };
  if (isAccepted({ code, ...subject }, accept)) return;
  const step = `add ${entryFor(code, subject)} to accept in crdgen.yaml`;
  report(code, { message, at: locate(path), path, fix: orAccept(fix, step) });
}

export function desiredCrd(
  source: LoadedCrd,
  live: LiveCrd | undefined,
  options: ConnectedOptions,
  report: DiagnosticReporter,
): Crd {
  const { crd } = source;
  const desired = withoutServerFields(crd);
  const bundle = valueAt(crd, CA_BUNDLE);
  if (bundle === undefined || PLACEHOLDERS.includes(bundle)) return without(desired, CA_BUNDLE) as Crd;
  const injectors = live ? injectorsOf(live, options.fieldManager) : [];
  if (injectors.length === 0) return desired as Crd;
  if (bundle !== valueAt(live, CA_BUNDLE)) {
    const message = `${crd.metadata.name} keeps the caBundle that ${quoted(injectors)} injected, not the file's.`;
    reportKept(source, { path: CA_BUNDLE, message, fix: "Take the caBundle out of the file." }, options, report);
  }
  return without(desired, CA_BUNDLE) as Crd;
}

/** Server-side apply removes only our own fields, so a field that another manager set stays when the file drops it. */
export function reportKeptFields(
  source: LoadedCrd,
  next: LiveCrd,
  options: ConnectedOptions,
  report: DiagnosticReporter,
): void {
  const { crd } = source;
  const isWebhookExpected = withPromisedWebhook(crd, options.conversion) !== crd;
  for (const path of OPTIONAL_PARTS) {
    if (path === WEBHOOK && isWebhookExpected) continue;
    if (valueAt(crd, path) !== undefined || valueAt(next, path) === undefined) continue;
    const owners = quoted(managersOf(next, path));
    const message = `${crd.metadata.name} keeps its ${showPath(path)}, which the file does not have, because ${owners || "someone else"} set it.`;
    const canTakeOver = entriesOf(next)
      .filter((entry) => hasField(entry, path))
      .every(isClientSideApply);
    const fix =
      owners && canTakeOver ? "To take the CRD over and remove it, apply once with --force-conflicts." : undefined;
    reportKept(source, { path, message, fix }, options, report);
  }
}
