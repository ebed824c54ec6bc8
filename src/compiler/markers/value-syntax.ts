// The kinds of value that markers take. Tags and kubebuilder markers are parsed to one form, so each syntax reads both.
import { isJsonObject, isWhole, type JsonNumber, type JsonObject } from "../../core/json.js";
import {
  badChoice,
  BadValue,
  parseNumber,
  showWritten,
  untypedJson,
  wellFormed,
  type WrittenValue,
} from "./written-value.js";

/**
 * How far a tag's value reaches. `value`: one YAML flow value, or unquoted text. `list`: the same, split at
 * commas. `line`: the rest of the line as it is. `expression`: the same, or a `{ rule: ... }` map.
 * `prose`: up to the next tag or blank line.
 */
export type TagExtent = "value" | "list" | "line" | "expression" | "prose";

/**
 * What a value refers to, beyond its syntax. `field` and `itemField`: a field of the object, or of the list's items.
 * `path`: a path from the resource's root. `ownPath`: one from the value that the marker is on. `instance`: a value of
 * the marker's own schema. `code`: a diagnostic's.
 */
export type ValueSubject = "field" | "itemField" | "path" | "ownPath" | "expression" | "instance" | "format" | "code";

/** What an editor can offer for a value. For a list, it holds for each item. */
export interface ValueHints {
  readonly choices?: readonly string[];
  readonly keys?: Readonly<Record<string, ValueHints>>;
  readonly subject?: ValueSubject;
}

export interface ValueSyntax<Value> extends ValueHints {
  readonly extent: TagExtent;
  /** How the reference page and fixes show it. */
  readonly placeholder: string;
  /** Throws `BadValue`. */
  read(written: WrittenValue | undefined): Value;
}

function syntax<Value>(
  placeholder: string,
  read: (written: WrittenValue) => Value,
  extent: TagExtent = "value",
): ValueSyntax<Value> {
  return {
    extent,
    placeholder,
    read(written) {
      if (written === undefined) throw new BadValue("needs a value");
      return read(written);
    },
  };
}

const hintsOf = ({ choices, keys, subject }: ValueHints): ValueHints => ({ choices, keys, subject });

export function about<Value>(subject: ValueSubject, base: ValueSyntax<Value>): ValueSyntax<Value> {
  return { ...base, subject };
}

function expected(what: string, written: WrittenValue): BadValue {
  return new BadValue(`takes ${what}, not ${showWritten(wellFormed(written))}`);
}

export function refine<Value>(
  base: ValueSyntax<Value>,
  what: string,
  holds: (value: Value) => boolean,
): ValueSyntax<Value> {
  const read = (written: WrittenValue): Value => {
    const value = base.read(written);
    if (!holds(value)) throw expected(what, written);
    return value;
  };
  return { ...base, ...syntax(base.placeholder, read, base.extent) };
}

export function optional<Value>(base: ValueSyntax<Value>): ValueSyntax<Value | undefined> {
  return { ...base, placeholder: `[${base.placeholder}]`, read: (written) => written && base.read(written) };
}

export const flag: ValueSyntax<true> = {
  extent: "value",
  placeholder: "",
  read(written) {
    if (written !== undefined && written.text !== "true") throw new BadValue("takes no value");
    return true;
  },
};

export const toggle: ValueSyntax<boolean> = {
  extent: "value",
  placeholder: "",
  choices: ["true", "false"],
  read(written) {
    if (written === undefined) return true;
    if (written.form !== "plain" || !/^(?:true|false)$/.test(written.text)) throw expected("true or false", written);
    return written.text === "true";
  },
};

export function text(placeholder: string, extent?: TagExtent): ValueSyntax<string> {
  const read = (written: WrittenValue): string => {
    if (written.text === undefined) throw expected("text", written);
    return written.text;
  };
  return syntax(placeholder, read, extent);
}

export const number = syntax("N", (written): JsonNumber => {
  const value = written.form === "plain" ? parseNumber(written.text) : undefined;
  if (value === undefined) throw expected("a number", written);
  return value;
});

export const count = refine(number, "a whole number from 0 up", (n) => isWhole(n) && n >= 0 && n < 2 ** 63);

export function choice<const Choice extends string>(...choices: Choice[]): ValueSyntax<Choice> {
  const shown = choices.filter((each) => each !== "");
  const read = (written: WrittenValue): Choice => {
    const chosen = choices.find((each) => each === written.text);
    if (chosen !== undefined) return chosen;
    throw badChoice(expected(`one of ${shown.join(", ")}`, written).message, written.text ?? "", shown);
  };
  return { ...syntax(shown.join("|"), read), choices: shown };
}

export function listOf<Item>(item: ValueSyntax<Item>, { mayBeEmpty = false } = {}): ValueSyntax<readonly Item[]> {
  const read = (written: WrittenValue): readonly Item[] => {
    const value = wellFormed(written);
    // In controller-gen's syntax, `{}` is the empty list too.
    const items = value.form === "list" ? value.items : value.form === "map" && !value.entries.length ? [] : [value];
    if (items.length === 0 && !mayBeEmpty) throw new BadValue("needs at least one item");
    return items.map((each) => item.read(each));
  };
  return { ...hintsOf(item), ...syntax(`${item.placeholder}, ...`, read, "list") };
}

/** The value stays as written, because its meaning depends on the type that the marker applies to. */
export const typedValue = about(
  "instance",
  syntax("VALUE", (written) => (written.text === undefined ? wellFormed(written) : written)),
);

export const keyValue = syntax(
  "KEY=VALUE",
  (written): readonly [key: string, value: string] => {
    const [, key, value] = /^([^=\s]+)=(.*)$/s.exec(written.text ?? "") ?? [];
    if (key === undefined || value === undefined) throw expected("KEY=VALUE", written);
    return [key, value];
  },
  "line",
);

function entriesOf(written: WrittenValue, keys: readonly string[]): Map<string, WrittenValue> {
  if (written.form !== "map") throw expected("{ key: value, ... }", written);
  const entries = new Map<string, WrittenValue>();
  for (const [key, value] of written.entries) {
    if (!keys.includes(key)) throw badChoice(`has no key "${key}"`, key, keys);
    if (entries.has(key)) throw new BadValue(`has the key ${key} twice`);
    entries.set(key, value);
  }
  return entries;
}

type Syntaxes<Shape> = { readonly [Key in keyof Shape]-?: ValueSyntax<Shape[Key]> };

/** A map with known keys. Those that may be left out have an `optional` syntax. */
export function record<Shape extends object>(keys: Syntaxes<Shape>): ValueSyntax<Shape> {
  const names = Object.keys(keys);
  const whole = syntax(`{ ${names.join(", ")} }`, (written) => {
    const entries = entriesOf(written, names);
    const read = Object.entries<ValueSyntax<unknown>>(keys).map(([key, member]) => {
      const entry = entries.get(key);
      try {
        return [key, member.read(entry?.form === "plain" && entry.text === "" ? undefined : entry)] as const;
      } catch (error) {
        throw error instanceof BadValue ? new BadValue(`${key} ${error.message}`, error.fix, error.suggestion) : error;
      }
    });
    return Object.fromEntries(read.filter(([, value]) => value !== undefined)) as Shape;
  });
  return { ...whole, keys };
}

/** A map with any keys. */
export function mapOf<Member>(member: ValueSyntax<Member>): ValueSyntax<Readonly<Record<string, Member>>> {
  return syntax("{ ... }", (written) => {
    const keys = written.form === "map" ? written.entries.map(([key]) => key) : [];
    return Object.fromEntries([...entriesOf(written, keys)].map(([key, value]) => [key, member.read(value)]));
  });
}

/** A map, or text that holds one in JSON. */
export const jsonObject = syntax("{ ... }", (written): JsonObject => {
  let value: unknown;
  try {
    value = written.text === undefined ? untypedJson(written) : JSON.parse(written.text.trim() || "{}");
  } catch (error) {
    throw error instanceof SyntaxError
      ? new BadValue("is not valid JSON", "Put each key and text in double quotes.")
      : error;
  }
  if (isJsonObject(value)) return value;
  throw expected("a JSON object", written);
});

/** A map with known keys and any values. */
export function openRecord(keys: readonly string[]): ValueSyntax<JsonObject> {
  const whole = syntax("{ ... }", (written) => {
    entriesOf(written, keys);
    const value = untypedJson(written);
    return isJsonObject(value) ? value : {};
  });
  return { ...whole, keys: Object.fromEntries(keys.map((key) => [key, {}])) };
}
