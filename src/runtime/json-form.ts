// How a value in memory becomes JSON, for the validator and for conversion.

function hasToJson(value: object): value is { toJSON(): unknown } {
  return "toJSON" in value && typeof value.toJSON === "function";
}

/** `Object` for a plain object or an instance of a user's class, and otherwise a name such as `Map` or `RegExp`. */
const classOf = (value: object): string => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** What JSON.stringify writes in a value's place, as the text of a `Date` or a `URL`. */
export function jsonForm(value: unknown): unknown {
  if (typeof value !== "object" || value === null || !hasToJson(value)) return value;
  const form = value.toJSON();
  // An invalid Date gives null and a Buffer a list of numbers, which nobody means to send.
  return typeof form === "object" && classOf(value) !== "Object" ? value : form;
}

/** Names a result of `jsonForm` that JSON.stringify would silently drop or garble. */
export function nameOfNonJson(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : String(value);
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  const name = classOf(value);
  if (name === "Object") return undefined;
  return name === "Date" ? "an invalid Date" : `${/^[AEIO]/.test(name) ? "an" : "a"} ${name}`;
}
