// The server runs only the rules of the version that a write goes through. These are the checks that it leaves out for
// another version: transition rules, and that a required field stays.
import { sameJson } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import type { CrdVersion, Schema, ValidationRule } from "../../schema/crd.js";
import { LIST_MAP_KEYS, LIST_TYPE, VALIDATIONS } from "../../schema/keywords.js";
import {
  elementCursor,
  elementSchemaOf,
  fieldCursors,
  fieldPathOf,
  mapSchema,
  memberSchemaOf,
  rootCursor,
  type SchemaCursor,
} from "../../schema/walk.js";
import { NULL, quoted, type Validation } from "./policy.js";
import { isTransition, untypedRule } from "./untyped-rule.js";

/** A node of the schema, and how an expression reaches its values. */
interface Place {
  readonly cursor: SchemaCursor;
  /** What each of the other versions has at the same path. */
  readonly others: readonly (Schema | undefined)[];
  /** Optionals of the new and the old value. */
  readonly now: string;
  readonly old: string;
  /** Puts a test into the loops that lead here. */
  readonly within: (test: string) => string;
  readonly depth: number;
}

/** The server pairs old and new values in a map and in a list with keys, and nowhere else. */
function elementPlace({ cursor: parent, others, now, old, within, depth }: Place): Place | undefined {
  const cursor = elementCursor(parent);
  const { type, [LIST_TYPE]: listType, [LIST_MAP_KEYS]: keys = [] } = parent.schema;
  if (!cursor || (type === "array" && listType !== "map")) return undefined;
  const each = `e${depth}`;
  const isPartner = keys.map((key) => `p[?${quoted(key)}] == ${each}[?${quoted(key)}]`).join(" && ");
  const partner = `${old}.optFlatMap(l, l == ${NULL} ? optional.none() : l.filter(p, ${isPartner})[?0])`;
  return {
    cursor,
    others: others.map((other) => other && elementSchemaOf(other)),
    now: type === "array" ? `optional.of(${each})` : `${now}[?${each}]`,
    old: type === "array" ? partner : `${old}[?${each}]`,
    within: (test) =>
      within(`(${now} == ${old} || ${now}.orValue(${NULL}) == null || ${now}.value().all(${each}, ${test}))`),
    depth: depth + 1,
  };
}

function childPlaces(place: Place): Place[] {
  const fields = fieldCursors(place.cursor).map(([name, cursor]) => ({
    ...place,
    cursor,
    others: place.others.map((other) => other && memberSchemaOf(other, name)),
    now: `${place.now}[?${quoted(name)}]`,
    old: `${place.old}[?${quoted(name)}]`,
  }));
  const element = elementPlace(place);
  return element ? [...fields, element] : fields;
}

const withoutProse = (schema: Schema): Schema => mapSchema(schema, (node) => ({ ...node, description: "", title: "" }));

/** Whether every other version has this very schema here, so that the server makes all its checks. */
function isShared({ cursor, others }: Place): boolean {
  return others.every((other) => other && sameJson(withoutProse(other), withoutProse(cursor.schema)));
}

function checksAt(place: Place, version: string): Validation[] {
  if (isShared(place)) return [];
  const { cursor, others, now, old, within } = place;
  const path = fieldPathOf(cursor);
  const check = (test: string, subject: string, problem: string): Validation => ({
    expression: within(
      `[${now}.orValue(${NULL})].all(now, now == null || [${old}.orValue(${NULL})].all(old, ${test}))`,
    ),
    message: `This write would break a rule of ${version} at ${subject || "the root"}: ${problem}`
      .replace(/\s+/g, " ")
      .trim(),
  });
  const ofRule = (rule: ValidationRule): Validation =>
    check(untypedRule(rule, cursor), showPath(path), rule.message ?? rule.rule);
  const staysSet = (name: string): Validation =>
    check(
      `!old[?${quoted(name)}].hasValue() || ${quoted(name)} in now`,
      showPath([...path, name]),
      `it is required. Write through ${version}, and keep it.`,
    );
  const { required = [], properties = {}, [VALIDATIONS]: rules = [] } = cursor.schema;
  const unchecked = required.filter(
    (name) => properties[name]?.default === undefined && others.some((other) => !other?.required?.includes(name)),
  );
  return [
    ...rules.filter(isTransition).map(ofRule),
    // Where no other version has the parent, it is saved whole, or it has moved and is checked at its new path.
    ...(others.some(Boolean) ? unchecked.map(staysSet) : []),
    ...childPlaces(place).flatMap((child) => checksAt(child, version)),
  ];
}

export function transitionChecks({ name, schema }: CrdVersion, others: readonly CrdVersion[]): Validation[] {
  const root: Place = {
    cursor: rootCursor(schema.openAPIV3Schema),
    others: others.map((other) => other.schema.openAPIV3Schema),
    now: "optional.of(dyn(object))",
    old: "optional.of(dyn(oldObject))",
    within: (test) => test,
    depth: 0,
  };
  return checksAt(root, name);
}
