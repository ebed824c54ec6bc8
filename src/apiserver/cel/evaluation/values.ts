// Upstream: cel-go/common/types/ref/reference.go Val
// Upstream: cel-go/common/types/overflow.go addInt64Checked, addTimeDurationChecked
import type { JsonValue } from "../../../core/json.js";
import { fail } from "../problems.js";

/** An int is a `bigint` and a double is a `number`. */
export type Value = null | boolean | bigint | number | string | Uint8Array | Boxed;

/** A value that JavaScript has no type for. */
export abstract class Boxed {
  abstract readonly typeName: string;
  /** Two values of one type are equal if their identities are. Lists, maps and optionals are compared by content. */
  readonly identity: bigint | string | undefined;
  /** For one of the resource's objects or lists, its JSON. */
  declare readonly data?: JsonValue;
  /** Set on a value that the server cannot have on the right of `==`. */
  declare readonly equalityError?: string;

  constructor(identity?: bigint | string) {
    this.identity = identity;
  }
}

export class Uint extends Boxed {
  readonly typeName = "uint";

  constructor(readonly value: bigint) {
    super(value);
    if (BigInt.asUintN(64, value) !== value) fail("unsigned integer overflow");
  }
}

export class Duration extends Boxed {
  readonly typeName = "google.protobuf.Duration";

  constructor(readonly nanoseconds: bigint) {
    super(checkedInt(nanoseconds));
  }
}

export const SECOND = 1_000_000_000n;
const YEAR_1 = -62_135_596_800n * SECOND;
const YEAR_10000 = 253_402_300_800n * SECOND;

export class Timestamp extends Boxed {
  readonly typeName = "google.protobuf.Timestamp";

  constructor(
    readonly nanoseconds: bigint,
    /** The zone that it was written in, in minutes east of UTC. */
    readonly offset = 0,
  ) {
    super(nanoseconds);
  }

  /** Fails outside the years 1 to 9999. That limit applies to what a rule computes, and not to a resource's data. */
  inRange(): this {
    return this.nanoseconds >= YEAR_1 && this.nanoseconds < YEAR_10000 ? this : fail("timestamp overflow");
  }

  isZero(): boolean {
    return this.nanoseconds === YEAR_1;
  }
}

export class TypeValue extends Boxed {
  readonly typeName = "type";

  constructor(readonly name: string) {
    super(name);
  }
}

export class Optional extends Boxed {
  readonly typeName = "optional_type";

  constructor(readonly value?: Value) {
    super();
  }
}

export class List extends Boxed {
  readonly typeName = "list";

  readonly #items: Value[];

  constructor(items: Value[]) {
    super();
    this.#items = items;
  }

  get items(): Value[] {
    return this.#items;
  }

  get size(): number {
    return this.#items.length;
  }
}

/** An item of a list that is an error to read. */
export class Unreadable extends Boxed {
  readonly typeName = "error";
}

/** A map, or an object of the resource. */
export abstract class Mapping extends Boxed {
  readonly typeName = "map";
  abstract readonly size: number;
  abstract keys(): Value[];
  abstract get(key: Value): Value | undefined;
}

export class BuiltMap extends Mapping {
  readonly #entries = new Map<string, readonly [Value, Value]>();

  constructor(entries: Iterable<readonly [Value, Value]> = []) {
    super();
    for (const [key, value] of entries) this.set(key, value);
  }

  get size(): number {
    return this.#entries.size;
  }

  keys(): Value[] {
    return [...this.#entries.values()].map(([key]) => key);
  }

  get(key: Value): Value | undefined {
    return this.#entries.get(fingerprint(key))?.[1];
  }

  set(key: Value, value: Value): void {
    this.#entries.set(fingerprint(key), [key, value]);
  }
}

/** A text that is the same for equal values, such as 1, 1u and 1.0. */
export function fingerprint(value: Value | undefined): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "number" && Number.isInteger(value)) return String(BigInt(value));
  if (value instanceof Uint8Array) return `bytes(${value.join()})`;
  if (!(value instanceof Boxed)) return String(value);
  if (value instanceof Uint) return String(value.value);
  if (value instanceof Optional) return `optional(${fingerprint(value.value)})`;
  if (value instanceof List) return `[${value.items.map(fingerprint).join()}]`;
  if (!(value instanceof Mapping)) return `${value.typeName}(${value.identity})`;
  const entries = value.keys().map((key) => `${fingerprint(key)}:${fingerprint(value.get(key))}`);
  return `{${entries.sort().join()}}`;
}

export function typeNameOf(value: Value): string {
  if (typeof value === "string") return "string";
  if (typeof value === "bigint") return "int";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "number") return "double";
  if (value === null) return "null_type";
  return value instanceof Uint8Array ? "bytes" : value.typeName;
}

export function fitsInt(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

export function checkedInt(value: bigint): bigint {
  return fitsInt(value) ? value : fail("integer overflow");
}

const encoder = new TextEncoder();

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** The length in code points. */
export function lengthOf(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/** What `size()` gives, and 1 for a value that has no size. */
export function sizeOf(value: Value | undefined): number {
  if (typeof value === "string") return lengthOf(value);
  if (value instanceof Uint8Array) return value.length;
  if (value instanceof Optional) return sizeOf(value.value);
  return value instanceof List || value instanceof Mapping ? value.size : 1;
}
