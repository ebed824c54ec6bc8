// Upstream: go/src/regexp/syntax/parse.go unicodeTable
//
// From Go 1.25 on, \p{...} takes long names and aliases, whatever their case, dashes, underscores and spaces.
// Patch releases of one Kubernetes version may be built with an older or a newer Go.

const SHORT_NAMES = new Map(
  `ascii=Ascii casedletter=Lc closepunctuation=Pe combiningmark=M connectorpunctuation=Pc control=Cc cntrl=Cc
  currencysymbol=Sc dashpunctuation=Pd decimalnumber=Nd digit=Nd enclosingmark=Me finalpunctuation=Pf format=Cf
  initialpunctuation=Pi letter=L letternumber=Nl lineseparator=Zl lowercaseletter=Ll mark=M mathsymbol=Sm
  modifierletter=Lm modifiersymbol=Sk nonspacingmark=Mn number=N openpunctuation=Ps other=C otherletter=Lo
  othernumber=No otherpunctuation=Po othersymbol=So paragraphseparator=Zp privateuse=Co punct=P punctuation=P
  separator=Z spaceseparator=Zs spacingmark=Mc surrogate=Cs symbol=S titlecaseletter=Lt unassigned=Cn
  uppercaseletter=Lu`
    .split(/\s+/)
    .map((pair) => pair.split("=") as [string, string]),
);

/** Matches every escape, so that an escaped backslash before a `p` is not mistaken for a class. */
const ESCAPE = /\\(?:([pP])(?:\{(\^?)([^}]*)\}|([a-z]))|.)/gs;

/** The same pattern, with the name that re2js knows for each class. */
export function withShortClassNames(pattern: string): string {
  return pattern.replace(ESCAPE, (escape, p?: string, negated?: string, braced?: string, letter?: string) => {
    const name = (braced ?? letter)?.replace(/[- ]/g, "");
    if (name === undefined || name === "") return escape;
    // A script's name, such as Old_Italic, is known as it is written.
    const capitalized = name.toLowerCase().replace(/(?<=^|_)[a-z]/g, (first) => first.toUpperCase());
    return `\\${p}{${negated ?? ""}${SHORT_NAMES.get(name.replaceAll("_", "").toLowerCase()) ?? capitalized}}`;
  });
}
