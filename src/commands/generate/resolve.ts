// The sources as the merger sees and resolves them, for a caller that needs no file.
import { mergeApi } from "../../compiler/merge/index.js";
import { toDocument } from "../../compiler/merge/to-document.js";
import type { ApiKind } from "../../compiler/model/api.js";
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { parseApi } from "../../compiler/parse/index.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { AS_LISTED } from "../../core/order.js";
import { applySeverityPolicy, hasErrors } from "../../core/verdict.js";
import type { Crd } from "../../schema/crd.js";
import type { CompileOptions } from "./compile.js";
import { DEFAULT_PATHS } from "./options.js";

export interface ResolvedApi {
  /** What each version says. */
  readonly kinds: readonly ApiKind[];
  readonly crds: readonly ResolvedCrd[];
  /** Not yet judged. */
  readonly diagnostics: readonly Diagnostic[];
}

export function resolveApi(host: Host, paths: readonly string[], order = AS_LISTED, onlyVersion?: string): ResolvedApi {
  const api = parseApi(host, paths, order);
  const kinds = api.kinds.filter(({ version }) => onlyVersion === undefined || version.value === onlyVersion);
  const merged = mergeApi(kinds);
  return { kinds, crds: merged.crds, diagnostics: [...api.diagnostics, ...merged.diagnostics] };
}

/** The CRDs that one version would give with no other, neither checked nor printed. None if the types have an error. */
export function documentsOfVersion(host: Host, version: string, options: CompileOptions): Crd[] {
  const { paths = DEFAULT_PATHS, order, allow, maxDescriptionLength } = options;
  const { crds, diagnostics } = resolveApi(host, paths, order, version);
  return hasErrors(applySeverityPolicy(diagnostics, { allow }))
    ? []
    : crds.map((crd) => toDocument(crd, maxDescriptionLength));
}
