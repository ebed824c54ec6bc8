// Finds a type's name in its description. By Go's convention, a comment starts with the name of what it describes.
import { split, wordsOf } from "./words.js";

const NAME_FIRST = /^(?:An? |The )?([A-Z][A-Za-z0-9]*)\s+(\w+)/;
const PHRASE_FIRST = /^An? ((?:[a-z]+ ){2,3})is an? /;
const VERB = /^(?:is|contains|defines|describes|holds|identifies|represents|specifies)$/;
const NO_NAME = /^(?:This|It|That|There|Each|What|Which|Describes|Defines)$/;

/** A long word in capitals is a keyword or an emphasis, as in "FOR TABLE", and no acronym. */
const SHOUTED = /^[A-Z]{5,}$/;

export function subjectOf(description = ""): string | undefined {
  const phrase = PHRASE_FIRST.exec(description)?.[1];
  if (phrase !== undefined) return wordsOf(phrase).join("");
  const [, subject = "", next = ""] = NAME_FIRST.exec(description) ?? [];
  const isCamelCase = split(subject).length > 1 && /[a-z]{2}/.test(subject);
  return isCamelCase || (VERB.test(next) && !NO_NAME.test(subject)) ? subject : undefined;
}

/** Whether a field's description was copied from its type, as when that of `spec` starts "MachineSpec defines". */
export function describesType(field: string, description: string | undefined): boolean {
  const [subject = "", own] = [subjectOf(description), wordsOf(field).join("")];
  return subject.length > own.length && subject.endsWith(own);
}

/** Capitalizes a name as the description does: `digitalocean` becomes DigitalOcean. */
export function asSpelledIn(words: readonly string[], description = ""): readonly string[] {
  const name = words.join("");
  const capitals = (text: string): number => text.replace(/[^A-Z]/g, "").length;
  const isBetter = (word: string): boolean =>
    word.toLowerCase() === name.toLowerCase() && capitals(word) > capitals(name) && !SHOUTED.test(word);
  const spelling = description.match(/\b[A-Z][A-Za-z0-9]*/g)?.find(isBetter);
  return spelling === undefined ? words : split(spelling);
}
