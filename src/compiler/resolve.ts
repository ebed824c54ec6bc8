// Parses and merges without checking, for a caller that wants to know what the sources say.
import type { Diagnostic } from "../core/diagnostic.js";
import type { Host } from "../core/host.js";
import { AS_LISTED } from "../core/order.js";
import { applySeverityPolicy, hasErrors } from "../core/verdict.js";
import type { Crd } from "../schema/crd.js";
import type { CompilerOptions } from "./compile.js";
import { mergeApi } from "./merge/index.js";
import { toDocument } from "./merge/to-document.js";
import type { ApiKind } from "./model/api.js";
import type { ResolvedCrd } from "./model/resolved.js";
import { parseApi } from "./parse/index.js";

export interface ResolvedApi {
  /** What each version says. */
  readonly kinds: readonly ApiKind[];
  readonly crds: readonly ResolvedCrd[];
  /** `allow` and `strict` have not been applied. */
  readonly diagnostics: readonly Diagnostic[];
}

export function resolveApi(host: Host, paths: readonly string[], order = AS_LISTED, onlyVersion?: string): ResolvedApi {
  const api = parseApi(host, paths, order);
  const kinds = api.kinds.filter(({ version }) => onlyVersion === undefined || version.value === onlyVersion);
  const merged = mergeApi(kinds);
  return { kinds, crds: merged.crds, diagnostics: [...api.diagnostics, ...merged.diagnostics] };
}

/** The CRDs that one version would give with no other, unchecked. None if the types have an error. */
export function documentsOfVersion(host: Host, version: string, options: CompilerOptions): Crd[] {
  const { paths, order, allow, maxDescriptionLength } = options;
  const { crds, diagnostics } = resolveApi(host, paths, order, version);
  return hasErrors(applySeverityPolicy(diagnostics, { allow }))
    ? []
    : crds.map((crd) => toDocument(crd, maxDescriptionLength));
}
