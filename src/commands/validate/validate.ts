import { type AcceptedChange, isAccepted } from "../../analysis/diff/acceptance.js";
import type { ConversionSetting } from "../../analysis/skew/external-conversion.js";
import { Endpoints } from "../../apiserver/admission/endpoints.js";
import { identityOf } from "../../apiserver/admission/identity.js";
import { type Engine, loadEngine } from "../../apiserver/engine.js";
import { attempt, attemptAsync, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import type { Host, HostOptions } from "../../core/host.js";
import { type JsonObject, sameJson } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import { type Release, releaseOf, type ReleaseOptions, unknownRelease } from "../../core/release.js";
import {
  applySeverityPolicy,
  hasErrors,
  isAllowable,
  type SeverityOptions,
  unknownCodes,
  type Verdict,
  verdict,
} from "../../core/verdict.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { readManifestFile, STANDARD_INPUT } from "../../host/manifests/read-manifests.js";
import {
  type ExcludeOptions,
  type FileSelection,
  nothingFound,
  selectFiles,
  selectReferenceFiles,
} from "../../host/manifests/select-files.js";
import { openHost } from "../../host/open-host.js";
import type { Crd } from "../../schema/crd.js";
import { hasPassword } from "../../schema/secrets.js";
import { loadCrds, type LoadedCrd } from "../inputs/load-crds.js";
import { DiagnosticLog } from "./diagnostic-log.js";
import { readOld } from "./read-old.js";
import { type Cluster, validateManifest } from "./validate-manifest.js";

export interface ValidateOptions extends HostOptions, ExcludeOptions, SeverityOptions, ReleaseOptions {
  /** Files and folders of CRDs, or of the TypeScript sources that they are generated from. */
  readonly crds: readonly string[];
  /** Files and folders of resources, or `-` for standard input. */
  readonly files: readonly string[];
  /** A file or folder of stored objects, or `git:REF:PATH`. A resource that has one there is an update of it. */
  readonly old?: string;
  /** Validates each resource as an update of its status. */
  readonly subresource?: "status";
  /** As for `generate`, where `crds` are sources. */
  readonly conversion?: ConversionSetting;
  /** Intended errors, each by its code, kind, version and path. */
  readonly accept?: readonly AcceptedChange[];
}

export interface ValidatedResource {
  readonly file: string;
  readonly line: number;
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly namespace?: string;
  readonly name?: string;
  /** `refused` when it has an error, after `allow` and `strict`; else `skipped` when no CRD serves it or a rule could not be run. */
  readonly state: "accepted" | "refused" | "skipped";
  /** An accepted one as the server would store it, but for the metadata that the server sets. */
  readonly stored?: JsonObject;
}

export interface ValidateResult extends Verdict {
  /** In the order of the files. If an input cannot be read, only the resources that could be validated. */
  readonly resources: readonly ValidatedResource[];
  /** The files that are excluded or are input to kustomize, if there are any. */
  readonly passedOver: readonly string[];
}

/** One CRD for each kind. A CRD may be given twice, but two that differ are an error. */
function distinctCrds(loaded: readonly LoadedCrd[]): Crd[] {
  const byKind = groupBy(loaded, ({ crd }) => `${crd.spec.group}/${crd.spec.names.kind}`);
  return [...byKind.values()].map(([first, ...others]) => {
    const different = others.find(({ crd }) => !sameJson(crd.spec, first.crd.spec));
    if (!different) return first.crd;
    const { group, names } = first.crd.spec;
    throw new DiagnosticError("ambiguous-kind", {
      message: `Two CRDs that differ define ${names.kind} in ${group}.`,
      at: different.locate([]),
      related: [{ ...first.locate([]), message: "The other one is here." }],
    });
  });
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

function groupsWithoutPasswords(crds: readonly Crd[]): string[] {
  const hasNone = ({ spec }: Crd): boolean => !spec.versions.some(({ schema }) => hasPassword(schema.openAPIV3Schema));
  return [...groupBy(crds, ({ spec }) => spec.group)].flatMap(([group, kinds]) =>
    kinds.every(hasNone) ? [group] : [],
  );
}

/** Returns undefined if there is no CRD to validate against. */
async function openCluster(host: Host, options: ValidateOptions, faults: Diagnostic[]): Promise<Cluster | undefined> {
  const { allow, accept, conversion, kubernetes, exclude, old } = options;
  const settings = { allow, accept, conversion, kubernetes, exclude };
  const crds = await loadCrds(host, options.crds, faults, settings, selectReferenceFiles);
  if (crds.length === 0 && !hasErrors(faults))
    faults.push(diagnostic("no-crds", { message: `There is no CRD in ${options.crds.join(", ")}.` }));
  const oldObjects = old === undefined ? undefined : await readOld(host, old, options, faults);
  if (crds.length === 0) return undefined;
  const distinct = distinctCrds(crds);
  const isStatusUpdate = options.subresource === "status";
  return {
    endpoints: new Endpoints(distinct),
    oldObjects,
    isStatusUpdate,
    accept,
    openGroups: groupsWithoutPasswords(distinct),
  };
}

/** A version that no object uses causes nothing to be loaded. */
function loadEngineFor(manifests: readonly Manifest[], cluster: Cluster, release: Release): Promise<Engine> {
  const { endpoints, isStatusUpdate } = cluster;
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

/** No resource matched a CRD. This can be allowed, for a hook that passes only the changed files. */
function nothingValidated({ files, exclude }: ValidateOptions, selection: FileSelection, skipped: number): Diagnostic {
  if (skipped > 0) {
    const objects = skipped === 1 ? "The only object was" : `All ${skipped} objects were`;
    return diagnostic("nothing-judged", {
      message: `${objects} skipped, so nothing was validated.`,
      fix: "Give --crds their CRDs, or name the files that have your resources. If none need be there, pass --allow nothing-judged.",
    });
  }
  const message = nothingFound("object", files, selection);
  if (exclude?.length || selection.files.length > 0 || selection.passedOver.length === 0)
    return diagnostic("no-resources", { message });
  const fix = "Pipe in the output of kustomize build, or pass --allow nothing-judged.";
  return diagnostic("nothing-judged", { message, fix });
}

/** `keepsStored` is off for a caller that has no use for the stored objects, which take as much room as the input. */
export async function runValidation(
  options: ValidateOptions,
  keepsStored: boolean,
): Promise<{ result: ValidateResult; openGroups?: Cluster["openGroups"] }> {
  const faults = [...unknownCodes(options), ...unknownRelease(options)];
  const log = new DiagnosticLog(options);
  const resources: ValidatedResource[] = [];
  let undecided = 0;
  const run = await attemptAsync(faults, async () => {
    checkUsage(options);
    if (hasErrors(faults)) return undefined;
    const host = openHost(options);
    const cluster = await openCluster(host, options, faults);
    const selection = selectFiles(host, options.files, options, faults);
    // One file at a time, so that only the largest has to fit in memory.
    for (const file of selection.files) {
      const manifests = await readManifestFile(host, file, faults);
      if (!cluster) continue;
      const engine = await loadEngineFor(manifests, cluster, releaseOf(options));
      for (const manifest of manifests) {
        const validated = attempt(faults, () => validateManifest(manifest, cluster, engine));
        if (!validated) continue;
        const { findings, stored } = validated;
        const failure = log.add(findings, manifest.locate);
        if (failure === "undecided") undecided++;
        const state = failure === "refused" ? failure : stored && !failure ? "accepted" : "skipped";
        resources.push({
          ...summarize(manifest),
          state,
          ...(keepsStored && state === "accepted" && { stored: stored?.() }),
        });
      }
    }
    if (resources.every(({ state }) => state === "skipped") && undecided === 0 && !hasErrors(faults))
      faults.push(nothingValidated(options, selection, resources.length));
    return { passedOver: selection.passedOver, openGroups: cluster?.openGroups };
  });
  const open = faults.filter(({ code }) => !(isAllowable(code) && isAccepted({ code }, options.accept)));
  const isWhole = undecided === 0 && !hasErrors(applySeverityPolicy(open, { allow: options.allow }));
  const result = {
    ...verdict(applySeverityPolicy([...open, ...log.diagnostics()], options), isWhole ? "failed" : "aborted"),
    resources,
    passedOver: run?.passedOver ?? [],
  };
  return { result, openGroups: run?.openGroups };
}
