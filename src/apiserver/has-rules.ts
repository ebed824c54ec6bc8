// Upstream: apiextensions-apiserver/pkg/apiserver/schema/cel/validation.go hasXValidations
import { VALIDATIONS } from "../schema/keywords.js";
import { schemaSearch } from "./schema-search.js";

/** Whether there is a CEL rule on this schema or below it. */
export const hasRules = schemaSearch((schema) => Boolean(schema[VALIDATIONS]?.length));
