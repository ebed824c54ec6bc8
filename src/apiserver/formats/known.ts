// The formats that Kubernetes 1.34 knows. It checks text alone: `int32` and the like only inform clients.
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

/** The format that the server checks under this name, in which dashes do not count. */
export function stringFormat(name: string): StringFormat | undefined {
  return BY_BARE_NAME.get(withoutDashes(name));
}

/** 1.34 knows these and holds defaults to them, but only later versions hold resources to them. */
export function isDormant(format: StringFormat): boolean {
  return format.startsWith("k8s-");
}

/** The formats that mean something on a type. A schema without a type may hold text. */
export function formatsFor(type: SchemaType = "string"): readonly string[] {
  return type === "string" ? STRING_FORMATS : (NUMBER_FORMATS[type] ?? []);
}

export function isKnownFormat(type: SchemaType | undefined, name: string): boolean {
  return formatsFor(type).includes(stringFormat(name) ?? name);
}
