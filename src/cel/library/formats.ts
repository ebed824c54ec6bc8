// format.dns1123Label().validate(self), and the other named formats.
import { isDns1035Label, isDnsSubdomain } from "../../model/names.js";
import { validationPrice } from "../cost/prices.js";
import { parseDate } from "../evaluation/time-text.js";
import { Boxed, List, Optional } from "../evaluation/values.js";
import { listOf, namedType, optionalOf, STRING } from "../typing/types.js";
import { func, method, type Overload } from "./overload.js";
import { isUrl } from "./url.js";

class Format extends Boxed {
  readonly typeName = "kubernetes.NamedFormat";

  constructor(
    readonly name: string,
    readonly accepts: (text: string) => boolean,
    /** What a run is charged for. */
    readonly patternLength: number,
    readonly wanted: string,
  ) {
    super(name);
  }
}

const FORMAT = namedType<Format>("kubernetes.NamedFormat");

const isLabel = (text: string): boolean => text.length <= 63 && !text.includes(".") && isDnsSubdomain(text);
const isNamePart = (text: string): boolean => text.length <= 63 && /^[a-z\d]([\w.-]*[a-z\d])?$/i.test(text);

function isQualifiedName(text: string): boolean {
  const slash = text.indexOf("/");
  return isNamePart(text.slice(slash + 1)) && (slash < 0 || isDnsSubdomain(text.slice(0, slash)));
}

function isDateTime(text: string): boolean {
  const [day = "", clock = ""] = text.toLowerCase().split("t");
  return parseDate(day) !== undefined && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(clock);
}

const isBase64 = (text: string): boolean => text.length % 4 === 0 && /^[a-z\d+/]+={0,2}$/i.test(text);
const isUuid = (text: string): boolean => /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text);

const NAMES = [
  new Format("dns1123Label", isLabel, 30, "a lowercase DNS label of at most 63 characters"),
  new Format("dns1123Subdomain", isDnsSubdomain, 60, "a lowercase DNS name of at most 253 characters"),
  new Format(
    "dns1035Label",
    isDns1035Label,
    30,
    "a lowercase DNS label of at most 63 characters that starts with a letter",
  ),
];

/** The server puts one letter in the place of a final dash and the character before it. */
function asPrefix({ name, accepts, patternLength, wanted }: Format): Format {
  return new Format(
    `${name}Prefix`,
    (text) => accepts(text.replace(/.-$/s, "a")),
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
  new Format("labelValue", (text) => text === "" || isNamePart(text), 40, "a label's value of at most 63 characters"),
  new Format("uri", isUrl, 1103, "a URI"),
  new Format("uuid", isUuid, 70, "a UUID"),
  new Format("byte", isBase64, 84, "base64"),
  new Format("date", (text) => parseDate(text) !== undefined, 71, "a date"),
  new Format("datetime", isDateTime, 71, "a date and time"),
];

function validate({ accepts, wanted }: Format, text: string): Optional {
  return new Optional(accepts(text) ? undefined : new List([`must be ${wanted}`]));
}

export const FORMAT_FUNCTIONS: readonly Overload[] = [
  ...FORMATS.map((format) => func(`format.${format.name}`, [], FORMAT, () => format)),
  func(
    "format.named",
    [STRING],
    optionalOf(FORMAT),
    (wanted) => new Optional(FORMATS.find(({ name }) => name === wanted)),
  ),
  method(
    "validate",
    [FORMAT, STRING],
    optionalOf(listOf(STRING)),
    validate,
    validationPrice((format) => (format as Format).patternLength),
  ),
];
