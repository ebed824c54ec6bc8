// Prints JSON with sorted keys and an indent of two. Unlike JSON.stringify, it takes a bigint and keeps its digits.
import { isJsonList, isJsonObject, type JsonValue } from "../core/json.js";
import { sortedBy } from "../core/order.js";
import { membersOf } from "../schema/walk.js";

function print(value: JsonValue, indent: string): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: readonly string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (isJsonList(value))
    return block(
      "[",
      value.map((item) => print(item, inner)),
      "]",
    );
  if (!isJsonObject(value)) return typeof value === "bigint" ? String(value) : JSON.stringify(value);
  const members = sortedBy(membersOf(value), ([key]) => key);
  return block(
    "{",
    members.map(([key, member]) => `${JSON.stringify(key)}: ${print(member, inner)}`),
    "}",
  );
}

export function printJson(value: JsonValue): string {
  return `${print(value, "")}\n`;
}
