// From Go 1.25 on, \p{...} takes long names and aliases, whatever their case, dashes, underscores and spaces.
// Servers of one Kubernetes version are built with either Go.

const ALIASES = new Set(
  `any ascii assigned cn lc casedletter closepunctuation combiningmark connectorpunctuation control cntrl currencysymbol
  dashpunctuation decimalnumber digit enclosingmark finalpunctuation format initialpunctuation letter letternumber
  lineseparator lowercaseletter mark mathsymbol modifierletter modifiersymbol nonspacingmark number openpunctuation
  other otherletter othernumber otherpunctuation othersymbol paragraphseparator privateuse punct punctuation separator
  spaceseparator spacingmark surrogate symbol titlecaseletter unassigned uppercaseletter`.split(/\s+/),
);

/** Any escape, so that `\\p` is not taken for one of a class. */
const ESCAPE = /\\(?:[pP](?:\{\^?([^}]*)\}|([a-z]))|.)/gs;

/** The pattern with a name that every Go knows in the place of each that only a newer one does. Only for compiling. */
export function withOlderClassNames(pattern: string): string {
  return pattern.replace(ESCAPE, (escape, braced?: string, letter?: string) => {
    const name = (braced ?? letter)?.replace(/[-_ ]/g, "").toLowerCase();
    if (name === undefined) return escape;
    return ALIASES.has(name) ? "\\pL" : `\\p{${name.charAt(0).toUpperCase()}${name.slice(1)}}`;
  });
}
