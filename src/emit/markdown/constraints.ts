// Describes a schema node's type and constraints in words.
import { withPlainBounds } from "../../apiserver/exact-bounds.js";
import { DURATION_PATTERN } from "../../compiler/model/duration.js";
import { type JsonValue, sameJson } from "../../core/json.js";
import type { Schema } from "../../schema/crd.js";
import { valueSchemaOf } from "../../schema/walk.js";
import { markdownCode, markdownText } from "./escape.js";
import { valueCode } from "./prose.js";
import { junctorSentences, requirementSentence } from "./sentences/junctors.js";
import { ruleText } from "./sentences/rules.js";

const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const;

const codes = (values: readonly JsonValue[]): string => values.map(valueCode).join(", ");

function labelled<Value>(label: string, value: Value | undefined, show: (value: Value) => string): string[] {
  return value === undefined || value === "" || sameJson(value, []) ? [] : [`${label}: ${show(value)}`];
}

/** The schema of a list's items or of a map's values, whether or not the node states its type. */
function elementOf(schema: Schema): Schema | undefined {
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
    ...(schema.pattern === DURATION_PATTERN
      ? ["A duration, such as `1m30s`"]
      : labelled("Pattern", schema.pattern, markdownCode)),
  ];
}

function validations(schema: Schema): string[] {
  const ofPart = (part: Schema): string[] => {
    const hasStructure = part.required ?? part.properties ?? part.items ?? part.format;
    return hasStructure ? [requirementSentence(part)] : validations(part);
  };
  return [...limits(schema), ...junctorSentences(schema), ...(schema.allOf ?? []).flatMap(ofPart)];
}

/**
 * One line for each constraint, rule and merge strategy, those of the items and values included. `ofType` are the
 * lines to leave out for the innermost node, since its type's section has them.
 */
export function constraintsOf(written: Schema, ofType: readonly string[] = []): string[] {
  const schema = withPlainBounds(written) ?? written;
  const element = elementOf(schema);
  const ofElement = element
    ? [...labelled("Default", element.default, valueCode), ...constraintsOf(element, ofType)]
    : [];
  const keepsUnknown = schema["x-kubernetes-preserve-unknown-fields"] && schema.type !== undefined;
  const own = [
    ...validations(schema),
    ...(schema["x-kubernetes-validations"] ?? []).map((rule) => ruleText(rule, schema)),
    ...labelled("List type", schema["x-kubernetes-list-type"], markdownText),
    ...labelled("Keys", schema["x-kubernetes-list-map-keys"], (keys) => keys.map(markdownCode).join(", ")),
    ...labelled("Map type", schema["x-kubernetes-map-type"], markdownText),
    ...(schema["x-kubernetes-embedded-resource"] ? ["A whole resource, with `apiVersion` and `kind`"] : []),
    ...(keepsUnknown ? ["Unknown fields are kept"] : []),
  ];
  if (!element) return own.filter((line) => !ofType.includes(line));
  return [...own, ...ofElement.map((line) => `${schema.items ? "Each item" : "Each value"}: ${line}`)];
}
