import { isJsonList, isJsonObject, type JsonValue, showJson } from "./json.js";

export const ABSENT = "absent";

const PLAIN_WORD = /^[a-z][\w./-]*$/i;
const RESERVED_WORDS = new Set(["true", "false", "null", ABSENT]);

/** Shows a value in YAML's flow style. Text is quoted only where it could be mistaken for something else. */
export function showValue(value: JsonValue | undefined): string {
  if (value === undefined) return ABSENT;
  if (isJsonList(value)) return `[${value.map(showValue).join(", ")}]`;
  if (isJsonObject(value)) {
    const entries = Object.entries(value).map(([key, member]) => `${showValue(key)}: ${showValue(member)}`);
    return `{${entries.join(", ")}}`;
  }
  return typeof value === "string" && PLAIN_WORD.test(value) && !RESERVED_WORDS.has(value) ? value : showJson(value);
}
