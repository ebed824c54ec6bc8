// The yaml package's errors in words that quote nothing of the file, which may hold a secret.
import type { ErrorCode, YAMLError } from "yaml";

/** The package words these without the file's text. */
const SELF_CONTAINED: readonly ErrorCode[] = [
  "ALIAS_PROPS",
  "BAD_ALIAS",
  "BAD_INDENT",
  "BAD_PROP_ORDER",
  "BLOCK_AS_IMPLICIT_KEY",
  "BLOCK_IN_FLOW",
  "DUPLICATE_KEY",
  "KEY_OVER_1024_CHARS",
  "MISSING_CHAR",
  "MULTILINE_IMPLICIT_KEY",
  "MULTIPLE_ANCHORS",
  "MULTIPLE_TAGS",
  "TAB_AS_INDENT",
];

const OWN_WORDS: Partial<Record<ErrorCode, string>> = {
  BAD_DIRECTIVE: "This line starts with %, but is not a YAML directive",
  BAD_DQ_ESCAPE: "YAML does not know this escape",
  BAD_SCALAR_START: "A value that starts with this character must be in quotes",
  TAG_RESOLVE_FAILED: "A value that starts with ! must be in quotes",
  UNEXPECTED_TOKEN: "Unexpected text here. Check the indentation, quotes and brackets before it",
};

export function withoutQuotedText({ code, message }: YAMLError): string {
  if (SELF_CONTAINED.includes(code)) return message.replace("'quote", "quote");
  return OWN_WORDS[code] ?? "This is not YAML";
}
