/** The words of a name in any case style. An acronym is one word, so `caURLRef` gives `ca`, `URL` and `Ref`. */
export function wordsOf(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+/g) ?? [];
}

export function lowerWordsOf(name = ""): string[] {
  return wordsOf(name).map((word) => word.toLowerCase());
}
