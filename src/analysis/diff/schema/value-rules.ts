// Changes to what a single value may be, and to what it means.
import { isJsonList, isJsonObject, type JsonValue, ownValue, sameJson, showJson } from "../../../core/json.js";
import { type DocumentPath, showPath } from "../../../core/path.js";
import { type Schema, SCHEMA_KEYWORDS } from "../../../schema/crd.js";
import { EMBEDDED } from "../../../schema/keywords.js";
import { redact } from "../../../schema/secrets.js";
import { showType } from "../../placed-schema.js";
import type { ChangedValues, ChangeFinding, ProblemCode } from "../change.js";
import { changedKeys, type Pair, pairUp, sameSetting } from "../pair-up.js";
import { showChange, valuesOf } from "../settings.js";
import { BOUND_KEYWORDS, type Constraint, typeConstraint } from "./constraint.js";
import { keepsNull, type Node } from "./node.js";
import { guarantees, passes } from "./possible-values.js";
import type { SchemaRule } from "./rule.js";
import { DOCUMENTATION, inOrder, withoutWording } from "./without-wording.js";

const KNOWN_KEYWORDS = SCHEMA_KEYWORDS.filter((keyword) => keyword !== "uniqueItems");

/** A value that is a password on either side is hidden on both. */
const shownAt = (value: JsonValue, { before, after }: Pair<Node>): JsonValue =>
  redact(redact(value, before.schema), after.schema);

const listed = (values: readonly JsonValue[], nodes: Pair<Node>): string =>
  values.map((value) => showJson(shownAt(value, nodes))).join(", ");

/** Nothing else is compared after a narrowed type, so that change records both schemas in full. */
function wholeSchemas({ before, after }: Pair<Node>): ChangedValues {
  return { old: withoutWording(before.schema), new: withoutWording(after.schema) };
}

function type({ before, after }: Pair<Node>): ChangeFinding[] {
  const [old, now] = [showType(before.schema), showType(after.schema)];
  if (old === now) return [];
  const code = guarantees(before.constraints, typeConstraint(after.schema)) ? "validation-loosened" : "type-narrowed";
  return [
    { code, message: `The type changed from ${old} to ${now}.`, at: ["type"], values: wholeSchemas({ before, after }) },
  ];
}

function embeddedResource({ before, after }: Pair<Node>): ChangeFinding[] {
  if (sameSetting(before.schema[EMBEDDED], after.schema[EMBEDDED])) return [];
  return after.schema[EMBEDDED]
    ? [
        {
          code: "type-narrowed",
          message: "It must now be a resource, with an apiVersion and a kind.",
          at: [EMBEDDED],
          values: wholeSchemas({ before, after }),
        },
      ]
    : [{ code: "validation-loosened", message: "It need no longer be a resource.", at: [EMBEDDED] }];
}

function nullable({ before, after }: Pair<Node>): ChangeFinding[] {
  if (keepsNull(before) === keepsNull(after)) return [];
  if (keepsNull(after)) return [{ code: "validation-loosened", message: "It may now be null.", at: ["nullable"] }];
  const cause = after.schema.nullable ? ": beside a plain enum, the server refuses null" : "";
  return [{ code: "null-refused", message: `It may no longer be null${cause}.`, at: ["nullable"] }];
}

/** The intersection of the schema's enums. */
function enumOf({ constraints }: Node): Extract<Constraint, { test: "enum" }> | undefined {
  const enums = constraints.filter((each) => each.test === "enum");
  const [first] = enums;
  return first && { ...first, values: first.values.filter((value) => enums.every((each) => passes(each, value))) };
}

function enumValues({ before, after }: Pair<Node>): ChangeFinding[] {
  const [old, now] = [enumOf(before), enumOf(after)];
  if (!now)
    return old
      ? [{ code: "enum-widened", message: "The enum was removed.", at: old.at, values: { old: inOrder(old.values) } }]
      : [];
  if (!old) {
    const code = guarantees(before.constraints, now) ? "validation-restated" : "enum-narrowed";
    return [
      {
        code,
        message: `It is now limited to ${listed(now.values, { before, after })}.`,
        at: now.at,
        values: { new: inOrder(now.values) },
      },
    ];
  }
  const { added, removed } = pairUp(old.values, now.values);
  const finding = (
    code: ProblemCode,
    verb: string,
    side: keyof ChangedValues,
    values: readonly JsonValue[],
  ): ChangeFinding[] =>
    values.length > 0
      ? [
          {
            code,
            message: `The enum ${verb} ${listed(values, { before, after })}.`,
            at: now.at,
            wasAt: old.at,
            values: { [side]: values },
          },
        ]
      : [];
  return [...finding("enum-narrowed", "lost", "old", removed), ...finding("enum-widened", "gained", "new", added)];
}

function showReplacement(removed: readonly Constraint[], added: readonly Constraint[]): string {
  const show = (constraints: readonly Constraint[]): string =>
    [...new Set(constraints.map(({ shown }) => shown))].join(" and ");
  if (removed.length === 0) return `It now has ${show(added)}.`;
  return added.length === 0 ? `It no longer has ${show(removed)}.` : `Its ${show(removed)} became ${show(added)}.`;
}

/** A keyword can occur several times, through `allOf`. */
function limitsOf(constraints: readonly Constraint[]): JsonValue | undefined {
  const limits = pairUp(
    [],
    constraints.map(({ stated }) => stated),
  ).added;
  return limits.length > 1 ? limits : limits[0];
}

/** The rule for a keyword that limits values. A new limit is breaking unless the old constraints imply it. */
function narrowing(code: ProblemCode, keyword: keyof Schema): SchemaRule {
  const own = ({ constraints }: Node): Constraint[] => constraints.filter((each) => each.keyword === keyword);
  return ({ before, after }) => {
    const { added, removed } = pairUp(own(before), own(after), ({ id }) => id);
    const tighter = added.find((each) => !guarantees(before.constraints, each));
    const shown = tighter ?? added[0] ?? removed[0];
    if (!shown) return [];
    const isLooser = removed.some((each) => !guarantees(after.constraints, each));
    const harmless = isLooser ? "validation-loosened" : "validation-restated";
    const message = showReplacement(removed, added);
    return [
      {
        code: tighter ? code : harmless,
        message,
        at: shown.at,
        wasAt: removed[0]?.at,
        values: { old: limitsOf(removed), new: limitsOf(added) },
      },
    ];
  };
}

/** Narrows a change in a large default down to the one part of it that differs. */
function showDefaults(old: JsonValue | undefined, now: JsonValue | undefined, path: DocumentPath): string {
  if (isJsonList(old) && isJsonList(now) && old.length === 1 && now.length === 1) {
    return showDefaults(old[0], now[0], [...path, 0]);
  }
  if (isJsonObject(old) && isJsonObject(now)) {
    const [key, another] = Object.keys({ ...old, ...now }).filter(
      (each) => !sameJson(ownValue(old, each), ownValue(now, each)),
    );
    if (key !== undefined && another === undefined)
      return showDefaults(ownValue(old, key), ownValue(now, key), [...path, key]);
  }
  const show = (value: JsonValue | undefined): string => (value === undefined ? "none" : showJson(value));
  return `The ${showPath(path)} changed from ${show(old)} to ${show(now)}.`;
}

function defaultValue({ before, after }: Pair<Node>): ChangeFinding[] {
  const [old, now] = [before.schema.default ?? undefined, after.schema.default ?? undefined];
  const at = ["default"];
  if (sameJson(old, now)) return [];
  const [shownOld, shownNow] = [old, now].map((value) => value && shownAt(value, { before, after }));
  const message = sameJson(shownOld, shownNow)
    ? "A password in the default changed."
    : showDefaults(shownOld, shownNow, at);
  return [{ code: "default-changed", message, at, values: { old, new: now } }];
}

function documentation({ before, after }: Pair<Node>): ChangeFinding[] {
  return DOCUMENTATION.filter((keyword) => !sameSetting(before.schema[keyword], after.schema[keyword])).map(
    (keyword) => ({
      code: "documentation-changed",
      message: `The ${keyword} changed.`,
      at: [keyword],
    }),
  );
}

function unknownKeywords({ before, after }: Pair<Node>): ChangeFinding[] {
  return changedKeys(before.schema, after.schema, KNOWN_KEYWORDS).map((keyword) => ({
    code: keyword === "uniqueItems" && !after.schema.uniqueItems ? "validation-loosened" : "unknown-change",
    message: `Its ${keyword} ${showChange(before.schema, after.schema, keyword)}.`,
    at: [keyword],
    values: valuesOf(before.schema, after.schema, keyword),
  }));
}

/** After a `type-narrowed` from one of these, the rest of the schema is not worth comparing. */
export const TYPE_RULES: readonly SchemaRule[] = [type, embeddedResource];

export const VALUE_RULES: readonly SchemaRule[] = [
  nullable,
  enumValues,
  ...[...BOUND_KEYWORDS, "multipleOf" as const].map((keyword) => narrowing("bound-narrowed", keyword)),
  narrowing("pattern-changed", "pattern"),
  narrowing("format-changed", "format"),
  defaultValue,
  documentation,
  unknownKeywords,
];
