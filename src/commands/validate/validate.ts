import { attemptAsync, collectInto, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import type { HostOptions } from "../../core/host.js";
import type { JsonObject } from "../../core/json.js";
import {
  applySeverityPolicy,
  hasErrors,
  type SeverityOptions,
  unknownCodes,
  type Verdict,
  verdict,
} from "../../core/verdict.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { readManifests, STANDARD_INPUT } from "../../host/manifests/read-manifests.js";
import { openHost } from "../../host/open-host.js";
import { loadCrds } from "../inputs/load-crds.js";
import { identityOf } from "./identity.js";
import { type Cluster, judgeResource } from "./judge-resource.js";
import { OldObjects } from "./old-objects.js";
import { ServedKinds } from "./served-kinds.js";

export interface ValidateOptions extends HostOptions, SeverityOptions {
  /** Files and folders of CRDs, or of the TypeScript sources that they are generated from. */
  readonly crds: readonly string[];
  /** Files and folders of resources, or `-` for standard input. */
  readonly files: readonly string[];
  /** A file or folder of stored objects. A resource that has one there is judged as an update of it. */
  readonly old?: string;
  /** Judges each resource as an update of its status. */
  readonly subresource?: "status";
}

export interface ValidatedResource {
  readonly file: string;
  readonly line: number;
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly namespace?: string;
  readonly name?: string;
  /** `refused` when it has an error, after `allow` and `strict`; else `skipped` when no CRD serves it. */
  readonly state: "accepted" | "refused" | "skipped";
  /** An accepted one as the server would store it, but for the metadata that the server sets. */
  readonly stored?: JsonObject;
}

export interface ValidateResult extends Verdict {
  /** In the order of the files; none if there is no answer. */
  readonly resources: readonly ValidatedResource[];
}

interface Inputs {
  readonly cluster: Cluster;
  readonly manifests: readonly Manifest[];
}

function refuseMisuse({ crds, files, old, subresource }: ValidateOptions): void {
  if (![undefined, "status"].includes(subresource))
    throw new DiagnosticError("usage", { message: `The subresource must be status, not ${subresource}.` });
  if ([crds, files, [old]].filter((paths) => paths.includes(STANDARD_INPUT)).length > 1)
    throw new DiagnosticError("usage", {
      message: "Standard input can be read only once.",
      fix: "Put the others in files.",
    });
}

async function readInputs(options: ValidateOptions, diagnostics: Diagnostic[]): Promise<Inputs> {
  refuseMisuse(options);
  const host = openHost(options);
  const crds = await loadCrds(host, options.crds, diagnostics, { allow: options.allow });
  const manifests = await readManifests(host, options.files, diagnostics);
  const stored =
    options.old === undefined ? undefined : new OldObjects(await readManifests(host, [options.old], diagnostics));
  if (!hasErrors(diagnostics)) {
    if (crds.length === 0)
      diagnostics.push(diagnostic("no-crds", { message: `There is no CRD in ${options.crds.join(", ")}.` }));
    if (manifests.length === 0)
      diagnostics.push(diagnostic("no-resources", { message: `There is no object in ${options.files.join(", ")}.` }));
  }
  return {
    manifests,
    cluster: { kinds: new ServedKinds(crds), stored, isStatusUpdate: options.subresource === "status" },
  };
}

async function validateOne(
  manifest: Manifest,
  cluster: Cluster,
  options: SeverityOptions,
  diagnostics: Diagnostic[],
): Promise<ValidatedResource> {
  const found: Diagnostic[] = [];
  const admission = await judgeResource(manifest, cluster, collectInto(found));
  for (const each of found) diagnostics.push(each);
  const { file, line } = manifest.locate([]);
  const { apiVersion, kind, namespace, name } = identityOf(manifest);
  const given = Object.entries({ apiVersion, kind, namespace, name }).filter(([, text]) => text !== "");
  const resource = { file, line, ...Object.fromEntries(given) };
  if (hasErrors(applySeverityPolicy(found, options))) return { ...resource, state: "refused" };
  return admission ? { ...resource, state: "accepted", stored: admission.stored() } : { ...resource, state: "skipped" };
}

export async function validate(options: ValidateOptions): Promise<ValidateResult> {
  const diagnostics = unknownCodes(options);
  const resources = await attemptAsync(diagnostics, async () => {
    const { cluster, manifests } = await readInputs(options, diagnostics);
    if (hasErrors(applySeverityPolicy(diagnostics, { allow: options.allow }))) return undefined;
    const validated: ValidatedResource[] = [];
    for (const manifest of manifests) validated.push(await validateOne(manifest, cluster, options, diagnostics));
    return validated;
  });
  return {
    ...verdict(applySeverityPolicy(diagnostics, options), resources ? "failed" : "aborted"),
    resources: resources ?? [],
  };
}
