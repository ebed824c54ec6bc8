// The one walk over two schemas, which runs every rule at every field.
import { elementPath, propertyPath } from "../../../core/field-path.js";
import { sameJson } from "../../../core/json.js";
import type { Difference } from "../change.js";
import type { Pair } from "../pair-up.js";
import { celRules } from "./cel-rules.js";
import { conditions } from "./conditions.js";
import { fieldNames, fieldOf, itemsOf, type Node, otherFields } from "./node.js";
import type { SchemaFinding } from "./rule.js";
import { SHAPE_RULES } from "./shape-rules.js";
import { TYPE_RULES, VALUE_RULES } from "./value-rules.js";

interface Field extends Pair<Node> {
  readonly path: string;
}

const RULES = [...VALUE_RULES, ...SHAPE_RULES, conditions, celRules];

/** A field that only one side declares is compared with what the other side says of undeclared fields. */
function fieldsWithin({ before, after, path }: Field): Field[] {
  const within = (childPath: string, childOf: (node: Node) => Node | undefined): Field[] => {
    const [old, now] = [childOf(before), childOf(after)];
    return old && now ? [{ before: old, after: now, path: childPath }] : [];
  };
  const eitherHas = (keyword: "items" | "additionalProperties"): boolean =>
    before.schema[keyword] !== undefined || after.schema[keyword] !== undefined;
  const names = [...new Set([...fieldNames(before), ...fieldNames(after)])];
  return [
    ...names.flatMap((name) => within(propertyPath(path, name), (node) => fieldOf(node, name))),
    ...(eitherHas("additionalProperties") ? within(elementPath(path), otherFields) : []),
    ...(eitherHas("items") ? within(elementPath(path), itemsOf) : []),
  ];
}

function placed({ before, after, path }: Field, finding: SchemaFinding): Difference {
  const { code, message, at, wasAt = at, field } = finding;
  const fullPath = field === undefined ? path : propertyPath(path, field);
  return {
    code,
    message,
    ...(fullPath !== "" && { path: fullPath }),
    before: [...before.at, ...wasAt],
    after: [...after.at, ...at],
  };
}

export function compareSchemas(field: Field): Difference[] {
  if (sameJson(field.before.schema, field.after.schema)) return [];
  const ofType = TYPE_RULES.flatMap((rule) => rule(field)).map((finding) => placed(field, finding));
  if (ofType.some(({ code }) => code === "type-narrowed")) return ofType;
  return [
    ...ofType,
    ...RULES.flatMap((rule) => rule(field)).map((finding) => placed(field, finding)),
    ...fieldsWithin(field).flatMap(compareSchemas),
  ];
}
