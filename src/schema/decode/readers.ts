// Reads JSON into typed fields, the way Go's strict decoder does.
import type { Reporter } from "../../core/finding.js";
import { isJsonList, isJsonNumber, isJsonObject, isWhole, type JsonValue, showJson } from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import { didYouMean } from "../../core/suggest.js";

export interface Cursor {
  /** Changed as the reading goes on. */
  readonly path: (string | number)[];
  readonly flag: Reporter;
  /** Whether an unknown key is refused here, or only dropped. */
  readonly isStrict: boolean;
}

export interface Reader {
  /** Never handed a null. Gives nothing for a value that it has refused. */
  readonly read: (value: JsonValue, cursor: Cursor) => JsonValue | undefined;
  /** What a null stands for in a list or a map. */
  readonly zero: JsonValue;
  /**
   * `distinct`: as a field, `""` or `false` is not the same as no value.
   * `filled`: a missing field is read as `{}`, `[]`, `""` or `false`.
   */
  readonly presence?: "distinct" | "filled";
}

function describe(value: JsonValue): string {
  if (isJsonList(value)) return "a list";
  return isJsonObject(value) ? "a map" : showJson(value);
}

function subjectAt(path: DocumentPath): string {
  const last = path.at(-1);
  return typeof last === "number" ? `Each item of ${path.at(-2)}` : `The value of ${last}`;
}

export function refuse(value: JsonValue, wanted: string, { path, flag }: Cursor): undefined {
  const fix = wanted === "text" && typeof value !== "object" ? "Put it in quotes." : undefined;
  flag("undecodable-crd", {
    at: [...path],
    message: `${subjectAt(path)} must be ${wanted}, not ${describe(value)}.`,
    fix,
  });
}

export function scalar(wanted: string, fits: (value: JsonValue) => boolean, zero: JsonValue): Reader {
  return { zero, read: (value, cursor) => (fits(value) ? value : refuse(value, wanted, cursor)) };
}

export const text = scalar("text", (value) => typeof value === "string", "");
export const boolean = scalar("true or false", (value) => typeof value === "boolean", false);
export const number = scalar("a number", isJsonNumber, 0);
export const anything: Reader = { zero: null, read: (value) => value, presence: "distinct" };

export function integer(bits: 32 | 64): Reader {
  const end = 2 ** (bits - 1);
  const fits = (value: JsonValue): boolean => isJsonNumber(value) && isWhole(value) && value >= -end && value < end;
  return scalar(`a whole number that fits in ${bits} bits`, fits, 0);
}

export const distinct = (reader: Reader): Reader => ({ ...reader, presence: "distinct" });
export const filled = (reader: Reader): Reader => ({ ...reader, presence: "filled" });

function readMember(reader: Reader, step: string | number, value: JsonValue, cursor: Cursor): JsonValue | undefined {
  cursor.path.push(step);
  const member = reader.read(value, cursor);
  cursor.path.pop();
  return member;
}

function readElement(reader: Reader, step: string | number, value: JsonValue | undefined, cursor: Cursor): JsonValue {
  return value === null || value === undefined ? reader.zero : (readMember(reader, step, value, cursor) ?? reader.zero);
}

export function listOf(item: Reader): Reader {
  return {
    zero: [],
    read: (value, cursor) =>
      isJsonList(value)
        ? value.map((each, index) => readElement(item, index, each, cursor))
        : refuse(value, "a list", cursor),
  };
}

export function mapOf(member: Reader): Reader {
  return {
    zero: {},
    read(value, cursor) {
      if (!isJsonObject(value)) return refuse(value, "a map", cursor);
      const entries = Object.entries(value).map(
        ([key, each]) => [key, readElement(member, key, each, cursor)] as const,
      );
      return Object.fromEntries(entries);
    },
  };
}

function flagUnknownKey(key: string, known: readonly string[], { path, flag, isStrict }: Cursor): void {
  const fix = didYouMean(key, known) ?? "Remove it.";
  const at = [...path, key];
  if (isStrict) flag("undecodable-crd", { at, message: `The server knows no key ${showJson(key)} here.`, fix });
  else flag("ignored-key", { at, message: `The server knows no key ${showJson(key)} here, and drops it.`, fix });
}

export function record(fields: Readonly<Record<string, Reader>>): Reader {
  const readers = new Map(Object.entries(fields));
  const zero = Object.fromEntries(
    [...readers].filter(([, { presence }]) => presence === "filled").map(([key, reader]) => [key, reader.zero]),
  );
  return {
    zero,
    read(value, cursor) {
      if (!isJsonObject(value)) return refuse(value, "a map", cursor);
      const decoded = { ...zero };
      for (const [key, written] of Object.entries(value)) {
        const reader = readers.get(key);
        if (!reader) flagUnknownKey(key, [...readers.keys()], cursor);
        if (!reader || written === null || written === undefined) continue;
        const member = readMember(reader, key, written, cursor);
        const isUnset = (member === "" || member === false) && reader.presence !== "distinct";
        if (member !== undefined && !isUnset) decoded[key] = member;
      }
      return decoded;
    },
  };
}
