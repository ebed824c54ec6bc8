// The last step for a node, once every marker has been applied to it.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { invalidNode, LIST_MAP_KEYS, LIST_TYPE, PRESERVE, typeOf, valueOf, withKeyword } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { contradictionsIn } from "./satisfiable.js";

function reportListKeys(node: SchemaNode, report: DiagnosticReporter): void {
  const keys = node.keywords.get(LIST_MAP_KEYS);
  const listType = node.keywords.get(LIST_TYPE);
  if (node.fragments.length > 0) return;
  if (keys && listType?.value !== "map") {
    const message = "@listMapKey has no effect without @listType map.";
    report("conflicting-markers", { message, at: keys.at, fix: "Add @listType map, or remove the key." });
  } else if (!keys && listType?.value === "map") {
    const message = "@listType map needs a @listMapKey.";
    report("bad-marker-value", {
      message,
      at: listType.at,
      fix: "Name the field that identifies an item with @listMapKey.",
    });
  }
}

export function finish(node: SchemaNode, report: DiagnosticReporter): SchemaNode {
  if (node.state === "invalid") return node;
  if (node.state === "empty" || node.state === "impossible") {
    const message =
      node.state === "empty" && valueOf(node, "nullable")
        ? "Null alone is not a type."
        : "No value is of this type: it is never or undefined.";
    report("unsupported-type", { message, at: node.at });
    return invalidNode(node.at);
  }
  for (const { reason, facts } of contradictionsIn(node)) {
    const [first, ...others] = facts.flatMap((fact) => (fact ? [fact, ...(fact.overrode ?? [])] : []));
    const related = others.map(({ at }) => ({ ...at, message: "also set here" }));
    report("unsatisfiable-constraints", {
      message: `No value can be valid: ${reason}.`,
      at: first?.at ?? node.at,
      related,
    });
  }
  reportListKeys(node, report);
  // The server refuses a node that has neither a type nor this keyword.
  return typeOf(node) === "any" && !valueOf(node, PRESERVE)
    ? withKeyword(node, PRESERVE, { value: true, at: node.at })
    : node;
}
