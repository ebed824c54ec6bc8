// zod's string formats. The server's formats of the same names accept more, so each gets a pattern. It also gets the
// server's format, if that accepts everything that zod does.
import { fail, propertiesOf, type Scalar, scalarOf } from "../../values/value.js";
import type { Markers } from "../call.js";
import type { Method, ZodCall } from "./row.js";

type Options = (name: string) => Scalar;

const HEX = "[0-9a-fA-F]";
const OCTET = String.raw`(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const IPV4 = String.raw`${OCTET}(\.${OCTET}){3}`;
/** The format checks the rest. */
const IPV6 = `${HEX}{0,4}(:${HEX}{0,4})+(:${IPV4})?`;
const LABEL = String.raw`[a-zA-Z\d]([a-zA-Z\d-]{0,61}[a-zA-Z\d])?`;
const PORT = String.raw`(:0*(\d{0,4}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5]))?`;
const authority = (host: string): string => String.raw`//([^/?#]*@)?${host}${PORT}([/?#].*)?`;
const ANY_HOST = String.raw`(\[[0-9a-fA-F:.]+\]|[^\s/?#@:<>\[\]\\^|%]+)`;

const LEAP_YEAR = String.raw`(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)`;
const CALENDAR_DATE = String.raw`(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|${LEAP_YEAR}-02-29)`;
const MINUTES = String.raw`([01]\d|2[0-3]):[0-5]\d`;

const whole = (pattern: string): Markers => [["pattern", `^${pattern}$`]];
const both = (format: string, pattern: string): Markers => [["format", format], ...whole(pattern)];

/** At least one of the parts, in this order. */
const someOf = (parts: readonly string[]): string =>
  `(${parts
    .map(
      (part, index) =>
        part +
        parts
          .slice(index + 1)
          .map((later) => `(${later})?`)
          .join(""),
    )
    .join("|")})`;

const uuid = (version: string, variant = "[89abAB]"): string =>
  `${HEX}{8}-${HEX}{4}-${version}${HEX}{3}-${variant}${HEX}{3}-${HEX}{12}`;

function time(precision: Scalar, needsSeconds: boolean): string {
  if (precision === -1) return MINUTES;
  if (typeof precision === "number")
    return String.raw`${MINUTES}:[0-5]\d${precision > 0 ? String.raw`\.\d{${precision}}` : ""}`;
  return MINUTES + (needsSeconds ? String.raw`:[0-5]\d(\.\d+)?` : String.raw`(:[0-5]\d(\.\d+)?)?`);
}

function dateTime(option: Options, major: number): Markers {
  const precision = option("precision");
  const offset = major === 3 ? String.raw`[+-]\d\d:?\d\d` : `[+-]${MINUTES}`;
  const zoned = time(precision, true) + (option("offset") ? `(Z|${offset})` : "Z");
  const isRfc3339 = !option("local") && precision !== -1 && !(major === 3 && option("offset"));
  if (isRfc3339) return both("date-time", String.raw`\d{4}-\d\d-\d\dT${zoned}`);
  return whole(`${CALENDAR_DATE}T${option("local") ? `(${zoned}|${time(precision, major === 3)})` : zoned}`);
}

const ipv4 = both("ipv4", IPV4);
const ipv6 = both("ipv6", IPV6);
const ipv4Range = String.raw`${IPV4}/(3[0-2]|[12]?\d)`;
const ipv6Range = String.raw`${IPV6}/(12[0-8]|1[01]\d|[1-9]?\d)`;

function byVersion(version: Scalar, v4: Markers, v6: Markers, either: Markers): Markers {
  return version === undefined ? either : version === "v4" ? v4 : v6;
}

function format(markers: Markers | ((option: Options, major: number) => Markers), options?: readonly string[]): Method {
  const optionsOf = (call: ZodCall): Options => {
    const given = options && call.args.length > 0 ? call.value(0) : undefined;
    return (name) => {
      const option = given?.is === "object" ? propertiesOf(given).get(name) : undefined;
      return option && scalarOf(option.get());
    };
  };
  const usual = typeof markers === "function" ? markers(() => undefined, 4) : markers;
  const name = usual.find(([marker]) => marker === "format")?.[1];
  return {
    isCheck: true,
    starts: "string",
    statedBy: () => ["pattern", "format"],
    options,
    read: (schema, call) =>
      call.mark(schema, ...(typeof markers === "function" ? markers(optionsOf(call), call.major) : markers)),
    help: name === undefined ? "A pattern" : "The server's `format`, narrowed by a pattern to what zod takes",
  };
}

const DURATION_TIME = `T${someOf([String.raw`\d+H`, String.raw`\d+M`, String.raw`\d+([.,]\d+)?S`])}`;
const BASE64 = String.raw`[a-zA-Z\d+/]`;

export const FORMATS: Readonly<Record<string, Method>> = {
  email: format(both("email", String.raw`([\w'+-]+\.)*[\w'+-]*[\w+-]@([a-zA-Z\d][a-zA-Z\d-]*\.)+[a-zA-Z]{2,}`)),
  guid: format(both("uuid", uuid(HEX, HEX))),
  uuid: format((_, major) =>
    both("uuid", major === 3 ? uuid(HEX, HEX) : `(${uuid("[1-8]")}|0{8}(-0{4}){3}-0{12}|f{8}(-f{4}){3}-f{12})`),
  ),
  uuidv4: format(both("uuid", uuid("4"))),
  uuidv7: format(both("uuid", uuid("7"))),
  ipv4: format(ipv4),
  ipv6: format(ipv6),
  cidrv4: format(both("cidr", ipv4Range)),
  cidrv6: format(both("cidr", ipv6Range)),
  ip: format(
    (option) =>
      byVersion(option("version"), ipv4, ipv6, [
        ...whole(`(${IPV4}|${IPV6})`),
        ["schema", { anyOf: [{ format: "ipv4" }, { format: "ipv6" }] }],
      ]),
    ["version"],
  ),
  cidr: format(
    (option) =>
      both("cidr", { v4: ipv4Range, v6: ipv6Range }[String(option("version"))] ?? `(${ipv4Range}|${ipv6Range})`),
    ["version"],
  ),
  datetime: format(dateTime, ["offset", "local", "precision"]),
  date: format(both("date", String.raw`\d{4}-\d\d-\d\d`)),
  time: format((option, major) => whole(time(option("precision"), major === 3)), ["precision"]),
  duration: format((_, major) =>
    major === 3
      ? fail("would take signs and fractions in zod 3, for which there is no pattern")
      : whole(String.raw`P(\d+W|${someOf([String.raw`\d+Y`, String.raw`\d+M`, String.raw`\d+D`, DURATION_TIME])})`),
  ),
  url: format(whole(String.raw`[a-zA-Z][a-zA-Z\d+.-]*:(${authority(ANY_HOST)}|///[^/].*|/?[^/\s].*)`)),
  httpUrl: format(whole(`(?i:https?):${authority(String.raw`(${LABEL}\.)+[a-zA-Z]{2,63}`)}`)),
  hostname: format([...whole(String.raw`${LABEL}(\.${LABEL})*\.?`), ...whole(String.raw`.{1,253}\.?`)]),
  base64: format(whole(`(${BASE64}{4})*(${BASE64}{2}==|${BASE64}{3}=)?`)),
  base64url: format((_, major) =>
    whole(major === 3 ? String.raw`([\w-]{4})*([\w-]{2}(==)?|[\w-]{3}=?)?` : String.raw`([\w-]{4})*([\w-]{2,3})?`),
  ),
  hex: format(whole(`${HEX}*`)),
  e164: format(whole(String.raw`\+[1-9]\d{6,14}`)),
  nanoid: format(whole(String.raw`[\w-]{21}`)),
  cuid2: format(whole(String.raw`[a-z\d]+`)),
  ulid: format((_, major) =>
    whole(major === 3 ? String.raw`(?i:[\dA-HJKMNP-TV-Z]{26})` : String.raw`[0-7](?i:[\dA-HJKMNP-TV-Z]{25})`),
  ),
  lowercase: format(whole("[^A-Z]*")),
  uppercase: format(whole("[^a-z]*")),
};
