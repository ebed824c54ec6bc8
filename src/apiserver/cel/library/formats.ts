// Upstream: apiserver/pkg/cel/library/format.go ConstantFormats, formatValidate
//
// The named formats, as in format.dns1123Label().validate(self).
import { isDns1035Label, isDnsLabel, isDnsSubdomain, isLabelValue, isQualifiedName } from "../../../core/names.js";
import type { Release } from "../../../core/release.js";
import { FORMAT_CHECKS, type FormatCheck } from "../../formats/checks.js";
import { validationPrice } from "../cost/prices.js";
import { Boxed, List, Optional } from "../evaluation/values.js";
import { listOf, namedType, optionalOf, STRING } from "../typing/types.js";
import { func, inEachRelease, method, type Overload } from "./overload.js";

class Format extends Boxed {
  readonly typeName = "kubernetes.NamedFormat";

  constructor(
    readonly name: string,
    readonly accepts: FormatCheck["holds"],
    /** The length of the server's pattern, which sets the cost of a run. */
    readonly patternLength: number,
    readonly wanted: string,
  ) {
    super(name);
  }
}

const FORMAT = namedType<Format>("kubernetes.NamedFormat");

const NAMES = [
  new Format("dns1123Label", isDnsLabel, 30, "a lowercase DNS label of at most 63 characters"),
  new Format("dns1123Subdomain", isDnsSubdomain, 60, "a lowercase DNS name of at most 253 characters"),
  new Format(
    "dns1035Label",
    isDns1035Label,
    30,
    "a lowercase DNS label of at most 63 characters that starts with a letter",
  ),
];

/** To check a name's prefix, the server replaces a final dash and the character before it with one letter. */
function asPrefix({ name, accepts, patternLength, wanted }: Format): Format {
  return new Format(
    `${name}Prefix`,
    (text, release) => accepts(text.replace(/.-$/s, "a"), release),
    patternLength,
    `the start of ${wanted}`,
  );
}

const FORMATS = [
  ...NAMES,
  ...NAMES.map(asPrefix),
  new Format(
    "qualifiedName",
    isQualifiedName,
    60,
    "a name of at most 63 characters, with or without a DNS name and / before it",
  ),
  new Format("labelValue", isLabelValue, 40, "a label's value of at most 63 characters"),
  new Format("uri", FORMAT_CHECKS.uri.holds, 1103, "a URI"),
  new Format("uuid", FORMAT_CHECKS.uuid.holds, 70, "a UUID"),
  new Format("byte", FORMAT_CHECKS.byte.holds, 84, "base64"),
  new Format("date", FORMAT_CHECKS.date.holds, 71, "a date"),
  new Format("datetime", FORMAT_CHECKS["date-time"].holds, 71, "a date and time"),
];

function validate({ accepts, wanted }: Format, text: string, release: Release): Optional {
  return new Optional(accepts(text, release) ? undefined : new List([`must be ${wanted}`]));
}

export const FORMAT_FUNCTIONS: readonly Overload[] = [
  ...FORMATS.map((format) => func(`format.${format.name}`, [], FORMAT, () => format)),
  func(
    "format.named",
    [STRING],
    optionalOf(FORMAT),
    (wanted) => new Optional(FORMATS.find(({ name }) => name === wanted)),
  ),
  ...inEachRelease((release) =>
    method(
      "validate",
      [FORMAT, STRING],
      optionalOf(listOf(STRING)),
      (format, text) => validate(format, text, release),
      validationPrice((format) => (format as Format).patternLength),
    ),
  ),
];
