// Users' text as TypeScript: it always ends up as a string or a key, never as code.

/** TypeScript reads the three characters that JSON leaves bare as line breaks. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(
    /[\x85\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function typeKey(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : stringLiteral(name);
}

/** In an object literal, only a computed `__proto__` is a field. Any other sets the prototype. */
export function valueKey(name: string): string {
  return name === "__proto__" ? `[${stringLiteral(name)}]` : typeKey(name);
}

export function scalarLiteral(value: null | boolean | number | bigint | string): string {
  if (typeof value === "string") return stringLiteral(value);
  return typeof value === "bigint" ? `${value}n` : String(value);
}
