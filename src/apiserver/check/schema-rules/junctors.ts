// Upstream: apiextensions-apiserver/pkg/apiserver/schema/validation.go validateNestedValueValidation
// Upstream: apiextensions-apiserver/pkg/apiserver/schema/complete.go validateStructuralCompleteness
//
// What is inside allOf, anyOf, oneOf and not may check values, but may not declare anything.
import { isJsonList, ownValue } from "../../../core/json.js";
import type { Release } from "../../../core/release.js";
import type { Schema } from "../../../schema/crd.js";
import {
  EMBEDDED,
  INT_OR_STRING,
  LIST_MAP_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  PRESERVE,
  VALIDATIONS,
} from "../../../schema/keywords.js";
import { asSchema, type SchemaCursor } from "../../../schema/walk.js";
import { hasFeature } from "../../features.js";
import type { SchemaRule } from "../rule.js";
import { statedKeywords } from "./stated-keywords.js";

const DECLARING: readonly (keyof Schema)[] = [
  "type",
  "title",
  "description",
  "default",
  "nullable",
  "additionalProperties",
  PRESERVE,
  EMBEDDED,
  INT_OR_STRING,
  LIST_TYPE,
  LIST_MAP_KEYS,
  MAP_TYPE,
  VALIDATIONS,
];

function declares(schema: Schema, keyword: keyof Schema): boolean {
  const value = schema[keyword];
  if (value === undefined) return false;
  if (keyword === "default") return true;
  return isJsonList(value) ? value.length > 0 : value !== false;
}

function isOnlyType(schema: Schema | undefined, type: string, release: Release): boolean {
  if (schema?.type !== type) return false;
  return statedKeywords(schema, release).every(
    (keyword) => keyword === "type" || (keyword === "additionalProperties" && schema[keyword] === false),
  );
}

/**
 * The server allows one use of `type` in a junctor: `anyOf: [{type: integer}, {type: string}]`, on a declared
 * node or first in its `allOf`.
 */
function isIntOrStringBranch({ parent, steps }: SchemaCursor, release: Release): boolean {
  if (!parent || steps[0] !== "anyOf") return false;
  const isFirstCondition = parent.steps[0] === "allOf" && parent.steps[1] === 0 && !parent.parent?.junctor;
  const [first, second, ...others] = parent.schema.anyOf ?? [];
  const isThePair =
    isOnlyType(first, "integer", release) && isOnlyType(second, "string", release) && others.length === 0;
  return isThePair && (!parent.junctor || isFirstCondition);
}

const declaresNothing: SchemaRule = (cursor, report, _vocabulary, release) => {
  if (isIntOrStringBranch(cursor, release)) return;
  for (const keyword of DECLARING.filter((each) => declares(cursor.schema, each))) {
    const message = `${keyword} is not allowed inside ${cursor.junctor}, which may only check values.`;
    report("not-structural", { at: [keyword], message, fix: `Move it out of ${cursor.junctor}, or remove it.` });
  }
};

const staysOpen: SchemaRule = ({ schema, junctor }, report, _vocabulary, release) => {
  if (schema.additionalProperties !== false || hasFeature(release, "closedBranches")) return;
  const message = `Kubernetes ${release} takes no additionalProperties inside ${junctor}, not even false.`;
  report("not-structural", { at: ["additionalProperties"], message, fix: "Remove it." });
};

const leavesMetadataAlone: SchemaRule = ({ schema, junctor }, report) => {
  if (!ownValue(schema.properties, "metadata")) return;
  const message = `No field named metadata can be checked inside ${junctor}.`;
  report("not-structural", { at: ["properties", "metadata"], message, fix: "Say it with a CEL rule." });
};

/** The node outside the root's junctors that describes the same value. The server checks only the root's. */
function declarationOf({ parent, schema, steps: [keyword, name], junctor }: SchemaCursor): Schema | undefined {
  if (!parent) return schema;
  const above = junctor && declarationOf(parent);
  if (keyword === "properties") return ownValue(above?.properties, String(name));
  if (keyword === "items") return asSchema(above?.items);
  return keyword === "additionalProperties" ? undefined : above;
}

const checksOnlyWhatIsDeclared: SchemaRule = (cursor, report) => {
  const { parent, junctor, steps } = cursor;
  if (!parent || steps[0] === "additionalProperties" || !declarationOf(parent) || declarationOf(cursor)) return;
  const message = `The root's ${junctor} checks a value that the schema does not declare.`;
  report("not-structural", { at: [], message, fix: `Declare it outside ${junctor} too.` });
};

export const JUNCTOR_RULES = [declaresNothing, staysOpen, leavesMetadataAlone, checksOnlyWhatIsDeclared];
