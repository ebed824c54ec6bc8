// Unquoted values that are valid text, but that were most likely written out of habits from JSDoc and JavaScript.
import { enumOf, typeOf } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import type { LikelyMistake, UnquotedValue } from "../definition.js";

const IN_BACKTICKS = /^`([^`]*)`\.?$/;
const IN_SLASHES = /^\/(.+)\/([dgimsuvy]*)$/;
const PROSE_OPENING =
  /^(?:the|an?|no|none|not|nothing|if|when|defaults?|uses?|same|depends|derived|inherit(?:s|ed)?|based|determined|generated|computed|calculated|current|automatically|empty|whatever)\b[,;:]? \S/i;
const JOINED_WORDS = /^\p{L}[^\s]* (?:.* )?(?:the|of|from|by|if|when|unless|is|to|in|for|on|as) \S/u;
const SENTENCE = /^\p{L}+,? \p{L}+,? .*\p{L}\.$/u;

/** cdk8s and jsii start a default that is described, and not given, with a dash. */
const NO_VALUE = /^(?:undefined|`undefined`)\.?(?:$|\s)|^- +[\p{L}`]/u;
/** `- Always` may as well be a value, or a list of one. */
const DASH_AND_WORD = /^- +(?!no(?:ne|thing)\b|empty\b)\S+$/i;

const isProse = (text: string): boolean => [PROSE_OPENING, JOINED_WORDS, SENTENCE].some((form) => form.test(text));

/** Whether the text tells a reader about a default, and gives no value that a schema could hold. */
export function describesDefault(text: string): boolean {
  return (NO_VALUE.test(text) && !DASH_AND_WORD.test(text)) || isProse(text);
}

const asText = (text: string): string => `If this text is meant, write ${JSON.stringify(text)}.`;

function constantMistake(tag: string, { text, namesConstant }: UnquotedValue): LikelyMistake | undefined {
  if (!namesConstant) return undefined;
  const fix = `Write ${tag} {@link ${text}}. ${asText(text)}`;
  return { problem: `takes ${text} as text, and not as the value of that constant`, fix };
}

function backtickMistake(tag: string, text: string): LikelyMistake | undefined {
  const inner = IN_BACKTICKS.exec(text)?.[1];
  if (inner === undefined) return undefined;
  return { problem: "takes the backticks as a part of its value", fix: `Write ${tag} ${inner || '""'}` };
}

export function mistakeInDefault(tag: string, unquoted: UnquotedValue, node: SchemaNode): LikelyMistake | undefined {
  const { text } = unquoted;
  if (enumOf(node)?.includes(text)) return undefined;
  const remove = `Remove the tag, or move its words to the description. ${asText(text)}`;
  if (NO_VALUE.test(text)) {
    return { problem: "gives no value, so the field gets no default", fix: remove, skipsMarker: true };
  }
  // On most other types, prose is an error.
  if ((isProse(text) || text.includes("{@link")) && ["string", "int-or-string", "any"].includes(typeOf(node))) {
    return { problem: "looks like prose, but the server will fill in this very text", fix: remove };
  }
  return backtickMistake(tag, text) ?? constantMistake(tag, unquoted);
}

export function mistakeInPattern(tag: string, unquoted: UnquotedValue): LikelyMistake | undefined {
  const { text } = unquoted;
  const [, inner, flags = ""] = IN_SLASHES.exec(text) ?? [];
  if (inner === undefined) return backtickMistake(tag, text) ?? constantMistake(tag, unquoted);
  // RE2 has these three flags, and takes them in the pattern.
  const kept = flags.replace(/[^ims]/g, "");
  return {
    problem: "takes the slashes as a part of the pattern",
    fix: `Write ${tag} ${kept && `(?${kept})`}${inner} without them, or quote the pattern if they are meant.`,
  };
}
