// Upstream: apiextensions-apiserver/pkg/apiserver/validation/formats.go supportedVersionedFormats
//
// The formats that Kubernetes knows. features.ts says from which release on it checks the newer ones.
import type { SchemaType } from "../../schema/crd.js";

export const STRING_FORMATS = [
  "bsonobjectid",
  "byte",
  "cidr",
  "creditcard",
  "date",
  "date-time",
  "duration",
  "email",
  "hexcolor",
  "hostname",
  "ipv4",
  "ipv6",
  "isbn",
  "isbn10",
  "isbn13",
  "k8s-long-name",
  "k8s-short-name",
  "mac",
  "password",
  "rgbcolor",
  "ssn",
  "uri",
  "uuid",
  "uuid3",
  "uuid4",
  "uuid5",
] as const;

export type StringFormat = (typeof STRING_FORMATS)[number];

const NUMBER_FORMATS: Partial<Record<SchemaType, readonly string[]>> = {
  integer: ["int32", "int64"],
  number: ["float", "double"],
};

const withoutDashes = (format: string): string => format.replaceAll("-", "");

const BY_BARE_NAME = new Map(STRING_FORMATS.map((format) => [withoutDashes(format), format]));

/** The format with this name. The server ignores dashes, so `datetime` is `date-time`. */
export function stringFormat(name: string): StringFormat | undefined {
  return BY_BARE_NAME.get(withoutDashes(name));
}

/** The formats of Kubernetes' own names, which came later than the others. */
export function isNameFormat(format: StringFormat): boolean {
  return format.startsWith("k8s-");
}

/** The formats that apply to a type. A schema without a type gets those of strings. */
export function formatsFor(type: SchemaType = "string"): readonly string[] {
  return type === "string" ? STRING_FORMATS : (NUMBER_FORMATS[type] ?? []);
}

export function isKnownFormat(type: SchemaType | undefined, name: string): boolean {
  return formatsFor(type).includes(stringFormat(name) ?? name);
}
