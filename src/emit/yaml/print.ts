// Prints YAML in kubectl's layout. A CRD repeats a few scalars many times over, so the yaml package prints
// each distinct scalar once, and this file lays out the lists and maps around them.
import {
  canonicalText,
  fromCanonicalText,
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
} from "../../core/json.js";
import { compareText } from "../../core/order.js";
import { doubleQuoted, printScalars } from "./scalars.js";

// A longer key must be introduced by "?".
const LONGEST_PLAIN_KEY = 1000;

function collectScalars(value: JsonValue | undefined, found: Set<unknown>): Set<unknown> {
  if (isJsonList(value)) for (const item of value) collectScalars(item, found);
  else if (isJsonObject(value)) for (const key in value) collectScalars(value[key], found.add(key));
  else found.add(value);
  return found;
}

/** Gives the YAML for a string that is to be printed in a way of its own, on one line. */
type StringPrinter = (text: string) => string | undefined;

class Layout {
  private readonly scalars: ReadonlyMap<unknown, string | undefined>;

  constructor(
    root: JsonValue,
    private readonly printString?: StringPrinter,
  ) {
    const values = [...collectScalars(root, new Set())];
    const printed = printScalars(values);
    const special = (value: unknown): string | undefined =>
      typeof value === "string" ? printString?.(value) : undefined;
    this.scalars = new Map(values.map((value, index) => [value, special(value) ?? printed[index]]));
  }

  /** Prints a value. Its first line is not indented, and `indent` goes before each later one. */
  value(value: JsonValue | undefined, indent: string): string {
    if (isJsonList(value))
      return value.map((item) => `- ${this.value(item, `${indent}  `)}`).join(`\n${indent}`) || "[]";
    if (isJsonObject(value)) return this.entries(value, indent).join(`\n${indent}`) || "{}";
    const text = this.scalars.get(value) ?? "";
    return text.startsWith("|") ? text.replaceAll("\n  ", `\n${indent || "  "}`) : text;
  }

  private entries(object: JsonObject, indent: string): string[] {
    // JSON.parse has moved keys that look like integers to the front.
    return Object.keys(object)
      .sort(compareText)
      .map((name) => {
        const member = object[name];
        const inner = isJsonList(member) ? indent : `${indent}  `;
        const text = this.value(member, inner);
        const startsBelow = typeof member === "object" && member !== null && text !== "[]" && text !== "{}";
        return `${this.key(name, indent)}:${startsBelow ? `\n${inner}` : " "}${text}`;
      });
  }

  private key(name: string, indent: string): string {
    const text = name.includes("\n") ? (this.printString?.(name) ?? doubleQuoted(name)) : this.value(name, indent);
    return text.length > LONGEST_PLAIN_KEY ? `? ${text}\n${indent}` : text;
  }
}

/** Prints a value that `canonicalText` has put in canonical form. */
export function printCanonical(canonical: string, printString?: StringPrinter): string {
  const value = fromCanonicalText(canonical);
  return `${new Layout(value, printString).value(value, "")}\n`;
}

export function printYaml(value: unknown): string {
  return printCanonical(canonicalText(value));
}
