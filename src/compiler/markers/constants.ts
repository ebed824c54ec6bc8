// `{@link NAME}` in a tag's value stands for the value of a constant, which the parser reads from the source.
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import { flowEnd, parseCommaList, parseFlow } from "./flow-value.js";
import { opensFlow } from "./tag-value.js";
import type { TagExtent } from "./value-syntax.js";
import { BadValue, type WrittenValue } from "./written-value.js";

/** `problem` says why the value cannot be read. It finishes a sentence that starts with the constant's name. */
export type Constant = { readonly value: JsonValue } | { readonly problem: string };

/** Finds a constant or an enum's member by a name such as `Mode.Fast`, as the comment's declaration would see it. */
export type FindConstant = (name: string) => Constant | undefined;

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*(?:\.[\p{ID_Continue}$]+)*`;
const LINK = String.raw`\{@link(?:code|plain)?\s+(${NAME})(?:[\s|][^{}]*)?\}`;
const STRING = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'`;
const FLOW_STRING = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'`;

const BARE_NAME = new RegExp(`^${NAME}$`, "u");
const WHOLE_LINK = new RegExp(`^${LINK}$`, "u");
const ANY_LINK = new RegExp(LINK, "gu");
// These also match quoted strings, so that a link inside one is skipped.
const LINK_IN_CEL = new RegExp(`${STRING}|${LINK}`, "gu");
const LINK_IN_FLOW = new RegExp(String.raw`(?<=(?:^|[[{,:])\s*)(?:${FLOW_STRING}|${LINK}(?=\s*(?:[\]},]|$)))`, "gu");

/** The text is valid in YAML's flow syntax and in CEL alike. */
function literal(value: JsonValue | undefined): string {
  if (isJsonList(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isJsonObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const entries = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${entries.map(([key, member]) => `${JSON.stringify(key)}: ${literal(member)}`).join(", ")}}`;
}

export const writtenAs = (value: JsonValue): WrittenValue => parseFlow(literal(value));

function valueOf(name: string, find: FindConstant | undefined): JsonValue {
  const constant = find?.(name);
  if (constant === undefined) {
    const fix = `Declare or import ${name} as a const or an enum's member, or write the value out.`;
    throw new BadValue(`names ${name}, which is not a constant that is in scope here`, fix);
  }
  if ("value" in constant) return constant.value;
  throw new BadValue(`names ${name}, which ${constant.problem}`, "Give it a literal value, or write the value out.");
}

function scalar(value: JsonValue, name: string): JsonValue {
  if (!isJsonList(value) && !isJsonObject(value)) return value;
  throw new BadValue(`names ${name}, which holds a list or an object where a single value is needed`);
}

/** `source` is a tag's value as it is written in the comment, and `written` is that value read with no constants. */
export function withConstants(
  source: string,
  written: WrittenValue,
  extent: TagExtent,
  find: FindConstant | undefined,
): WrittenValue {
  if (!source.includes("{@link") || extent === "prose" || written.form === "quoted") return written;
  const whole = WHOLE_LINK.exec(source)?.[1];
  if (whole !== undefined) return writtenAs(valueOf(whole, find));
  const replaced = (links: RegExp, show: (value: JsonValue, name: string) => string): string =>
    source.replace(links, (match, name: string | undefined) => (name ? show(valueOf(name, find), name) : match));

  if (opensFlow(source, extent) && flowEnd(source) === source.length) return parseFlow(replaced(LINK_IN_FLOW, literal));
  if (extent === "list") {
    // A constant that is a list gives its items.
    const items = (value: JsonValue, name: string): string =>
      (isJsonList(value) ? value : [value]).map((item) => literal(scalar(item, name))).join(", ");
    return parseCommaList(replaced(LINK_IN_FLOW, items));
  }
  if (written.form !== "plain" || extent === "value") return written;
  if (extent === "expression") return { form: "plain", text: replaced(LINK_IN_CEL, literal) };
  const asText = (value: JsonValue, name: string): string =>
    typeof value === "string" ? value : literal(scalar(value, name));
  return { form: "plain", text: replaced(ANY_LINK, asText) };
}

/** Whether unquoted text is the name of a constant, whose value is not that same text. */
export function namesConstant(text: string, find: FindConstant | undefined): boolean {
  const constant = BARE_NAME.test(text) ? find?.(text) : undefined;
  return constant !== undefined && !("value" in constant && constant.value === text);
}
