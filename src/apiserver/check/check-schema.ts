// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go validateCustomResourceDefinitionValidation
import { collectFindings, type Finding, isError, type Reporter, reporterAt } from "../../core/finding.js";
import { remembered } from "../../core/memoize.js";
import { startsWith } from "../../core/path.js";
import type { Release } from "../../core/release.js";
import { isAllowable } from "../../core/verdict.js";
import type { Schema } from "../../schema/crd.js";
import { documentPathOf, fieldPathOf, type SchemaCursor } from "../../schema/walk.js";
import type { Engine } from "../engine.js";
import { hasRules } from "../has-rules.js";
import { checkDefault } from "./defaults.js";
import { checkEachNode, type PassedSchemas } from "./each-node.js";
import { boundsKeepTheirValue } from "./schema-rules/bounds.js";
import { JUNCTOR_RULES } from "./schema-rules/junctors.js";
import { KEYWORD_RULES } from "./schema-rules/keywords.js";
import { PRUNING_RULES } from "./schema-rules/pruning.js";
import { RESOURCE_RULES } from "./schema-rules/resources.js";
import { STRUCTURE_RULES } from "./schema-rules/structure.js";
import { TEXT_RULES } from "./schema-rules/text.js";
import { TOPOLOGY_RULES } from "./schema-rules/topology.js";
import type { Vocabulary } from "./vocabulary.js";

const EVERYWHERE = [...KEYWORD_RULES, ...TEXT_RULES, boundsKeepTheirValue];
const OUTSIDE_JUNCTORS = [...EVERYWHERE, ...STRUCTURE_RULES, ...RESOURCE_RULES, ...TOPOLOGY_RULES, ...PRUNING_RULES];
const INSIDE_JUNCTORS = [...EVERYWHERE, ...JUNCTOR_RULES];

/** Caches the schemas that passed. The keys are the decoder's copies, which never change, and are held weakly. */
const PASSED = new Map<Release, Record<"rules" | "defaults", PassedSchemas>>();

/** Works out the node's paths only if it has a finding. */
function reporterFor(cursor: SchemaCursor, report: Reporter): Reporter {
  return (code, details) => reporterAt(report, documentPathOf(cursor), fieldPathOf(cursor))(code, details);
}

/**
 * The findings' paths start at `root`. CEL rules and defaults are checked only if the structure is valid, and a
 * default only if the patterns and rules beneath it are.
 */
export function checkSchema(root: Schema, vocabulary: Vocabulary, engine: Engine): Finding[] {
  const findings: Finding[] = [];
  const report = collectFindings(findings);
  const blockingErrors = (): Finding[] => findings.filter((finding) => isError(finding) && !isAllowable(finding.code));

  const passed = remembered(PASSED, engine.release, () => ({
    rules: new WeakMap<Schema, Set<string>>(),
    defaults: new WeakMap<Schema, Set<string>>(),
  }));
  checkEachNode(root, passed.rules, (cursor) => {
    const before = findings.length;
    const reportHere = reporterFor(cursor, report);
    for (const rule of cursor.junctor ? INSIDE_JUNCTORS : OUTSIDE_JUNCTORS)
      rule(cursor, reportHere, vocabulary, engine.release);
    return findings.length === before;
  });
  if (blockingErrors().some(({ code }) => code !== "bad-pattern")) return findings;
  if (hasRules(root)) {
    for (const finding of engine.checkRules(root, { advise: true, release: engine.release })) findings.push(finding);
  }
  const errors = blockingErrors();
  checkEachNode(root, passed.defaults, (cursor) => {
    if (cursor.schema.default === undefined) return true;
    if (errors.some(({ at }) => startsWith(at, documentPathOf(cursor)))) return false;
    const before = findings.length;
    checkDefault(cursor, reporterFor(cursor, report), engine);
    return findings.length === before;
  });
  return findings;
}
