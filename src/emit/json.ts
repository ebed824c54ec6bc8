// Prints JSON with sorted keys and an indent of two. Unlike JSON.stringify, it takes a bigint and keeps its digits.
import { isJsonList, isJsonObject, type JsonValue } from "../core/json.js";
import { sortedBy } from "../core/order.js";
import { membersOf } from "../schema/walk.js";

/** How keys and scalars are written, so that the same layout serves for a literal in TypeScript. */
export interface Syntax {
  readonly key: (name: string) => string;
  readonly scalar: (value: null | boolean | number | bigint | string) => string;
}

const JSON_SYNTAX: Syntax = {
  key: (name) => JSON.stringify(name),
  scalar: (value) => (typeof value === "bigint" ? String(value) : JSON.stringify(value)),
};

/** `indent` is that of the line on which the value starts. */
export function printIndented(value: JsonValue, indent: string, syntax: Syntax): string {
  const inner = `${indent}  `;
  const print = (child: JsonValue): string => printIndented(child, inner, syntax);
  const block = (open: string, lines: readonly string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (isJsonList(value)) return block("[", value.map(print), "]");
  if (!isJsonObject(value)) return syntax.scalar(value);
  const members = sortedBy(membersOf(value), ([key]) => key);
  const lines = members.map(([key, member]) => `${syntax.key(key)}: ${print(member)}`);
  return block("{", lines, "}");
}

export function printJson(value: JsonValue): string {
  return `${printIndented(value, "", JSON_SYNTAX)}\n`;
}
