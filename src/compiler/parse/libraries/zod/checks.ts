// The methods of zod that bound a number, a string or a list.
import type { MarkerName } from "../../../markers/table.js";
import { isCallNode } from "../../comments/call-notes.js";
import type { MarkerSource } from "../../shapes/shape.js";
import { fail } from "../../values/value.js";
import type { Markers } from "../call.js";
import { escaped, withRegExp } from "../pattern.js";
import { type Schema, typeOf } from "../schema.js";
import type { Method } from "./row.js";

type ByType = Readonly<Record<string, readonly MarkerName[]>>;

const tags = (names: readonly MarkerName[]): string => names.map((name) => `\`@${name}\``).join(", ");

/** In zod 3, a later bound on a list replaces an earlier one of the same sort. */
function without(schema: Schema, names: readonly MarkerName[]): Schema {
  const isSame = ({ declaration }: MarkerSource): boolean =>
    isCallNode(declaration) && declaration.notes.markers.map(({ name }) => name).join() === names.join();
  return { ...schema, markerSources: schema.markerSources.filter((markerSource) => !isSame(markerSource)) };
}

/** `fixed` is the bound of a method that has no argument. */
function bound(byType: ByType, fixed?: number): Method {
  const all = Object.values(byType).flat();
  return {
    isCheck: true,
    arity: fixed === undefined ? 1 : 0,
    statedBy: (schema) => (byType[typeOf(schema)]?.length === 1 ? (byType[typeOf(schema)] ?? []) : []),
    read(schema, call) {
      const names = byType[typeOf(schema)];
      if (!names) return call.unknown(schema);
      const noBound = names.every((name) => /^(?:max|exclusiveMax)/.test(name)) ? Infinity : -Infinity;
      if (fixed === undefined && call.scalar(0) === noBound) return schema;
      const isReplacing = call.major === 3 && schema.form.is === "list";
      return call.mark(
        isReplacing ? without(schema, names) : schema,
        ...names.map((name) => [name, fixed ?? call.json(0)] as const),
      );
    },
    help: `${tags(all)}${fixed === undefined ? "" : ` of ${fixed}`}`,
  };
}

const ofNumber = (name: MarkerName, fixed?: number): Method => bound({ number: [name] }, fixed);

const numbers = (help: string, ...markers: Markers): Method => ({
  isCheck: true,
  starts: "number",
  read: (schema, call) => call.mark(schema, ...markers),
  help,
});

const range = (least: number, most: number): Markers => [
  ["type", "integer"],
  ["minimum", least],
  ["maximum", most],
];

const text = (pattern: (part: string) => string): Method => ({
  isCheck: true,
  arity: 1,
  statedBy: () => ["pattern"],
  read: (schema, call) => call.mark(schema, ["pattern", pattern(escaped(call.text(0))) || "^"]),
  help: "`@pattern`",
});

const least = bound({ number: ["minimum"], string: ["minLength"], list: ["minItems"] });
const most = bound({ number: ["maximum"], string: ["maxLength"], list: ["maxItems"] });
const IN_RANGE = "An integer, with the bounds of its range";

export const CHECKS: Readonly<Record<string, Method>> = {
  min: least,
  minLength: least,
  max: most,
  maxLength: most,
  length: bound({ string: ["minLength", "maxLength"], list: ["minItems", "maxItems"] }),
  nonempty: bound({ string: ["minLength"], list: ["minItems"] }, 1),
  gte: ofNumber("minimum"),
  lte: ofNumber("maximum"),
  gt: ofNumber("exclusiveMinimum"),
  lt: ofNumber("exclusiveMaximum"),
  nonnegative: ofNumber("minimum", 0),
  nonpositive: ofNumber("maximum", 0),
  positive: ofNumber("exclusiveMinimum", 0),
  negative: ofNumber("exclusiveMaximum", 0),
  multipleOf: ofNumber("multipleOf"),
  step: ofNumber("multipleOf"),
  int: numbers("`type: integer`", ["type", "integer"]),
  int32: numbers(IN_RANGE, ...range(-(2 ** 31), 2 ** 31 - 1), ["format", "int32"]),
  uint32: numbers(IN_RANGE, ...range(0, 2 ** 32 - 1)),
  safe: {
    isCheck: true,
    read: (schema, call) =>
      call.mark(schema, ...range(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER).slice(call.major === 3 ? 1 : 0)),
    help: "The bounds of ±2^53, and in zod 4 an integer",
  },
  finite: numbers("`type: number`"),
  float64: numbers("`type: number`"),
  regex: {
    isCheck: true,
    arity: 1,
    statedBy: () => ["pattern"],
    read(schema: Schema, call) {
      const value = call.value(0);
      return value.is === "regexp" ? withRegExp(schema, call, value.source, value.flags) : fail();
    },
    help: "`@pattern`, with its flags, [in RE2's words](#patterns)",
  },
  startsWith: text((part) => `^${part}`),
  endsWith: text((part) => `${part}$`),
  includes: text((part) => part),
};
