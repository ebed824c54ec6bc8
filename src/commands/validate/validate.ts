import { Endpoints } from "../../apiserver/admission/endpoints.js";
import { identityOf } from "../../apiserver/admission/identity.js";
import { type Engine, loadEngine } from "../../apiserver/engine.js";
import { attemptAsync, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { locateFindings } from "../../core/finding.js";
import type { HostOptions } from "../../core/host.js";
import type { JsonObject } from "../../core/json.js";
import { type Release, releaseOf, type ReleaseOptions, unknownRelease } from "../../core/release.js";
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
import type { Conversion } from "../../schema/crd.js";
import { loadCrds } from "../inputs/load-crds.js";
import { distinctCrds } from "./distinct-crds.js";
import { OldObjects } from "./old-objects.js";
import { type Cluster, validateManifest } from "./validate-manifest.js";

export interface ValidateOptions extends HostOptions, SeverityOptions, ReleaseOptions {
  /** Files and folders of CRDs, or of the TypeScript sources that they are generated from. */
  readonly crds: readonly string[];
  /** Files and folders of resources, or `-` for standard input. */
  readonly files: readonly string[];
  /** A file or folder of stored objects. A resource that has one there is validated as an update of it. */
  readonly old?: string;
  /** Validates each resource as an update of its status. */
  readonly subresource?: "status";
  /** As for `generate`, where `crds` are sources. */
  readonly conversion?: Conversion;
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

function checkUsage({ crds, files, old, subresource }: ValidateOptions): void {
  if (![undefined, "status"].includes(subresource))
    throw new DiagnosticError("usage", { message: `The subresource must be status, not ${subresource}.` });
  if ([crds, files, [old]].filter((paths) => paths.includes(STANDARD_INPUT)).length > 1)
    throw new DiagnosticError("usage", {
      message: "Standard input can be read only once.",
      fix: "Put the others in files.",
    });
}

async function readInputs(options: ValidateOptions, diagnostics: Diagnostic[]): Promise<Inputs> {
  checkUsage(options);
  const host = openHost(options);
  const crds = await loadCrds(host, options.crds, diagnostics, {
    allow: options.allow,
    conversion: options.conversion,
    kubernetes: options.kubernetes,
  });
  const manifests = await readManifests(host, options.files, diagnostics);
  const oldObjects =
    options.old === undefined ? undefined : new OldObjects(await readManifests(host, [options.old], diagnostics));
  if (!hasErrors(diagnostics)) {
    if (crds.length === 0)
      diagnostics.push(diagnostic("no-crds", { message: `There is no CRD in ${options.crds.join(", ")}.` }));
    if (manifests.length === 0)
      diagnostics.push(diagnostic("no-resources", { message: `There is no object in ${options.files.join(", ")}.` }));
  }
  return {
    manifests,
    cluster: {
      endpoints: new Endpoints(distinctCrds(crds)),
      oldObjects,
      isStatusUpdate: options.subresource === "status",
    },
  };
}

/** A version that no object uses causes nothing to be loaded. */
function loadEngineFor(
  { cluster: { endpoints, isStatusUpdate }, manifests }: Inputs,
  release: Release,
): Promise<Engine> {
  const versions = manifests.flatMap(({ value }) => endpoints.route(value, isStatusUpdate).endpoint?.version ?? []);
  return loadEngine(
    [...new Set(versions)].map(({ schema }) => schema.openAPIV3Schema),
    release,
  );
}

function summarize({ value, locate }: Manifest): Omit<ValidatedResource, "state"> {
  const { file, line } = locate([]);
  const { apiVersion, kind, namespace, name } = identityOf(value);
  const given = Object.entries({ apiVersion, kind, namespace, name }).filter(([, text]) => text !== "");
  return { file, line, ...Object.fromEntries(given) };
}

export async function validate(options: ValidateOptions): Promise<ValidateResult> {
  const diagnostics = [...unknownCodes(options), ...unknownRelease(options)];
  const resources = await attemptAsync(diagnostics, async () => {
    const inputs = await readInputs(options, diagnostics);
    if (hasErrors(applySeverityPolicy(diagnostics, { allow: options.allow }))) return undefined;
    const engine = await loadEngineFor(inputs, releaseOf(options));
    return inputs.manifests.map((manifest): ValidatedResource => {
      const { findings, stored } = validateManifest(manifest, inputs.cluster, engine);
      const own = locateFindings(findings, manifest.locate);
      for (const each of own) diagnostics.push(each);
      const resource = summarize(manifest);
      if (hasErrors(applySeverityPolicy(own, options))) return { ...resource, state: "refused" };
      return stored ? { ...resource, state: "accepted", stored: stored() } : { ...resource, state: "skipped" };
    });
  });
  return {
    ...verdict(applySeverityPolicy(diagnostics, options), resources ? "failed" : "aborted"),
    resources: resources ?? [],
  };
}
