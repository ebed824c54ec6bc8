import { distance } from "fastest-levenshtein";

/** A word that is likely misspelt, and what to write in its place. */
export interface Suggestion {
  /** The misspelt word, as it occurs in the text that the diagnostic is about. */
  readonly written: string;
  readonly meant: string;
  /** For a word in a CEL expression, where it starts in that expression. */
  readonly offset?: number;
}

const letters = (word: string): string => word.split("").sort().join("");

/** The candidate that `word` is most likely a misspelling of, if there is one. */
export function nearMiss(word: string, candidates: Iterable<string>): string | undefined {
  const written = word.toLowerCase();
  let best: { candidate: string; edits: number } | undefined;
  for (const candidate of candidates) {
    const meant = candidate.toLowerCase();
    if (Math.abs(written.length - meant.length) > 2) continue;
    const edits = distance(written, meant);
    if (edits > 2) continue;
    // Two swapped letters are one typo, though they count as two edits.
    const allowed = Math.min(written.length, meant.length) > 5 || letters(written) === letters(meant) ? 2 : 1;
    if (edits <= allowed && edits < written.length && edits < (best?.edits ?? Infinity)) best = { candidate, edits };
  }
  return best?.candidate;
}

export function suggestionFor(written: string, choices: Iterable<string>): Suggestion | undefined {
  const meant = nearMiss(written, choices);
  return meant === undefined ? undefined : { written, meant };
}

/** A fix for a misspelt word. Returns undefined if no choice is close, so that the usual fix is shown. */
export function didYouMean(word: string, choices: Iterable<string>): string | undefined {
  const meant = nearMiss(word, choices);
  return meant === undefined ? undefined : `Did you mean ${meant}?`;
}

/** A fix for a word that is not among the `choices`. */
export function suggestChoice(word: string, choices: readonly string[]): string {
  const listed = choices.length > 0 ? `Choose from ${choices.join(", ")}.` : "There is none to choose from.";
  return didYouMean(word, choices) ?? listed;
}
