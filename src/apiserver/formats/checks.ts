// Upstream: kube-openapi/pkg/validation/strfmt/default.go init
// Upstream: kube-openapi/pkg/validation/strfmt/kubernetes-extensions.go IsShortName, IsLongName
// Upstream: kube-openapi/pkg/validation/strfmt/time.go IsDateTime
// Upstream: kube-openapi/pkg/validation/strfmt/duration.go IsDuration
import { isDnsLabel, isDnsSubdomain } from "../../core/names.js";
import type { Release } from "../../core/release.js";
import { isDate } from "../../core/timestamp.js";
import type { StringFormat } from "./known.js";
import { isCidr, isEmail, isHostname, isIpv4, isIpv6, isMac } from "./network.js";
import { isRequestUri } from "./url.js";

function isDateTime(text: string): boolean {
  const [date = "", time = ""] = text.toLowerCase().split("t", 2);
  return isDate(date) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^\n]\d+)?(?:z|[+-]\d\d:\d\d)$/u.test(time);
}

const GO_DURATION = /^[-+]?(?:0|(?:(?:\d{1,19}(?:\.\d*)?|\.\d+)(?:[nuµμm]?s|m|h))+)$/;
const COUNT_AND_WORD = /(?<!\d)(\d+)[\t\n\f\r ]*([A-Za-zµ]+)/g;
const UNIT = /^(?:(?:[nuµm]?s|m|hr?|d|wk?)$|nano|micro|milli|sec|min|hour|day|week)/i;

/** Go's form, or any text in which a count is followed by a unit, such as `3 days`. */
function isDuration(text: string): boolean {
  if (GO_DURATION.test(text)) return true;
  const parts = [...text.matchAll(COUNT_AND_WORD)];
  return parts.every(([, count = ""]) => BigInt(count) < 2n ** 63n) && parts.some(([, , word = ""]) => UNIT.test(word));
}

export interface FormatCheck {
  readonly holds: (text: string, release: Release) => boolean;
  readonly example: string;
}

function matching(pattern: RegExp): FormatCheck["holds"] {
  return (text) => pattern.test(text);
}

function uuid(version: string, variant: string): FormatCheck["holds"] {
  const hex = "[0-9a-f]";
  return matching(new RegExp(`^${hex}{8}-?${hex}{4}-?[${version}]${hex}{3}-?[${variant}]${hex}{3}-?${hex}{12}$`, "i"));
}

function checksum(digits: string, weigh: (digit: number, index: number) => number): number {
  return digits.split("").reduce((sum, digit, index) => sum + weigh(digit === "X" ? 10 : Number(digit), index), 0);
}

const isbnDigits = (text: string): string => text.replace(/[\t\n\f\r -]/g, "");

function isIsbn10(text: string): boolean {
  const digits = isbnDigits(text);
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = isbnDigits(text);
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, index) => digit * (index % 2 === 0 ? 1 : 3)) % 10 === 0;
}

/** For each card issuer, how its numbers start and the lengths that they may have. */
const CARD_ISSUERS: readonly (readonly [RegExp, ...number[]])[] = [
  [/^4/, 13, 16],
  [/^(?:5[1-5]|6011|65|35)/, 16],
  [/^(?:3[47]|2131|1800)/, 15],
  [/^3(?:0[0-5]|[68])/, 14],
];

function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, "");
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 === 1 ? digit : ((digit * 2) % 10) + Math.floor(digit / 5);
  const isIssued = CARD_ISSUERS.some(([start, ...lengths]) => start.test(digits) && lengths.includes(digits.length));
  return isIssued && checksum(digits, luhn) % 10 === 0;
}

function isRgbColor(text: string): boolean {
  const parts = /^rgb\(([^()]*)\)$/.exec(text)?.[1]?.split(",") ?? [];
  const isByte = (part: string): boolean => /^[\t\n\f\r ]*(?:0|[1-9]\d*)[\t\n\f\r ]*$/.test(part) && Number(part) < 256;
  return parts.length === 3 && parts.every(isByte);
}

export const FORMAT_CHECKS: Readonly<Record<StringFormat, FormatCheck>> = {
  bsonobjectid: { holds: matching(/^[\da-f]{24}$/i), example: "64b7f0c2a1d3e4f5a6b7c8d9" },
  byte: { holds: (text) => text.length % 4 === 0 && /^[a-z\d+/]+={0,2}$/i.test(text), example: "aGVsbG8=" },
  cidr: { holds: isCidr, example: "192.0.2.0/24" },
  creditcard: { holds: isCreditCard, example: "4111 1111 1111 1111" },
  date: { holds: isDate, example: "2024-02-29" },
  "date-time": { holds: isDateTime, example: "2024-02-29T12:00:00Z" },
  duration: { holds: isDuration, example: "1h30m" },
  email: { holds: isEmail, example: "ada@example.com" },
  hexcolor: { holds: matching(/^#?(?:[\da-f]{3}){1,2}$/i), example: "#00ff7f" },
  hostname: { holds: isHostname, example: "www.example.com" },
  ipv4: { holds: isIpv4, example: "192.0.2.1" },
  ipv6: { holds: isIpv6, example: "2001:db8::1" },
  isbn: { holds: (text) => isIsbn10(text) || isIsbn13(text), example: "978-0-306-40615-7" },
  isbn10: { holds: isIsbn10, example: "0-306-40615-2" },
  isbn13: { holds: isIsbn13, example: "978-0-306-40615-7" },
  "k8s-long-name": { holds: isDnsSubdomain, example: "my-name.example.com" },
  "k8s-short-name": { holds: isDnsLabel, example: "my-name" },
  mac: { holds: isMac, example: "00:00:5e:00:53:01" },
  password: { holds: () => true, example: "any text" },
  rgbcolor: { holds: isRgbColor, example: "rgb(0, 255, 127)" },
  ssn: { holds: matching(/^\d{3}[- ]\d\d[- ]\d{4}$/), example: "123-45-6789" },
  uri: { holds: isRequestUri, example: "https://example.com/path" },
  uuid: { holds: uuid("0-9a-f", "0-9a-f"), example: "0b7e3f52-9c1d-1a6e-8f20-5d4c3b2a1908" },
  uuid3: { holds: uuid("3", "0-9a-f"), example: "0b7e3f52-9c1d-3a6e-8f20-5d4c3b2a1908" },
  uuid4: { holds: uuid("4", "89ab"), example: "0b7e3f52-9c1d-4a6e-8f20-5d4c3b2a1908" },
  uuid5: { holds: uuid("5", "89ab"), example: "0b7e3f52-9c1d-5a6e-8f20-5d4c3b2a1908" },
};
