// The form to which the values of tags and of kubebuilder markers are both parsed.
import { type JsonNumber, type JsonValue, narrowInteger } from "../../core/json.js";
import { suggestChoice, type Suggestion, suggestionFor } from "../../core/suggest.js";

/**
 * A marker's value in either spelling, before the type that it applies to gives it a meaning:
 * `8080` is a number on an integer and text on a string. `text` is the whole of an unquoted value.
 */
export type WrittenValue =
  | { readonly form: "quoted"; readonly text: string }
  | { readonly form: "plain"; readonly text: string }
  | { readonly form: "list"; readonly text?: string; readonly items: readonly WrittenValue[] }
  | { readonly form: "map"; readonly text?: string; readonly entries: readonly WrittenEntry[] }
  | { readonly form: "malformed"; readonly text?: string; readonly problem: string };

export type WrittenEntry = readonly [key: string, value: WrittenValue];

/** Why a value cannot be read. The message finishes a sentence that starts with the marker's name. */
export class BadValue extends Error {
  constructor(
    message: string,
    readonly fix?: string,
    readonly suggestion?: Suggestion,
  ) {
    super(message);
  }
}

/** For a word that is not among the `choices`. */
export function badChoice(message: string, word: string, choices: readonly string[]): BadValue {
  return new BadValue(message, suggestChoice(word, choices), suggestionFor(word, choices));
}

export function showWritten(value: WrittenValue): string {
  if (value.form === "list" || value.form === "map") return `a ${value.form}`;
  return value.form === "quoted" ? JSON.stringify(value.text) : (value.text ?? "that");
}

export function wellFormed(value: WrittenValue): Exclude<WrittenValue, { form: "malformed" }> {
  if (value.form === "malformed") throw new BadValue(`has a malformed value: ${value.problem}`);
  return value;
}

export function parseNumber(text: string): JsonNumber | undefined {
  if (/^(?:[-+]?\d+|0x[\da-fA-F]+|0o[0-7]+)$/.test(text)) return narrowInteger(BigInt(text));
  if (!/^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/.test(text)) return undefined;
  const number = Number(text);
  if (!Number.isFinite(number)) return undefined;
  // Adding 0 turns -0 into 0.
  return Number.isInteger(number) && Math.abs(number) <= 2 ** 63 ? narrowInteger(BigInt(number)) : number + 0;
}

/** An unquoted scalar as YAML 1.2 reads it. */
export function plainScalar(text: string): JsonValue {
  if (/^(?:null|Null|NULL|~|)$/.test(text)) return null;
  if (/^(?:true|True|TRUE)$/.test(text)) return true;
  if (/^(?:false|False|FALSE)$/.test(text)) return false;
  return parseNumber(text) ?? text;
}

/** Reads a value as YAML does, for use where no type says what it means. */
export function untypedJson(written: WrittenValue): JsonValue {
  const value = wellFormed(written);
  switch (value.form) {
    case "quoted":
      return value.text;
    case "plain":
      return plainScalar(value.text);
    case "list":
      return value.items.map(untypedJson);
    case "map":
      return Object.fromEntries(value.entries.map(([key, member]) => [key, untypedJson(member)]));
  }
}
