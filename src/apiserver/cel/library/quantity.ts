// Upstream: apiserver/pkg/cel/library/quantity.go Quantity
// Upstream: apimachinery/pkg/api/resource/quantity.go ParseQuantity
import type { Release } from "../../../core/release.js";
import { hasFeature } from "../../features.js";
import { PRICES } from "../cost/prices.js";
import { order } from "../evaluation/compare.js";
import { Boxed, fitsInt } from "../evaluation/values.js";
import { OWN_LIMITS } from "../limits.js";
import { fail, Undecided } from "../problems.js";
import { BOOL, DOUBLE, INT, namedType, STRING } from "../typing/types.js";
import { comparisonMethods } from "./comparable.js";
import { func, inEachRelease, method, type Overload } from "./overload.js";

/** The smallest scale that a quantity can have. */
const NANO = -9;

const tenTo = (power: number): bigint => 10n ** BigInt(power);

/** Its value is `digits` times ten to the power of `scale`. */
class Quantity extends Boxed {
  readonly typeName = "kubernetes.Quantity";
  readonly nanos: bigint;

  constructor(
    readonly digits: bigint,
    readonly scale: number,
    /** Whether the server stores it in 64 bits. Only then can isInteger() be true, whatever the value is. */
    readonly isCompact: boolean,
  ) {
    const nanos = digits * tenTo(scale - NANO);
    super(nanos);
    this.nanos = nanos;
  }

  digitsAt(scale: number): bigint {
    return this.digits * tenTo(this.scale - scale);
  }

  asInteger(): bigint | undefined {
    return this.isCompact && this.scale >= 0 && fitsInt(this.digitsAt(0)) ? this.digitsAt(0) : undefined;
  }

  plus(other: Quantity, sign: bigint): Quantity {
    const isCompact = this.isCompact && other.isCompact;
    if (isCompact && other.digits === 0n) return this;
    if (isCompact && this.digits === 0n) return new Quantity(sign * other.digits, other.scale, true);
    const scale = Math.min(this.scale, other.scale);
    const [a, b] = [this.digitsAt(scale), sign * other.digitsAt(scale)];
    return new Quantity(a + b, scale, isCompact && [a, b, a + b].every(fitsInt));
  }
}

/** The server holds the result of `add()` or `sub()` by a pointer, which its equality does not expect. */
class Sum extends Quantity {
  override readonly equalityError = "no such overload: the result of add() or sub() cannot be on the right of ==";
}

function sum(a: Quantity, b: Quantity, sign: bigint, release: Release): Sum {
  const { digits, scale, isCompact, nanos } = a.plus(b, sign);
  // Older servers compute in the receiver's own digits, unless those are compact.
  if (!a.isCompact && !hasFeature(release, "unchangedQuantities"))
    Object.assign(a, { digits, scale, nanos, identity: nanos });
  return new Sum(digits, scale, isCompact);
}

const QUANTITY = namedType<Quantity>("kubernetes.Quantity");
const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const DECIMAL_SUFFIXES: Readonly<Record<string, number>> = {
  n: -9,
  u: -6,
  m: -3,
  k: 3,
  M: 6,
  G: 9,
  T: 12,
  P: 15,
  E: 18,
};
const LARGEST_BINARY = (2n ** 63n - 1n) * tenTo(-NANO);

function parse(text: string): Quantity | undefined {
  const match = text === "" ? null : SYNTAX.exec(text);
  if (match === null) return undefined;
  const [, sign, written = "", fraction = "", binary, decimal = "", power = "0"] = match;
  const whole = written.replace(/^0+/, "") || "0";
  const twos = binary === undefined ? 0 : 10 * ("KMGTPE".indexOf(binary) + 1);
  const scale = (DECIMAL_SUFFIXES[decimal] ?? Number(power)) - fraction.length;
  if (Math.abs(scale) + whole.length > OWN_LIMITS.quantityExponent)
    throw new Undecided("it reads an enormous quantity");
  const digits = BigInt(whole + fraction) << BigInt(twos);
  const signed = (magnitude: bigint): bigint => (sign === "-" ? -magnitude : magnitude);

  const isShort = binary ? fraction === "" && whole.length + twos * 0.3 <= 14 : whole.length + fraction.length <= 18;
  if (isShort && scale >= NANO) return new Quantity(signed(digits), scale, true);
  if (written + fraction === "") return undefined;
  const divisor = tenTo(Math.max(0, NANO - scale));
  const nanos = (digits * tenTo(Math.max(0, scale - NANO)) + divisor - 1n) / divisor;
  return new Quantity(signed(binary && nanos > LARGEST_BINARY ? LARGEST_BINARY : nanos), NANO, false);
}

function asDouble({ digits, scale }: Quantity): number {
  const factor = Number(`1e${Math.abs(scale)}`);
  return Number(digits) * (scale < 0 ? 1 / factor : factor);
}

export const QUANTITY_FUNCTIONS: readonly Overload[] = [
  func(
    "quantity",
    [STRING],
    QUANTITY,
    (text) => parse(text) ?? fail(`${JSON.stringify(text)} is not a quantity`),
    PRICES.read,
  ),
  func("isQuantity", [STRING], BOOL, (text) => parse(text) !== undefined, PRICES.read),
  func("sign", [QUANTITY], INT, ({ digits }) => BigInt(order(digits, 0n))),
  method("isInteger", [QUANTITY], BOOL, (quantity) => quantity.asInteger() !== undefined),
  method("asInteger", [QUANTITY], INT, (quantity) => quantity.asInteger() ?? fail("the quantity is not an integer")),
  method("asApproximateFloat", [QUANTITY], DOUBLE, asDouble),
  ...comparisonMethods(QUANTITY, (a, b) => order(a.nanos, b.nanos)),
  ...Object.entries({ add: 1n, sub: -1n }).flatMap(([name, sign]) =>
    inEachRelease((release) => [
      method(name, [QUANTITY, QUANTITY], QUANTITY, (a, b) => sum(a, b, sign, release)),
      method(name, [QUANTITY, INT], QUANTITY, (a, b) => sum(a, new Quantity(b, 0, true), sign, release)),
    ]),
  ),
];
