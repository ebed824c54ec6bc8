// The sources as the merger sees and resolves them, for a caller that needs no document.
import { mergeApi } from "../merge/index.js";
import type { ApiKind } from "../model/api.js";
import type { Diagnostic } from "../model/diagnostic.js";
import { AS_LISTED } from "../model/order.js";
import type { ResolvedCrd } from "../model/resolved.js";
import { parseApi } from "../parse/index.js";

export interface ResolvedApi {
  /** What each version says. */
  readonly kinds: readonly ApiKind[];
  readonly crds: readonly ResolvedCrd[];
  /** Not yet judged. */
  readonly diagnostics: readonly Diagnostic[];
}

/** `cwd` is a real path. */
export function resolveApi(cwd: string, paths: readonly string[]): ResolvedApi {
  const api = parseApi(cwd, paths, AS_LISTED);
  const merged = mergeApi(api.kinds);
  return { kinds: api.kinds, crds: merged.crds, diagnostics: [...api.diagnostics, ...merged.diagnostics] };
}
