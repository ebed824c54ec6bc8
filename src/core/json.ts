import stableStringify from "json-stable-stringify";

/** JSON in which a whole number is a `bigint` exactly when a `number` would lose digits. */
export type JsonValue = null | boolean | number | bigint | string | readonly JsonValue[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: JsonValue | undefined;
}

export type JsonNumber = number | bigint;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isJsonList(value: unknown): value is readonly JsonValue[] {
  return Array.isArray(value);
}

export function isJsonNumber(value: unknown): value is JsonNumber {
  return typeof value === "number" || typeof value === "bigint";
}

export function isWhole(value: JsonNumber): boolean {
  return typeof value === "bigint" || Number.isInteger(value);
}

export function narrowInteger(value: bigint): JsonNumber {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** Reads a key that a user named, which may be `constructor` or `__proto__`. */
export function ownValue<Value>(object: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return object !== undefined && Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Sets a key that a user named. Assigning to `__proto__` would set the prototype. */
export function setMember<Value>(object: Record<string, Value>, key: string, value: NoInfer<Value>): void {
  if (key === "__proto__")
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  else object[key] = value;
}

/** A copy of an object with `change` made to each value. Where that gives `undefined`, the key is left out. */
export function mapMembers<From, To>(
  object: Readonly<Record<string, From | undefined>>,
  change: (value: From, key: string) => To | undefined,
): Record<string, To> {
  // A loop is several times faster than Object.fromEntries, and admission does this to every object.
  const copy: Record<string, To> = {};
  for (const key of Object.keys(object)) {
    const member = object[key];
    const value = member === undefined ? undefined : change(member, key);
    if (value !== undefined) setMember(copy, key, value);
  }
  return copy;
}

/** The object without the keys that have no value. */
export function withoutUndefined<Shape extends object>(object: Shape): Shape {
  return mapMembers(object as Record<string, unknown>, (value) => value) as Shape;
}

// JSON.stringify refuses a bigint, so it travels as this mark plus its digits. Text that starts with the
// mark gets a second one.
const BIGINT_MARK = "\0";

/** One text for one value: keys sorted by code unit, every digit kept. */
export function canonicalText(value: unknown): string {
  const replacer = (_key: string | number, member: unknown): unknown =>
    typeof member === "bigint" || (typeof member === "string" && member.startsWith(BIGINT_MARK))
      ? BIGINT_MARK + String(member)
      : member;
  return stableStringify(value, { replacer }) ?? "";
}

/** Equal texts mean equal values, but keys stay in their order. It is several times faster than `canonicalText`. */
export function compactText(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // Only a bigint needs the slower way. The space tells its mark from a string that looks the same.
    return `${canonicalText(value)} `;
  }
}

export function fromCanonicalText(text: string): JsonValue {
  // A reviver makes parsing several times slower.
  if (!text.includes(JSON.stringify(BIGINT_MARK).slice(0, -1))) return JSON.parse(text) as JsonValue;
  return JSON.parse(text, (_key, member: unknown) => {
    if (typeof member !== "string" || !member.startsWith(BIGINT_MARK)) return member;
    const rest = member.slice(BIGINT_MARK.length);
    return rest.startsWith(BIGINT_MARK) ? rest : BigInt(rest);
  }) as JsonValue;
}

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === "object" && typeof b === "object" && canonicalText(a) === canonicalText(b));
}

/** A value as a message shows it. */
export function showJson(value: JsonValue | undefined): string {
  if (isJsonList(value)) return `[${value.map(showJson).join(", ")}]`;
  if (isJsonObject(value)) {
    const entries = Object.entries(value).filter(([, member]) => member !== undefined);
    return `{${entries.map(([key, member]) => `${key}: ${showJson(member)}`).join(", ")}}`;
  }
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
