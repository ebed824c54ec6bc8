// Runs every schema rule on every field that two schemas share.
import { sameJson } from "../../../core/json.js";
import type { FieldPath } from "../../../core/path.js";
import { childPairs } from "../../placed-schema.js";
import { type ChangeFinding, rebased } from "../change.js";
import type { Pair } from "../pair-up.js";
import { celRules } from "./cel-rules.js";
import { conditions } from "./conditions.js";
import { type Node, nodeOf } from "./node.js";
import { SHAPE_RULES } from "./shape-rules.js";
import { TYPE_RULES, VALUE_RULES } from "./value-rules.js";

interface Field extends Pair<Node> {
  readonly path: FieldPath;
}

const RULES = [...VALUE_RULES, ...SHAPE_RULES, conditions];

/** A field that only one side declares is compared with what the other side says of undeclared fields. */
function fieldsWithin({ before, after, path }: Field): Field[] {
  return childPairs(before, after).flatMap(({ step, children: [old, now] }) =>
    old && now ? [{ before: nodeOf(old), after: nodeOf(now), path: [...path, step] }] : [],
  );
}

export async function compareSchemas(field: Field): Promise<ChangeFinding[]> {
  const { before, after, path } = field;
  if (sameJson(before.schema, after.schema)) return [];
  const placed = (finding: ChangeFinding): ChangeFinding =>
    rebased(finding, { before: before.at, after: after.at }, path);
  const ofType = TYPE_RULES.flatMap((rule) => rule(field));
  if (ofType.some(({ code }) => code === "type-narrowed")) return ofType.map(placed);
  const own = [...ofType, ...RULES.flatMap((rule) => rule(field)), ...(await celRules(field))];
  const within = await Promise.all(fieldsWithin(field).map(compareSchemas));
  return [...own.map(placed), ...within.flat()];
}
