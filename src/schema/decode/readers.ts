// The parts from which the shape of a CRD is built. Each reads a JSON value the way Go's decoder reads a typed field.
import type { Reporter } from "../../core/finding.js";
import {
  isJsonList,
  isJsonNumber,
  isJsonObject,
  isWhole,
  type JsonValue,
  setMember,
  showJson,
} from "../../core/json.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import { didYouMean } from "../../core/suggest.js";

/**
 * - `strict`: as the server reads a CRD. An unknown key is an error.
 * - `pruning`: as the server reads a few parts of a schema. An unknown key is dropped, with a warning.
 * - `essentials`: only what a command needs in order to work with a CRD is checked. The rest may be anything.
 */
export type Mode = "strict" | "pruning" | "essentials";

/** The copy of each schema that was decoded with no finding. While it is in use, those schemas must not change. */
export type DecodedSchemas = WeakMap<object, JsonValue | undefined>;

export interface ReadContext {
  /** The path of the value that is being read. It is changed in place as reading goes on. */
  readonly path: (string | number)[];
  readonly report: Reporter;
  readonly mode: Mode;
  /** With this, a schema object that occurs in several places is decoded once, and its copy is shared. */
  readonly sharing?: { readonly decoded: DecodedSchemas; findings: number };
}

export interface Reader {
  /** Returns undefined for a value that it has reported. It is passed a null only in `essentials` mode. */
  readonly read: (value: JsonValue, context: ReadContext) => JsonValue | undefined;
  /** Go's zero value, which a null in a list or a map stands for. */
  readonly zero: JsonValue;
  /**
   * `pointer`: the field is a pointer in Go, so `""` or `false` is not the same as no value.
   * `zeroed`: a missing field is read as its zero value.
   */
  readonly presence?: "pointer" | "zeroed";
  /** In `essentials` mode, a missing field is an error. In the others, the server's validation reports it later. */
  readonly isEssential?: boolean;
}

function describe(value: JsonValue): string {
  if (isJsonList(value)) return "a list";
  return isJsonObject(value) ? "a map" : showJson(value);
}

function subjectAt(path: DocumentPath): string {
  const last = path.at(-1);
  return typeof last === "number" ? `Each item of ${path.at(-2)}` : `The value of ${last}`;
}

export function reportWrongType(value: JsonValue, wanted: string, { path, report, mode }: ReadContext): undefined {
  const at = [...path];
  if (mode === "essentials") {
    report("malformed-crd", { at, path: at, message: `This CRD's ${showPath(at)} must be ${wanted}.` });
  } else {
    const fix = wanted === "text" && typeof value !== "object" ? "Put it in quotes." : undefined;
    report("undecodable-crd", { at, message: `${subjectAt(at)} must be ${wanted}, not ${describe(value)}.`, fix });
  }
}

export function scalar(wanted: string, fits: (value: JsonValue) => boolean, zero: JsonValue): Reader {
  return { zero, read: (value, context) => (fits(value) ? value : reportWrongType(value, wanted, context)) };
}

export const text = scalar("text", (value) => typeof value === "string", "");
export const boolean = scalar("true or false", (value) => typeof value === "boolean", false);
export const number = scalar("a number", isJsonNumber, 0);
export const anything: Reader = { zero: null, read: (value) => value, presence: "pointer" };

export function integer(bits: 32 | 64): Reader {
  const end = 2 ** (bits - 1);
  const fits = (value: JsonValue): boolean => isJsonNumber(value) && isWhole(value) && value >= -end && value < end;
  return scalar(`a whole number that fits in ${bits} bits`, fits, 0);
}

export const pointer = (reader: Reader): Reader => ({ ...reader, presence: "pointer" });
export const zeroed = (reader: Reader): Reader => ({ ...reader, presence: "zeroed" });
export const essential = (reader: Reader): Reader => ({ ...reader, isEssential: true });

/** A value that the server reads with `server`, and that other commands need to read with `essentials`. */
export function byMode({ server, essentials }: { readonly server: Reader; readonly essentials: Reader }): Reader {
  return {
    ...server,
    read: (value, context) => (context.mode === "essentials" ? essentials : server).read(value, context),
  };
}

/** A value whose type is not checked in `essentials` mode. */
export const serverOnly = (server: Reader): Reader => byMode({ server, essentials: anything });

function readAt(reader: Reader, step: string | number, value: JsonValue, context: ReadContext): JsonValue | undefined {
  context.path.push(step);
  const member = reader.read(value, context);
  context.path.pop();
  return member;
}

function readElement(reader: Reader, step: string | number, value: JsonValue, context: ReadContext): JsonValue {
  if (value === null && context.mode !== "essentials") return reader.zero;
  return readAt(reader, step, value, context) ?? reader.zero;
}

export function listOf(item: Reader): Reader {
  return {
    zero: [],
    read: (value, context) =>
      isJsonList(value)
        ? value.map((each: JsonValue | undefined, index) => readElement(item, index, each ?? null, context))
        : reportWrongType(value, "a list", context),
  };
}

export function mapOf(member: Reader): Reader {
  return {
    zero: {},
    read(value, context) {
      if (!isJsonObject(value)) return reportWrongType(value, "a map", context);
      const decoded: Record<string, JsonValue> = {};
      for (const key of Object.keys(value))
        setMember(decoded, key, readElement(member, key, value[key] ?? null, context));
      return decoded;
    },
  };
}

function reportUnknownKey(key: string, known: readonly string[], { path, report, mode }: ReadContext): void {
  const details = { at: [...path, key], fix: didYouMean(key, known) ?? "Remove it." };
  const unknown = `The server knows no key ${showJson(key)} here`;
  if (mode === "strict") report("undecodable-crd", { ...details, message: `${unknown}.` });
  else report("ignored-key", { ...details, message: `${unknown}, and drops it.` });
}

/** A Go struct. */
export function record(fields: Readonly<Record<string, Reader>>): Reader {
  const readers = new Map(Object.entries(fields));
  const essentials = [...readers].filter(([, { isEssential }]) => isEssential);
  const zero = Object.fromEntries(
    [...readers].filter(([, { presence }]) => presence === "zeroed").map(([key, reader]) => [key, reader.zero]),
  );
  return {
    zero,
    read(value, context) {
      if (!isJsonObject(value)) return reportWrongType(value, "a map", context);
      for (const [key, reader] of context.mode === "essentials" ? essentials : []) {
        // No reader of an essential field accepts null, so this reports what the field must be.
        if ((value[key] ?? null) === null) readAt(reader, key, null, context);
      }
      const decoded = { ...zero };
      for (const key of Object.keys(value)) {
        const written = value[key];
        const reader = readers.get(key);
        if (!reader && context.mode !== "essentials") reportUnknownKey(key, [...readers.keys()], context);
        if (!reader || written === null || written === undefined) continue;
        const member = readAt(reader, key, written, context);
        const isUnset = (member === "" || member === false) && reader.presence !== "pointer";
        if (member !== undefined && !isUnset) decoded[key] = member;
      }
      return decoded;
    },
  };
}
