import { ACRONYMS, ENDINGS, IRREGULAR_NOUNS, OTHER_PLURALS, WHOLE_NOUNS } from "./plural-words.js";

const NOUNS = [...IRREGULAR_NOUNS, ...WHOLE_NOUNS];
// Longer endings are tried first, so that "human" wins over "man".
const SUFFIXES = [...IRREGULAR_NOUNS.toSorted((a, b) => b.singular.length - a.singular.length), ...ENDINGS];

/** The last word of a CamelCase name; an acronym comes back in capitals. */
function lastWord(kind: string): string {
  if (ACRONYMS.has(kind.toUpperCase())) return kind.toUpperCase();
  let word = "";
  for (const letter of kind) {
    const startsWord = /[A-Z]/.test(letter) && (!/[A-Z]$/.test(word) || ACRONYMS.has(word.toUpperCase()));
    word = letter === "-" ? "" : startsWord ? letter : word + letter;
  }
  return ACRONYMS.has(word.toUpperCase()) ? word.toUpperCase() : word;
}

function pluralize(kind: string): string {
  const whole = NOUNS.find(({ singular }) => singular === kind);
  if (whole) return whole.plural;
  const word = lastWord(kind);
  const lower = word.toLowerCase();
  // An acronym that was not written in capitals stays in the stem, so "Dns" gives "DnsDNSes".
  const stem = kind.endsWith(word) ? kind.slice(0, -word.length) : kind;
  if (OTHER_PLURALS.includes(lower) || NOUNS.some(({ plural }) => plural === lower || plural === kind)) return kind;
  const noun = NOUNS.find(({ singular }) => singular === lower);
  if (noun) return stem + noun.plural;
  for (const { singular, plural } of SUFFIXES) {
    if (word.endsWith(plural)) return stem + word;
    if (word.endsWith(singular)) return stem + word.slice(0, -singular.length) + plural;
  }
  return lower.endsWith("s") ? kind : `${kind}s`;
}

/** The plural that controller-gen gives a kind. */
export function defaultPlural(kind: string): string {
  return pluralize(kind).toLowerCase();
}
