// Prints YAML in kubectl's layout, with sorted keys. CRDs repeat scalars and whole schemas many times over, so the yaml
// package prints each distinct scalar once, and this file lays out each shared list and map once.
import {
  canonicalText,
  fromCanonicalText,
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
} from "../../core/json.js";
import { remembered } from "../../core/memoize.js";
import { doubleQuoted, printScalars } from "./scalars.js";

// A longer key must be introduced by "?".
const LONGEST_PLAIN_KEY = 1000;

export type YamlPrinter = (document: JsonValue) => string;

/** Returns the YAML for a string that is to be printed in a way of its own, on one line. */
type StringPrinter = (text: string) => string | undefined;

class Layout {
  private readonly scalars = new Map<unknown, string | undefined>();
  private readonly searched = new Set<object>();
  /** The text of each list and map, by its indent. */
  private readonly blocks = new Map<string, Map<object, string>>();

  constructor(private readonly printString?: StringPrinter) {}

  document(root: JsonValue): string {
    const values = [...this.newScalars(root, new Set())];
    const printed = values.length > 0 ? printScalars(values) : [];
    values.forEach((value, index) => {
      const special = typeof value === "string" ? this.printString?.(value) : undefined;
      this.scalars.set(value, special ?? printed[index]);
    });
    return `${this.value(root, "")}\n`;
  }

  private newScalars(value: JsonValue | undefined, found: Set<unknown>): Set<unknown> {
    if (typeof value !== "object" || value === null)
      return value === undefined || this.scalars.has(value) ? found : found.add(value);
    if (this.searched.has(value)) return found;
    this.searched.add(value);
    if (isJsonList(value)) for (const item of value) this.newScalars(item, found);
    else for (const key of Object.keys(value)) this.newScalars(value[key], this.newScalars(key, found));
    return found;
  }

  /** Prints a value. Its first line is not indented, and `indent` goes before each later one. */
  private value(value: JsonValue, indent: string): string {
    if (!isJsonList(value) && !isJsonObject(value)) {
      const text = this.scalars.get(value) ?? "";
      return text.startsWith("|") ? text.replaceAll("\n  ", `\n${indent || "  "}`) : text;
    }
    const blocks = remembered(this.blocks, indent, () => new Map<object, string>());
    return remembered(blocks, value, () => (isJsonList(value) ? this.list(value, indent) : this.map(value, indent)));
  }

  // These two join with `+`, which copies no text, where `join` would copy it again at each level.
  private list(items: readonly JsonValue[], indent: string): string {
    let text = "";
    for (const item of items) text += `${text && `\n${indent}`}- ${this.value(item, `${indent}  `)}`;
    return text || "[]";
  }

  private map(object: JsonObject, indent: string): string {
    let text = "";
    for (const name of Object.keys(object).sort()) {
      const member = object[name];
      if (member === undefined) continue;
      const inner = isJsonList(member) ? indent : `${indent}  `;
      const value = this.value(member, inner);
      const startsBelow = typeof member === "object" && member !== null && value !== "[]" && value !== "{}";
      text += `${text && `\n${indent}`}${this.key(name, indent)}:${startsBelow ? `\n${inner}` : " "}${value}`;
    }
    return text || "{}";
  }

  private key(name: string, indent: string): string {
    const text = name.includes("\n") ? (this.printString?.(name) ?? doubleQuoted(name)) : this.value(name, indent);
    return text.length > LONGEST_PLAIN_KEY ? `? ${text}\n${indent}` : text;
  }
}

/** A printer keeps all that it has printed, so it is made for one job, during which no value may change. */
export function yamlPrinter(printString?: StringPrinter): YamlPrinter {
  const layout = new Layout(printString);
  return (document) => layout.document(document);
}

/** Prints any value, as JSON would have it. */
export function printYaml(value: unknown): string {
  return yamlPrinter()(fromCanonicalText(canonicalText(value)));
}
