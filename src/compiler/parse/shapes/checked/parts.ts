import type { TS } from "../../compiler.js";
import type { CheckedSite, Site } from "../shape.js";

/** What a type is computed from. */
export function originsOf(site: Site): readonly Site[] {
  if (!("type" in site)) return [site];
  return site.source ? [...(site.from ?? []), site.source] : (site.from ?? []);
}

/** The site of a member, an item or an argument of the checker's type. */
export function partOf(whole: Site, type: TS.Type, source?: Site): CheckedSite {
  return { node: whole.node, type, source, from: originsOf(whole) };
}
