// Validates a value against the OpenAPI part of its schema.
import { isError } from "../../../core/finding.js";
import type { JsonValue } from "../../../core/json.js";
import type { DocumentPath } from "../../../core/path.js";
import { DEFAULT_RELEASE, type Release } from "../../../core/release.js";
import type { Schema } from "../../../schema/crd.js";
import { childValues } from "../../../schema/walk.js";
import { hasFeature } from "../../features.js";
import { isUnchanged, oldChildFinder } from "../../old-values.js";
import { ratcheted, type ValueFinding } from "../../value-finding.js";
import { junctorFindings } from "./junctors.js";
import { numberFindings, rangeFindings } from "./numbers.js";
import { standardKeywordFindings } from "./standard-keywords.js";
import { enumFindings, formatFindings, typeFinding } from "./types.js";

export interface ValueContext {
  /** The value's path, with which each finding's path starts. */
  readonly at?: DocumentPath;
  /** On an update, the value that this one replaces. */
  readonly old?: JsonValue;
  /** Whether the value is a default in a CRD, which the server validates a little differently. */
  readonly isDefault?: boolean;
  readonly release?: Release;
}

function findingsBeforeRatcheting(schema: Schema, value: JsonValue, context: ValueContext): ValueFinding[] {
  const { at = [], old, isDefault = false, release = DEFAULT_RELEASE } = context;
  const placed = (finding: ValueFinding): ValueFinding => ({ ...finding, at: [...at, ...finding.at] });
  const wrongType = typeFinding(schema, value, isDefault, release);
  if (wrongType) return [placed(wrongType)];
  // The server applies no other keyword to null, not even a junctor.
  if (value === null) return enumFindings(schema, value).map(placed);
  const own = [
    ...enumFindings(schema, value),
    ...(hasFeature(release, "numberRanges") ? rangeFindings(schema, value) : []),
    ...numberFindings(schema, value),
    ...formatFindings(schema, value, isDefault, release),
    ...standardKeywordFindings(schema, value),
  ];
  // The server does not ratchet inside a junctor, so a branch gets no old value.
  const errorsAgainst = (branch: Schema): ValueFinding[] =>
    findingsBeforeRatcheting(branch, value, { at, isDefault, release }).filter(isError);
  const oldOf = oldChildFinder(schema, old);
  return [
    ...own.map(placed),
    ...junctorFindings(schema, { value, at, errorsAgainst }),
    ...childValues(schema, value).flatMap((child) =>
      schemaFindings(child.schema, child.value, { at: [...at, child.step], old: oldOf(child), isDefault, release }),
    ),
  ];
}

export function schemaFindings(schema: Schema, value: JsonValue, context: ValueContext = {}): ValueFinding[] {
  const findings = findingsBeforeRatcheting(schema, value, context);
  return findings.length > 0 && isUnchanged(schema, value, context.old) ? findings.map(ratcheted) : findings;
}
