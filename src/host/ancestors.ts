import { dirname } from "../core/portable-path.js";

/** The paths, and every folder above them up to the root. */
export function withAncestors(paths: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (const path of paths) for (let each = path; !all.has(each); each = dirname(each)) all.add(each);
  return all;
}
