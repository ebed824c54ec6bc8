import { nearMiss } from "../model/suggest.js";

/** A fix for a misspelt word. Nothing if no choice is near it, so that the usual fix stands. */
export function didYouMean(word: string, choices: Iterable<string>): string | undefined {
  const meant = nearMiss(word, choices);
  return meant === undefined ? undefined : `Did you mean ${meant}?`;
}
