// The name that a description gives to what it describes. Go's comments start with it.
import { split, wordsOf } from "./words.js";

const NAME_FIRST = /^(?:An? |The )?([A-Z][A-Za-z0-9]*)\s+(\w+)/;
const PHRASE_FIRST = /^An? ((?:[a-z]+ ){2,3})is an? /;
const VERB = /^(?:is|contains|defines|describes|holds|identifies|represents|specifies)$/;
const NO_NAME = /^(?:This|It|That|There|Each|What|Which|Describes|Defines)$/;

export function subjectOf(description = ""): string | undefined {
  const phrase = PHRASE_FIRST.exec(description)?.[1];
  if (phrase !== undefined) return wordsOf(phrase).join("");
  const [, subject = "", next = ""] = NAME_FIRST.exec(description) ?? [];
  const isCamelCase = split(subject).length > 1 && /[a-z]{2}/.test(subject);
  return isCamelCase || (VERB.test(next) && !NO_NAME.test(subject)) ? subject : undefined;
}

/** A field's description names the field, unless it was taken from the type: `spec` says "MachineSpec defines". */
export function describesType(field: string, description: string | undefined): boolean {
  const [subject = "", own] = [subjectOf(description), wordsOf(field).join("")];
  return subject.length > own.length && subject.endsWith(own);
}

/** The name with the capitals that the description gives it, as `digitalocean` is DigitalOcean. */
export function asSpelledIn(words: readonly string[], description = ""): readonly string[] {
  const name = words.join("");
  const capitals = (text: string): number => text.replace(/[^A-Z]/g, "").length;
  const isBetter = (word: string): boolean =>
    word.toLowerCase() === name.toLowerCase() && capitals(word) > capitals(name);
  const spelling = description.match(/\b[A-Z][A-Za-z0-9]*/g)?.find(isBetter);
  return spelling === undefined ? words : split(spelling);
}
