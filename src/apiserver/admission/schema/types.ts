// Upstream: kube-openapi/pkg/validation/validate/type.go typeValidator.Validate
// Upstream: kube-openapi/pkg/validation/validate/formats.go formatValidator.Validate
// Upstream: kube-openapi/pkg/validation/validate/validator.go basicCommonValidator.Validate
//
// `type`, `format` and `enum`, which the server reads differently from JSON Schema.
import { isJsonList, isJsonNumber, isJsonObject, type JsonValue, sameJson } from "../../../core/json.js";
import type { Release } from "../../../core/release.js";
import { didYouMean } from "../../../core/suggest.js";
import type { Schema, SchemaType } from "../../../schema/crd.js";
import { redact, type Redacted } from "../../../schema/secrets.js";
import { hasFeature } from "../../features.js";
import { FORMAT_CHECKS } from "../../formats/checks.js";
import { isNameFormat, type StringFormat, stringFormat } from "../../formats/known.js";
import { keywordFinding, showBriefly, showMistyped, type ValueFinding } from "../../value-finding.js";
import { countsAsInteger, isInt64, toInt64 } from "./numbers.js";

const MOST_CHOICES_SHOWN = 20;

interface TypeTest {
  readonly noun: string;
  readonly has: (value: JsonValue, release: Release) => boolean;
}

const TYPES: Readonly<Record<SchemaType, TypeTest>> = {
  string: { noun: "a string", has: (value) => typeof value === "string" },
  integer: {
    noun: "an integer",
    has: (value, release) => isInt64(value) || (isJsonNumber(value) && countsAsInteger(Number(value), release)),
  },
  number: { noun: "a number", has: isJsonNumber },
  boolean: { noun: "true or false", has: (value) => typeof value === "boolean" },
  array: { noun: "a list", has: isJsonList },
  object: { noun: "an object", has: isJsonObject },
};

/** Advice for a boolean or a number where a string is required. */
export function quotingFix(value: JsonValue): string | undefined {
  if (typeof value === "boolean") return "Quote it: without quotes, y, n, yes, no, on and off are booleans too.";
  return isJsonNumber(value) ? "Quote it." : undefined;
}

/** The format that the server enforces on a resource's value. */
function formatInForce({ type = "string", format = "" }: Schema, release: Release): StringFormat | undefined {
  if (type !== "string" && hasFeature(release, "formatsByType")) return undefined;
  const known = stringFormat(format);
  return known && isNameFormat(known) && !hasFeature(release, "nameFormats") ? undefined : known;
}

/** For a default, the server ignores int-or-string, and an unknown format affects the type check as a known one does. */
export function typeFinding(
  schema: Schema,
  value: JsonValue,
  shown: Redacted,
  isDefault: boolean,
  release: Release,
): ValueFinding | undefined {
  const declared = schema.type !== undefined && Object.hasOwn(TYPES, schema.type) ? [schema.type] : [];
  const types: SchemaType[] = schema["x-kubernetes-int-or-string"] && !isDefault ? ["integer", "string"] : declared;
  const hasFormat = Boolean(schema.format) && (isDefault || formatInForce(schema, release) !== undefined);
  if (value === null) {
    if (types.length === 0 || schema.nullable === true) return undefined;
  } else if (hasFormat && !types.includes("integer") && !types.includes("number")) {
    // With a format, the server accepts any string or list. If there is no type either, it accepts nothing else.
    if (typeof value === "string" || isJsonList(value)) return undefined;
  } else if (types.length === 0) return undefined;
  if (types.some((type) => TYPES[type].has(value, release))) return undefined;
  const expected = types.map((type) => TYPES[type].noun).join(" or ") || TYPES.string.noun;
  const fix = types.includes("string") ? quotingFix(value) : undefined;
  return keywordFinding(
    "type",
    `must be ${expected}, not ${showMistyped(typeof value === "object" ? value : shown())}`,
    fix,
  );
}

export function formatFindings(
  schema: Schema,
  value: JsonValue,
  shown: Redacted,
  isDefault: boolean,
  release: Release,
): ValueFinding[] {
  const format = schema.format === undefined ? undefined : stringFormat(schema.format);
  if (typeof value !== "string" || format === undefined || FORMAT_CHECKS[format].holds(value, release)) return [];
  const fix = `Write it like ${FORMAT_CHECKS[format].example}.`;
  const isUncertain = isNameFormat(format) && !hasFeature(release, isDefault ? "nameFormatsInDefaults" : "nameFormats");
  const message = `must have the format ${format}${isUncertain ? " after Kubernetes 1.34" : ""}, not ${showBriefly(shown())}`;
  return [{ ...keywordFinding("format", message, fix), code: isUncertain ? "verdict-unknown" : "schema-violation" }];
}

function asCharacter(code: number): string {
  const isCodePoint = code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isCodePoint ? String.fromCodePoint(code) : "\ufffd";
}

/** The server first converts the value to the choice's Go type, so that 1.5 is 1, and 65 is "A". Null matches no choice. */
function isChoice(value: JsonValue, choice: JsonValue): boolean {
  if (!isJsonNumber(value)) return value !== null && sameJson(value, choice);
  if (typeof choice === "string") return isInt64(value) && asCharacter(Number(value)) === choice;
  if (!isJsonNumber(choice)) return false;
  if (!isInt64(choice)) return Number(value) === Number(choice);
  return (isInt64(value) ? BigInt(value) : toInt64(value)) === BigInt(choice);
}

export function enumFindings(schema: Schema, value: JsonValue, shown: Redacted): ValueFinding[] {
  const { enum: choices = [] } = schema;
  if (choices.length === 0 || choices.some((choice) => isChoice(value, choice))) return [];
  if (value === null && choices.includes(null)) {
    const fix = "Leave it out, or move the CRD's enum into an allOf.";
    return [keywordFinding("enum", "must not be null, which the server refuses even where an enum lists it", fix)];
  }
  // The choices for a password, or for an object with one, are secrets too.
  if (shown() !== value || redact(choices, { items: schema }) !== choices)
    return [keywordFinding("enum", "must be one of the values of its enum")];
  const listed = choices.slice(0, MOST_CHOICES_SHOWN).map(showBriefly).join(", ");
  const more = choices.length > MOST_CHOICES_SHOWN ? ` and ${choices.length - MOST_CHOICES_SHOWN} more` : "";
  const words = choices.filter((choice) => typeof choice === "string");
  const fix = typeof value === "string" ? didYouMean(value, words) : undefined;
  const message = `must be ${choices.length > 1 ? "one of " : ""}${listed}${more}, not ${showBriefly(shown())}`;
  return [keywordFinding("enum", message, fix)];
}
