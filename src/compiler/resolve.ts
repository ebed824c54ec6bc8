// Parses and merges without checking, for a caller that wants to know what the sources say.
import type { AcceptedChange } from "../analysis/diff/acceptance.js";
import type { Diagnostic } from "../core/diagnostic.js";
import type { Host } from "../core/host.js";
import { AS_LISTED, type WorkOrder } from "../core/order.js";
import { applySeverityPolicy, hasErrors, type SeverityOptions } from "../core/verdict.js";
import type { Crd } from "../schema/crd.js";
import { Acceptance } from "./acceptance/acceptance.js";
import { CompilerMemory } from "./memory.js";
import { mergeApi } from "./merge/index.js";
import { toDocument } from "./merge/to-document.js";
import type { ResolvedCrd } from "./model/resolved.js";
import { atUsersFields } from "./package-uses.js";
import { parseApi, type ParsedApi } from "./parse/index.js";

export interface ResolveOptions extends SeverityOptions {
  /** Source files and folders. */
  readonly paths: readonly string[];
  readonly accept?: readonly AcceptedChange[];
  readonly maxDescriptionLength?: number;
  readonly order?: WorkOrder;
}

export interface ResolvedApi extends Pick<
  ParsedApi,
  "kinds" | "sources" | "lookups" | "extentAt" | "outlineAt" | "filesOf"
> {
  /** A kind with an error is here too, with as much of it as could be read. */
  readonly models: readonly ResolvedCrd[];
  readonly acceptance: Acceptance;
  /** `@allow` and `accept` have been applied, but `allow` and `strict` have not. */
  readonly diagnostics: readonly Diagnostic[];
}

export async function resolveApi(
  host: Host,
  options: ResolveOptions,
  memory = new CompilerMemory(),
  onlyVersion?: string,
): Promise<ResolvedApi> {
  const { paths, accept, order = AS_LISTED } = options;
  const api = await parseApi(host, paths, order, memory.parsed);
  const kinds = api.kinds.filter(({ version }) => onlyVersion === undefined || version.value === onlyVersion);
  const { crds: models, diagnostics: ofMerging } = mergeApi(kinds, memory.merged);
  const acceptance = new Acceptance(api, models, accept);
  const diagnostics = acceptance.apply(atUsersFields([...api.diagnostics, ...ofMerging], kinds));
  return { ...api, kinds, models, acceptance, diagnostics };
}

/** The CRDs that one version would give with no other, unchecked. None if the types have an error. */
export async function documentsOfVersion(host: Host, version: string, options: ResolveOptions): Promise<Crd[]> {
  const { allow, maxDescriptionLength } = options;
  const { models, diagnostics } = await resolveApi(host, options, new CompilerMemory(), version);
  return hasErrors(applySeverityPolicy(diagnostics, { allow }))
    ? []
    : models.map((crd) => toDocument(crd, maxDescriptionLength));
}
