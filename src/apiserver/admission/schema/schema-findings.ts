// Upstream: kube-openapi/pkg/validation/validate/schema.go SchemaValidator.Validate
// Upstream: apiextensions-apiserver/pkg/apiserver/validation/ratcheting.go ratchetingValueValidator
//
// Validates a value against the OpenAPI part of its schema.
import { isError } from "../../../core/finding.js";
import type { JsonValue } from "../../../core/json.js";
import type { DocumentPath } from "../../../core/path.js";
import { DEFAULT_RELEASE, type Release } from "../../../core/release.js";
import type { Schema } from "../../../schema/crd.js";
import { lazilyRedacted, type Redacted, redactedPart } from "../../../schema/secrets.js";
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
  /** When validating against part of a schema: the whole schema, which says which fields are passwords. */
  readonly described?: Schema;
}

interface NodeContext extends ValueContext {
  /** Whether validation starts here, as it does at a resource, or at the status for an update of that. */
  readonly isTop?: boolean;
}

/** At the top, the server ratchets neither of these by itself. */
const TYPE_FIELDS: readonly unknown[] = ["apiVersion", "kind"];

function findingsBeforeRatcheting(
  schema: Schema,
  value: JsonValue,
  shown: Redacted,
  context: NodeContext,
): ValueFinding[] {
  const { at = [], old, isDefault = false, isTop = false, release = DEFAULT_RELEASE } = context;
  const placed = (finding: ValueFinding): ValueFinding => ({ ...finding, at: [...at, ...finding.at] });
  const wrongType = typeFinding(schema, value, shown, isDefault, release);
  if (wrongType) return [placed(wrongType)];
  // The server applies no other keyword to null, not even a junctor.
  if (value === null) return enumFindings(schema, value, shown).map(placed);
  const own = [
    ...enumFindings(schema, value, shown),
    ...(hasFeature(release, "numberRanges") ? rangeFindings(schema, value, shown) : []),
    ...numberFindings(schema, value, shown, release),
    ...formatFindings(schema, value, shown, isDefault, release),
    ...standardKeywordFindings(schema, value, shown),
  ];
  // The server does not ratchet inside a junctor, so a branch gets no old value.
  const errorsAgainst = (branch: Schema): ValueFinding[] =>
    findingsBeforeRatcheting(branch, value, shown, { at, isDefault, release }).filter(isError);
  const oldOf = oldChildFinder(schema, old);
  return [
    ...own.map(placed),
    ...junctorFindings(schema, { value, shown, at, errorsAgainst }),
    ...childValues(schema, value).flatMap((child) =>
      findingsWithin(child.schema, child.value, () => redactedPart(shown(), [child.step]), {
        at: [...at, child.step],
        old: isTop && TYPE_FIELDS.includes(child.step) ? undefined : oldOf(child),
        isDefault,
        release,
      }),
    ),
  ];
}

function findingsWithin(schema: Schema, value: JsonValue, shown: Redacted, context: NodeContext): ValueFinding[] {
  const findings = findingsBeforeRatcheting(schema, value, shown, context);
  return findings.length > 0 && isUnchanged(schema, value, context.old) ? findings.map(ratcheted) : findings;
}

/** The messages quote no secret. */
export function schemaFindings(schema: Schema, value: JsonValue, context: ValueContext = {}): ValueFinding[] {
  return findingsWithin(schema, value, lazilyRedacted(value, context.described ?? schema), { ...context, isTop: true });
}
