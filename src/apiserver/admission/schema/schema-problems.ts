// A value against the OpenAPI part of its schema.
import type { JsonValue } from "../../../core/json.js";
import type { DocumentPath } from "../../../core/path.js";
import type { Schema } from "../../../schema/crd.js";
import { isUnchanged } from "../../old-values.js";
import { childrenOf, counterparts } from "../children.js";
import { isRefusal, type Problem } from "../problem.js";
import { junctorProblems } from "./junctors.js";
import { numberViolations } from "./numbers.js";
import { standardViolations } from "./standard-keywords.js";
import { enumViolations, formatViolations, typeViolation } from "./types.js";
import type { Violation } from "./violation.js";

export interface Setting {
  readonly at: DocumentPath;
  /** The value that this one replaces. */
  readonly old?: JsonValue;
  /** The value is a default in a CRD, not a part of a resource. */
  readonly isDefault?: boolean;
}

const VALUE_CHECKS = [enumViolations, numberViolations, formatViolations, standardViolations];

function problemsIn(schema: Schema, value: JsonValue, { at, old, isDefault = false }: Setting): Problem[] {
  const asProblem = ({ member, ...violation }: Violation): Problem => ({
    kind: "schema",
    at: member === undefined ? at : [...at, member],
    ...violation,
  });
  const wrongType = typeViolation(schema, value, isDefault);
  if (wrongType) return [asProblem(wrongType)];
  // A null meets no other keyword, not even the junctors.
  if (value === null) return enumViolations(schema, value).map(asProblem);
  // Nothing is forgiven within a junctor, which has no old value.
  const problemsBy = (branch: Schema): Problem[] => problemsIn(branch, value, { at, isDefault }).filter(isRefusal);
  const oldOf = counterparts(schema, old);
  return [
    ...VALUE_CHECKS.flatMap((check) => check(schema, value, isDefault)).map(asProblem),
    ...junctorProblems(schema, { value, at, problemsBy }),
    ...childrenOf(schema, value).flatMap((child) =>
      schemaProblems(child.schema, child.value, { at: [...at, child.step], old: oldOf(child), isDefault }),
    ),
  ];
}

export function schemaProblems(schema: Schema, value: JsonValue, setting: Setting): Problem[] {
  const problems = problemsIn(schema, value, setting);
  const isForgiven = problems.length > 0 && setting.old !== undefined && isUnchanged(schema, value, setting.old);
  return isForgiven ? problems.map((problem) => ({ ...problem, ratcheted: true })) : problems;
}
