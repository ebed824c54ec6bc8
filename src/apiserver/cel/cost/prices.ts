// Upstream: apiserver/pkg/cel/library/cost.go EstimateCallCost, CallCost
// Upstream: cel-go/checker/cost.go functionCost
// Upstream: cel-go/interpreter/runtimecost.go costCall
//
// The costs of the functions that do not cost 1. Each has an estimate, for checking a CRD, and a charge, for a run.
import { List, Mapping, sizeOf, type Value } from "../evaluation/values.js";
import { BYTES, paramOf, STRING, type Type } from "../typing/types.js";
import { capped, type Size, UNKNOWN_SIZE, upTo } from "./sizes.js";

/** What the estimate knows of an argument. A receiver is the first. */
export interface Operand {
  readonly type: Type;
  readonly size: Size;
  readonly isSized: boolean;
  readonly literal?: Value;
  /** The size of each item, if the argument is a list. */
  readonly itemSize: () => Size;
}

export interface Price {
  readonly estimate: (first: Operand, second: Operand, third: Operand) => { cost: number; size?: Size };
  readonly charge: (args: readonly Value[]) => number;
  /** The server charges this price only if type checking left one overload. Otherwise the call costs 1. */
  readonly needsKnownOverload?: true;
}

export const LIST_COST = 10;
export const MAP_COST = 30;

/** The cost of reading a string. The factors are floating-point on the server too, and round the same way. */
const scan = (length: number, passes = 1): number => Math.ceil(length * (passes * 0.1));
const search = (text: number, pattern: number): number => scan(text + 1) * Math.ceil(pattern * 0.25);

/** A price that follows from the sizes of the first two arguments. */
function bySize(
  cost: (first: number, second: number) => number,
  size?: (...operands: Parameters<Price["estimate"]>) => Size,
): Price {
  return {
    estimate: (first, second, third) => ({
      cost: cost(first.size.max, second.size.max),
      size: size?.(first, second, third),
    }),
    charge: ([first, second]) => cost(sizeOf(first), sizeOf(second)),
  };
}

const standard = (price: Price): Price => ({ ...price, needsKnownOverload: true });
const sumOfSizes = (a: Operand, b: Operand): Size => ({
  min: a.size.min + b.size.min,
  max: capped(a.size.max + b.size.max),
});
const AFFIX = bySize((_text, affix) => scan(affix));
const SHORTER = bySize((a, b) => scan(Math.min(a, b)));

/** The cost of visiting a whole value. A string costs a tenth of its length, rounded down, and any other scalar 1. */
function traversal(value: Value | undefined): number {
  if (typeof value === "string" || value instanceof Uint8Array) return Math.floor(Buffer.byteLength(value) * 0.1);
  if (value instanceof List) return value.items.reduce<number>((sum, item) => sum + traversal(item), 0);
  if (!(value instanceof Mapping)) return 1;
  return value.keys().reduce<number>((sum, key) => sum + traversal(key) + traversal(value.get(key)), 0);
}

function replacedSize({ size }: Operand, { size: old }: Operand, { size: replacement }: Operand): Size {
  let max = Math.ceil(size.max / old.min) * replacement.max;
  if (old.min === 0) max = (size.max + 1) * replacement.max + size.max;
  else if (replacement.max <= old.min) max = size.max;
  let min = Math.ceil(size.min / old.max) * replacement.min;
  if (old.max === 0) min = (size.min + 1) * replacement.min + size.min;
  else if (old.max <= replacement.min) min = size.min;
  return { min, max: capped(max) };
}

function splitSize({ size }: Operand, _separator: Operand, { literal }: Operand): Size {
  if (typeof literal !== "bigint") return upTo(size.max);
  return literal < 0n ? UNKNOWN_SIZE : upTo(Number(literal));
}

/** Equality of the libraries' own types has a fixed estimate. */
const FIXED_EQUALITY = new Map([
  ["net.IP", 1],
  ["net.CIDR", 1],
  ["kubernetes.Quantity", 1],
  ["kubernetes.Semver", 1],
  ["kubernetes.NamedFormat", scan(64)],
]);

export const PRICES = {
  free: bySize(() => 0),
  equal: {
    ...SHORTER,
    estimate: (a, b, none) => {
      if (a.type !== b.type) return SHORTER.estimate(a, b, none);
      if (a.type.name === "kubernetes.URL") return { cost: scan(b.isSized ? b.size.max : 1) };
      return { cost: FIXED_EQUALITY.get(a.type.name) ?? SHORTER.estimate(a, b, none).cost };
    },
  },
  compare: standard(SHORTER),
  concatenate: standard(bySize((a, b) => scan(capped(a + b)), sumOfSizes)),
  concatenateLists: bySize(() => 1, sumOfSizes),
  inList: standard(bySize((_item, list) => list)),
  toBytes: standard(
    bySize(
      (text) => scan(text),
      ({ size }) => ({ min: size.min, max: capped(size.max * 4) }),
    ),
  ),
  fromBytes: standard(
    bySize(
      (bytes) => scan(bytes),
      ({ size }) => ({ min: Math.floor(size.min / 4), max: size.max }),
    ),
  ),
  quote: bySize(
    (text) => scan(text),
    ({ size }) => ({ min: size.min + 2, max: capped(size.max * 2 + 2) }),
  ),
  affix: AFFIX,
  affixChargedByText: { ...AFFIX, charge: ([text]) => scan(sizeOf(text)) },
  contains: bySize((text, part) => scan(text) * scan(part)),
  matches: bySize(search),
  find: bySize(search, ({ size }) => upTo(size.max)),
  read: bySize((text) => scan(text)),
  readTwice: bySize((text) => scan(text, 2)),
  rewrite: bySize(
    (text) => scan(text),
    ({ size }) => size,
  ),
  replace: bySize((text) => scan(text, 2), replacedSize),
  split: bySize((text) => scan(text, 2), splitSize),
  join: {
    estimate: (list, separator) => {
      const item = list.type.params.length > 0 ? list.itemSize() : upTo(0);
      const total = (end: keyof Size): number =>
        capped(list.size[end] * item[end] + Math.max(0, list.size[end] - 1) * separator.size[end]);
      return { cost: scan(total("max")), size: { min: total("min"), max: total("max") } };
    },
    charge: ([list, separator = ""]) => {
      const items = list instanceof List ? list.items : [];
      const letters = items.reduce<number>((sum, item) => sum + sizeOf(item), 0);
      return scan(letters + Math.max(0, items.length - 1) * sizeOf(separator), 2);
    },
  },
  traverse: {
    estimate: ({ type, size, itemSize }) => {
      if (type.params.length === 0) return { cost: scan(size.max) };
      const holdsText = paramOf(type) === STRING || paramOf(type) === BYTES;
      return { cost: size.max * (1 + (holdsText ? scan(itemSize().max) : 0)) };
    },
    charge: ([first]) => traversal(first),
  },
  sets: bySize((a, b) => 1 + a * b),
  setsBothWays: bySize((a, b) => 1 + 2 * a * b),
} as const satisfies Record<string, Price>;

/** The estimate assumes a pattern of 128 characters. A run is charged for the format's real pattern. */
export function validationPrice(patternLength: (format: Value | undefined) => number): Price {
  return {
    estimate: (_format, text) => ({ cost: scan(text.size.max) * 32 }),
    charge: ([format, text]) => search(sizeOf(text), patternLength(format)),
  };
}

const ADDRESS_BYTES = 16;

/** The estimate assumes the longest prefix. A run is charged for the range's real prefix. */
export function containmentPrice(
  prefixBytes: (range: Value | undefined) => number,
  of: "address" | "range",
  other: "parsed" | "text",
): Price {
  const cost = (bytes: number, text: number): number =>
    scan(2 * bytes) + (of === "range" ? scan(bytes) + 1 : 0) + (other === "text" ? scan(text) : 0);
  return {
    estimate: (_range, { size }) => ({ cost: cost(ADDRESS_BYTES, size.max) }),
    charge: ([range, text]) => cost(prefixBytes(range), sizeOf(text)),
  };
}
