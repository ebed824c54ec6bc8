// Describes a schema node's type and constraints in words.
import { onOneLine } from "../../core/excerpt.js";
import { type JsonValue, sameJson } from "../../core/json.js";
import type { Schema, ValidationRule } from "../../schema/crd.js";
import { fieldCursors, rootCursor, valueSchemaOf } from "../../schema/walk.js";
import { markdownCode, markdownText } from "./escape.js";
import { valueCode } from "./prose.js";

const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const;
const INT_OR_STRING = [{ type: "integer" }, { type: "string" }];

const codes = (values: readonly JsonValue[]): string => values.map(valueCode).join(", ");

function labelled<Value>(label: string, value: Value | undefined, show: (value: Value) => string): string[] {
  return value === undefined || value === "" || sameJson(value, []) ? [] : [`${label}: ${show(value)}`];
}

/** The schema of a list's items or of a map's values, whether or not the node states its type. */
export function elementOf(schema: Schema): Schema | undefined {
  return schema.items ?? valueSchemaOf(schema);
}

/** `objectName` replaces the name of the innermost type, as in "list of `objectName`". */
export function typeName(schema: Schema, objectName?: string): string {
  const element = elementOf(schema);
  const orNull = schema.nullable ? " or null" : "";
  if (element)
    return `${schema.items ? "list" : "map"}${schema.nullable ? " (or null)" : ""} of ${typeName(element, objectName)}`;
  if (schema["x-kubernetes-int-or-string"]) return `integer or string${orNull}`;
  const format = schema.format ? ` (${markdownText(schema.format)})` : "";
  return (objectName ?? markdownText(schema.type || "any")) + format + orNull;
}

function ruleText({ rule, message }: ValidationRule): string {
  return `Rule: ${markdownCode(onOneLine(rule))}${message ? ` (${markdownText(message)})` : ""}`;
}

/** The node's own enum, bounds and pattern. */
function limits(schema: Schema): string[] {
  return [
    ...labelled("One of", schema.enum, codes),
    ...labelled(schema.exclusiveMinimum ? "Greater than" : "Minimum", schema.minimum, String),
    ...labelled(schema.exclusiveMaximum ? "Less than" : "Maximum", schema.maximum, String),
    ...labelled("Multiple of", schema.multipleOf, String),
    ...COUNTS.flatMap((keyword) => {
      const label = `${keyword.startsWith("min") ? "Minimum" : "Maximum"} ${keyword.slice(3).toLowerCase()}`;
      return labelled(label, schema[keyword], String);
    }),
    ...labelled("Pattern", schema.pattern, markdownCode),
  ];
}

/** Describes a branch of `allOf`, `anyOf`, `oneOf` or `not` in one phrase. */
function phrase(schema: Schema): string {
  if (sameJson(schema, { not: {} })) return "absent";
  const parts = [
    ...labelled("type", schema.type, markdownText),
    ...labelled("format", schema.format, markdownText),
    ...(schema.required?.length ? [`has ${schema.required.map(markdownCode).join(", ")}`] : []),
    ...fieldCursors(rootCursor(schema)).map(([name, field]) => `${markdownCode(name)} ${phrase(field.schema)}`),
    ...labelled("each item", schema.items, phrase),
    ...[...limits(schema), ...junctors(schema)].map((text) => text.charAt(0).toLowerCase() + text.slice(1)),
    ...(schema.allOf ?? []).map(phrase),
  ];
  return parts.join(" and ") || "anything";
}

function junctors({ anyOf, oneOf, not }: Schema): string[] {
  const choices = (schemas: readonly Schema[]): string => schemas.map((each) => `(${phrase(each)})`).join(", ");
  // `anyOf: [A, { not: B }]` means "if B, then A". Unions generate this form.
  const [then, unless, more] = anyOf ?? [];
  const test = !more && unless && Object.keys(unless).join() === "not" ? unless.not : undefined;
  const alternatives = sameJson(anyOf, INT_OR_STRING) ? [] : labelled("At least one of", anyOf, choices);
  return [
    ...(then && test ? [`If (${phrase(test)}), then (${phrase(then)})`] : alternatives),
    ...labelled("Exactly one of", oneOf, choices),
    ...labelled("Not", not && [not], choices),
  ];
}

function validations(schema: Schema): string[] {
  const ofPart = (part: Schema): string[] => {
    const hasStructure = part.required ?? part.properties ?? part.items ?? part.format;
    return hasStructure ? [`Also: ${phrase(part)}`] : validations(part);
  };
  return [...limits(schema), ...junctors(schema), ...(schema.allOf ?? []).flatMap(ofPart)];
}

/** One line for each constraint, rule and merge strategy, those of the items and values included. */
export function constraintsOf(schema: Schema): string[] {
  const element = elementOf(schema);
  const ofElement = element ? [...labelled("Default", element.default, valueCode), ...constraintsOf(element)] : [];
  const keepsUnknown = schema["x-kubernetes-preserve-unknown-fields"] && schema.type !== undefined;
  return [
    ...validations(schema),
    ...(schema["x-kubernetes-validations"] ?? []).map(ruleText),
    ...labelled("List type", schema["x-kubernetes-list-type"], markdownText),
    ...labelled("Keys", schema["x-kubernetes-list-map-keys"], (keys) => keys.map(markdownCode).join(", ")),
    ...labelled("Map type", schema["x-kubernetes-map-type"], markdownText),
    ...(schema["x-kubernetes-embedded-resource"] ? ["A whole resource, with `apiVersion` and `kind`"] : []),
    ...(keepsUnknown ? ["Unknown fields are kept"] : []),
    ...ofElement.map((line) => `${schema.items ? "Each item" : "Each value"}: ${line}`),
  ];
}
