// Runs every schema rule on every field that two schemas share.
import { sameJson } from "../../../core/json.js";
import type { FieldPath } from "../../../core/path.js";
import { childPairs, declaredField } from "../../placed-schema.js";
import { type ChangeFinding, levelOf, rebased } from "../change.js";
import type { Pair } from "../pair-up.js";
import { celRules } from "./cel-rules.js";
import { conditions } from "./conditions.js";
import { type Node, nodeOf } from "./node.js";
import { SHAPE_RULES } from "./shape-rules.js";
import { TYPE_RULES, VALUE_RULES } from "./value-rules.js";

interface Field extends Pair<Node> {
  readonly path: FieldPath;
  /** Whether it is, or is within, a field that the old schema kept without declaring it. */
  readonly isNew?: boolean;
}

const RULES = [...VALUE_RULES, ...SHAPE_RULES, conditions];

/** A field that only one side declares is compared with what the other side says of undeclared fields. */
function fieldsWithin({ before, after, path, isNew }: Field): Field[] {
  return childPairs(before, after).flatMap(({ step, children: [old, now] }) => {
    if (!old || !now) return [];
    const wasUndeclared = typeof step === "string" && !declaredField(before, step);
    return [{ before: nodeOf(old), after: nodeOf(now), path: [...path, step], isNew: isNew || wasUndeclared }];
  });
}

/** The status is written by the CRD's own controller, so a new requirement on it fails no user's request. */
function forStatus(finding: ChangeFinding, { path, isNew }: Field): ChangeFinding {
  const isDemand = isNew || finding.code === "required-added";
  return path[0] === "status" && isDemand && levelOf(finding.code) === "breaking"
    ? { ...finding, level: "risky" }
    : finding;
}

export async function compareSchemas(field: Field): Promise<ChangeFinding[]> {
  const { before, after, path } = field;
  if (sameJson(before.schema, after.schema)) return [];
  const placed = (finding: ChangeFinding): ChangeFinding =>
    rebased(forStatus(finding, field), { before: before.at, after: after.at }, path);
  const ofType = TYPE_RULES.flatMap((rule) => rule(field));
  if (ofType.some(({ code }) => code === "type-narrowed")) return ofType.map(placed);
  const own = [...ofType, ...RULES.flatMap((rule) => rule(field)), ...(await celRules(field))];
  const within = await Promise.all(fieldsWithin(field).map(compareSchemas));
  return [...own.map(placed), ...within.flat()];
}
