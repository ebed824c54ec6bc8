// Prints scalars so that they read the same in YAML 1.2 and in the 1.1 that kubectl reads.
import { Document, type ScalarTag, type Tags } from "yaml";

// A reader takes these for a line break, a byte order mark or an error, unless they are escaped.
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

const NEEDS_QUOTES = new RegExp(
  [
    // Readers differ on what is a number or a date: 0X1F, +0o17, 1_000, 1:30, ._5
    String.raw`^[-+]?[._]*\d\S*$|^\d{4}-\d\d?-\d\d?\s`,
    // YAML 1.1's merge and value keys, and the markers that start and end a document.
    String.raw`^(?:<<|=)$|^(?:---|\.\.\.)`,
    // A block that starts or ends with blank space loses it, or its indentation, in some readers.
    String.raw`^\s|\n[ \t]+$|\n\n$`,
    UNPRINTABLE.source,
  ].join("|"),
);

export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function withSafeScalars(tags: Tags): Tags {
  const safe = (identify: (value: unknown) => boolean, stringify: (value: unknown) => string): ScalarTag => ({
    tag: "tag:yaml.org,2002:str",
    default: true,
    // Of the tags that claim a value, yaml prefers the first that has a test.
    test: /$^/,
    resolve: (text) => text,
    identify,
    stringify: ({ value }) => stringify(value),
  });
  return [
    safe(
      (value) => typeof value === "string" && NEEDS_QUOTES.test(value),
      (value) => doubleQuoted(value as string),
    ),
    // YAML 1.1 wants a point before an exponent.
    safe(
      (value) => typeof value === "number" && /^-?\d+e/.test(String(value)),
      (value) => String(value).replace("e", ".0e"),
    ),
    ...tags,
  ];
}

/** Prints each scalar as the item of a list, so the lines of a block after its first are indented by two. */
export function printScalars(values: readonly unknown[]): string[] {
  const document = new Document(values, { compat: "yaml-1.1", customTags: withSafeScalars });
  const text = document.toString({ lineWidth: 0, blockQuote: "literal", doubleQuotedAsJSON: true });
  return `\n${text.slice(0, -1)}`.split("\n- ").slice(1);
}
