// Each value in one field's schema, with where it came from.
import { schemaWriter } from "../../compiler/merge/schema/to-schema.js";
import type { Fact } from "../../compiler/model/resolved.js";
import {
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  ownValue,
  withoutUndefined,
} from "../../core/json.js";
import type { Located } from "../../core/location.js";
import { sortedBy } from "../../core/order.js";
import { explained, type ExplainedFact } from "./explanation.js";
import type { Field } from "./fields.js";

const RULES = "x-kubernetes-validations";

/** These are shown with the fields that they are about. */
const ABOUT_CHILDREN = new Set(["properties", "required", "items"]);

export function fieldFacts({ node, required }: Field): ExplainedFact[] {
  const single = new Map<string, Fact>(node.keywords);
  const joined = new Map<string, readonly Located<JsonValue>[]>([
    ["pattern", node.patterns],
    ["allOf", node.constraints],
    [RULES, node.rules.map(({ value, at }) => ({ value: withoutUndefined({ ...value }), at }))],
  ]);
  const fromFragments = new Set<string>();
  const written = schemaWriter((text) => text)(node) as JsonObject;
  for (const { value: fragment, at } of node.fragments) {
    for (const [name, value = null] of Object.entries(fragment)) {
      if (ABOUT_CHILDREN.has(name) || (name === "additionalProperties" && isJsonObject(value))) continue;
      const listed = joined.get(name) ?? [];
      if (joined.has(name) && isJsonList(value)) {
        joined.set(name, [...listed, ...value.map((item) => ({ value: item, at }))]);
        continue;
      }
      // Several patterns are written in allOf, where a fragment's pattern does not replace them.
      const earlier = single.get(name) ?? (listed.length === 1 ? listed[0] : undefined);
      if (listed.length === 1) joined.delete(name);
      if (earlier) fromFragments.add(name);
      // Maps merge, so the result is taken from the final schema.
      const merged = isJsonObject(value) ? (ownValue(written, name) ?? value) : value;
      single.set(name, { value: merged, at, overrode: earlier && [earlier] });
    }
  }
  const facts = [
    ...[...single].map(([name, fact]) => explained(name, fact, fromFragments.has(name) ? "schema-last" : undefined)),
    ...[...joined].flatMap(([name, all]) =>
      all.map((fact) => explained(name, fact, all.length > 1 ? "all-hold" : undefined)),
    ),
  ];
  return [
    ...(required ? [explained("required", required, required.overrode && "schema-last")] : []),
    ...sortedBy(facts, ({ name }) => (name === "type" ? "" : name)),
  ];
}
