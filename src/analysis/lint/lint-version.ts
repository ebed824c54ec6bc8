import type { CrdVersion } from "../../schema/crd.js";
import { isMetaField, type SchemaCursor, visitSchema } from "../../schema/walk.js";
import type { Advice, LintNode, SchemaOrigin } from "./rule.js";
import { LINT_RULES, type LintCode } from "./table.js";

export interface LintFinding extends Advice {
  readonly code: LintCode;
  readonly cursor: SchemaCursor;
}

function lintNode(cursor: SchemaCursor, version: CrdVersion, origin: SchemaOrigin): LintNode {
  const { schema, parent, steps } = cursor;
  const name = steps[0] === "properties" ? String(steps[1]) : undefined;
  const isRequired = name !== undefined && parent?.schema.required?.includes(name) === true;
  return { cursor, schema, name, isRequired, version, origin, vocabulary: origin.vocabularyAt(cursor) };
}

/** Runs the rules on each node that the user declares, in one walk. */
export function lintVersion(version: CrdVersion, codes: readonly LintCode[], origin: SchemaOrigin): LintFinding[] {
  const findings: LintFinding[] = [];
  visitSchema(version.schema.openAPIV3Schema, (cursor) => {
    if (cursor.junctor || isMetaField(cursor)) return false;
    // The walk goes on, since a generic type of a package may hold one of the user's.
    if (!origin.isOwn(cursor)) return true;
    const node = lintNode(cursor, version, origin);
    // This runs for every rule on every node, where flatMap is slow.
    const here: LintFinding[] = [];
    for (const code of codes) {
      const advice = LINT_RULES[code].rule(node);
      if (advice) here.push({ ...advice, code, cursor });
    }
    findings.push(...here.filter(({ code }) => !here.some((other) => other.code === LINT_RULES[code].yieldsTo)));
    return true;
  });
  return findings;
}
