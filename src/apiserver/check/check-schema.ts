import { collectFindings, type Finding, isError, type Reporter, reporterAt } from "../../core/finding.js";
import { isAllowable } from "../../core/verdict.js";
import type { Schema } from "../../schema/crd.js";
import { VALIDATIONS } from "../../schema/keywords.js";
import { cursorsIn, documentPathOf, fieldPathOf, type SchemaCursor } from "../../schema/walk.js";
import { boundsSurvive } from "./schema-rules/bounds.js";
import { JUNCTOR_RULES } from "./schema-rules/junctors.js";
import { KEYWORD_RULES } from "./schema-rules/keywords.js";
import { PRUNING_RULES } from "./schema-rules/pruning.js";
import { RESOURCE_RULES } from "./schema-rules/resources.js";
import { STRUCTURE_RULES } from "./schema-rules/structure.js";
import { TEXT_RULES } from "./schema-rules/text.js";
import { TOPOLOGY_RULES } from "./schema-rules/topology.js";
import type { Terms } from "./terms.js";

const EVERYWHERE = [...KEYWORD_RULES, ...TEXT_RULES, boundsSurvive];
const OUTSIDE_JUNCTORS = [...EVERYWHERE, ...STRUCTURE_RULES, ...RESOURCE_RULES, ...TOPOLOGY_RULES, ...PRUNING_RULES];
const INSIDE_JUNCTORS = [...EVERYWHERE, ...JUNCTOR_RULES];

/** The paths are worked out only for a node that has a finding. */
function flagAt(site: SchemaCursor, flag: Reporter): Reporter {
  return (code, objection) => reporterAt(flag, documentPathOf(site), fieldPathOf(site))(code, objection);
}

/**
 * The findings' paths start at `root`. CEL rules and defaults need a sound structure, and a default waits for the
 * patterns and rules beneath it to be sound. The code for those two is loaded only for a schema that has any.
 */
export async function checkSchema(root: Schema, terms: Terms): Promise<Finding[]> {
  const findings: Finding[] = [];
  const flag = collectFindings(findings);
  const blockers = (): Finding[] => findings.filter((finding) => isError(finding) && !isAllowable(finding.code));

  const sites = cursorsIn(root);
  for (const site of sites) {
    const flagHere = flagAt(site, flag);
    for (const rule of site.junctor ? INSIDE_JUNCTORS : OUTSIDE_JUNCTORS) rule(site, flagHere, terms);
  }
  if (blockers().some(({ code }) => code !== "bad-pattern")) return findings;
  if (sites.some(({ schema }) => schema[VALIDATIONS]?.length)) {
    const { checkRules } = await import("../cel/check-rules.js");
    for (const finding of checkRules(root)) findings.push(finding);
  }
  const faults = blockers();
  const hasFault = (site: SchemaCursor): boolean =>
    faults.some(({ at }) => documentPathOf(site).every((step, index) => step === at[index]));
  const defaulted = sites.filter((site) => site.schema.default !== undefined && !hasFault(site));
  if (defaulted.length > 0) {
    const { checkDefault } = await import("./defaults.js");
    for (const site of defaulted) await checkDefault(site, flagAt(site, flag));
  }
  return findings;
}
