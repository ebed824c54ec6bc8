// Types and keywords that the conventions advise against.
import type { Schema } from "../../../schema/crd.js";
import { INT_OR_STRING, VALIDATIONS } from "../../../schema/keywords.js";
import { valueSchemaOf } from "../../../schema/walk.js";
import type { LintNode, LintRule } from "../rule.js";
import { lowerWordsOf } from "../words.js";
import { keyedBy } from "./lists.js";

export function makeOptional({ vocabulary }: LintNode): string {
  return vocabulary.either({ file: "Remove it from required.", types: "Make it optional, with ? after its name." });
}

function signedInteger({ vocabulary }: LintNode): string {
  return vocabulary.either({ file: "format: int32 or format: int64", types: 'Int32 or Int64 from "crdgen"' });
}

const isUnsigned = ({ format = "" }: Schema): boolean => /^uint\d*$/.test(format);

export const unsizedInteger: LintRule = (node) => {
  const { type, format, enum: values } = node.schema;
  if (type !== "integer" || format === "int32" || format === "int64") return undefined;
  if (values || isUnsigned(node.schema)) return undefined;
  return {
    keyword: "type",
    problem: "is an integer of no standard size, so each client picks its own.",
    fix: `Use ${signedInteger(node)}.`,
  };
};

export const unsignedInteger: LintRule = (node) => {
  if (node.schema.type !== "integer" || !isUnsigned(node.schema)) return undefined;
  return {
    keyword: "format",
    problem: "is unsigned, which some languages lack and the server does not check.",
    fix: `Use ${signedInteger(node)} in place of this format, with ${node.vocabulary.keyword("minimum", 0)}.`,
  };
};

export const floatField: LintRule = ({ schema, vocabulary }) => {
  if (schema.type !== "number") return undefined;
  return {
    keyword: "type",
    problem: "is a floating-point number, which may change on its way through a client.",
    fix: vocabulary.either({
      file: "Use type: integer, in a smaller unit if need be, or a quantity.",
      types: 'Use Int32 or Int64 from "crdgen" for a whole number, and Quantity for a fraction.',
    }),
  };
};

export const booleanField: LintRule = ({ schema, vocabulary }) => {
  if (schema.type !== "boolean") return undefined;
  const choices = vocabulary.either({
    file: "type: string with enum: [Enabled, Disabled]",
    types: '"Enabled" | "Disabled"',
  });
  return {
    keyword: "type",
    problem: "is a boolean, which can never gain a third choice.",
    fix: `Name the choices, as in ${choices}.`,
  };
};

const DURATION_WORDS = ["duration", "timeout", "interval", "ttl"];

/** Go's Duration has the schema of a plain string, so in a CRD file it can only be guessed from such hints. */
function looksLikeDuration({ name, schema }: LintNode): boolean {
  if (schema.format !== undefined) return schema.format === "duration";
  return (
    /[(|]ms[|)]/.test(schema.pattern ?? "") ||
    (schema[VALIDATIONS] ?? []).some(({ rule }) => rule.includes("duration(self)")) ||
    (!schema.enum && DURATION_WORDS.includes(lowerWordsOf(name).at(-1) ?? ""))
  );
}

export const durationField: LintRule = (node) => {
  const { cursor, schema, origin, vocabulary } = node;
  if (schema.type !== "string" || !(origin.isDuration(cursor) || looksLikeDuration(node))) return undefined;
  const integer = vocabulary.either({ file: "type: integer", types: "Int32 or Int64" });
  return {
    keyword: "type",
    problem: "is a duration in a string, which every client has to parse.",
    fix: `Use ${integer}, with the unit in the name, as in timeoutSeconds.`,
  };
};

export const mapField: LintRule = (node) => {
  const values = valueSchemaOf(node.schema);
  // Kubernetes has such maps itself, for labels and for amounts of resources.
  if (!values || values.type === "string" || values[INT_OR_STRING]) return undefined;
  return {
    keyword: "type",
    problem: "is a map, whose keys look like fields and have no description.",
    fix: `Use a list of objects that have a name, with ${keyedBy("name", node)}.`,
  };
};

export const nullableField: LintRule = ({ schema, vocabulary }) => {
  if (schema.nullable !== true) return undefined;
  const written = vocabulary.either({ file: "nullable: true", types: "| null or @nullable" });
  return {
    keyword: "nullable",
    problem: "may be null, which a merge patch cannot set and many clients cannot tell from absent.",
    fix: `Remove ${written}, and leave the value out where there is none.`,
  };
};

export const requiredWithDefault: LintRule = (node) => {
  if (!node.isRequired || node.schema.default === undefined) return undefined;
  return {
    problem: "is required but has a default, so the server never asks for it, while clients do.",
    fix: `${makeOptional(node)} Or else remove ${node.vocabulary.keyword("default")}.`,
  };
};
