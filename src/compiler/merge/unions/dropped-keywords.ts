// A union's schema enforces each member's validations, but has room for only one title, default or example.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { sameJson } from "../../../core/json.js";
import { INT_OR_STRING, valueOf } from "../../model/node.js";
import type { Keyword, MarkerTrace, SchemaNode } from "../../model/resolved.js";
import { VALUE_KEYWORDS } from "./member-constraints.js";

/** These say which values a member takes, or describe it. The union takes the values of all of its members. */
const ABOUT_ONE_MEMBER = new Set<Keyword>([
  ...VALUE_KEYWORDS,
  "exclusiveMinimum",
  "exclusiveMaximum",
  "format",
  "type",
  INT_OR_STRING,
  "nullable",
  "description",
]);

/** These do not affect validation. */
const DOCUMENTATION = new Set<Keyword>(["title", "example", "externalDocs"]);

/** Reports each of the `markers` whose keyword a member has, but `union` does not have in the same place. */
export function reportDroppedKeywords(
  members: readonly SchemaNode[],
  markers: readonly MarkerTrace[],
  union: SchemaNode,
  report: DiagnosticReporter,
): void {
  const markerAt = new Map(markers.map((marker) => [marker.at, marker]));
  const compare = (own: SchemaNode | undefined, joined: SchemaNode | undefined): void => {
    if (!own || own === joined || joined?.state === "beyondDepth") return;
    for (const [keyword, { value, at }] of own.keywords) {
      const marker = markerAt.get(at);
      if (!marker || ABOUT_ONE_MEMBER.has(keyword) || (joined && sameJson(valueOf(joined, keyword), value))) continue;
      report(DOCUMENTATION.has(keyword) ? "documentation-dropped" : "markers-dropped", {
        message: `${marker.spelling} has no effect in a union, whose members share one schema.`,
        at,
        fix: "Put it on the union or on the field that has the union, or give each member's field the same one.",
      });
    }
    for (const [name, { schema }] of own.properties ?? []) compare(schema, joined?.properties?.get(name)?.schema);
    compare(own.items, joined?.items);
    compare(own.values, joined?.values);
  };
  if (markers.length > 0) for (const member of members) compare(member, union);
}
