// Upstream: kube-openapi/pkg/validation/validate/schema_props.go schemaPropsValidator.Validate
//
// allOf, anyOf, oneOf and not. When no branch holds, the findings are those of the branch that was most likely meant.
import { isJsonObject, type JsonValue, ownValue } from "../../../core/json.js";
import { type DocumentPath, showPath } from "../../../core/path.js";
import type { Schema } from "../../../schema/crd.js";
import { type Redacted, redactedPart } from "../../../schema/secrets.js";
import { showBriefly, type ValueFinding } from "../../value-finding.js";

/** A value, its path, and a function that validates it against one branch. */
export interface JunctorInput {
  readonly value: JsonValue;
  readonly shown: Redacted;
  readonly at: DocumentPath;
  readonly errorsAgainst: (branch: Schema) => ValueFinding[];
}

interface BranchResult {
  readonly branch: Schema;
  readonly findings: readonly ValueFinding[];
}

const MOST_FORMS_SHOWN = 6;

const memberOf = (value: JsonValue, key: string): JsonValue | undefined =>
  isJsonObject(value) ? ownValue(value, key) : undefined;

/** The fields that a branch names and the value has. */
function fieldsGiven(branch: Schema, value: JsonValue): string[] {
  const named = new Set([...(branch.required ?? []), ...Object.keys(branch.properties ?? {})]);
  const own = [...named].filter((key) => memberOf(value, key) !== undefined);
  const nested = [...(branch.allOf ?? []), ...(branch.anyOf ?? [])].flatMap((each) => fieldsGiven(each, value));
  return [...new Set([...own, ...nested])];
}

/** `anyOf: [A, {not: B}]` means "if B, then A". */
function isCondition({ branch }: BranchResult): boolean {
  return branch.not !== undefined && Object.keys(branch).length === 1;
}

function conditionText(condition: Schema, { value, shown }: JunctorInput): string {
  const facts = fieldsGiven(condition, value).map((key) =>
    ownValue(condition.properties, key)?.enum
      ? `${key} is ${showBriefly(redactedPart(shown(), [key]))}`
      : `${key} is set`,
  );
  return facts.length > 0 ? ` when ${facts.join(" and ")}` : "";
}

function keepBest(results: readonly BranchResult[], score: (result: BranchResult) => number): BranchResult[] {
  const best = Math.max(...results.map(score));
  return results.filter((result) => score(result) === best);
}

/** Prefers the right type, then the right discriminator, then most of the given fields, then the fewest errors. */
function likeliestBranches(results: readonly BranchResult[], { value, at }: JunctorInput): readonly BranchResult[] {
  const lacks = (keyword: string, depth: number) => (result: BranchResult) =>
    Number(!result.findings.some((each) => each.keyword === keyword && each.at.length === at.length + depth));
  const fieldsKnown = ({ branch }: BranchResult): number =>
    fieldsGiven(branch, value).filter((key) => ownValue(branch.properties, key)?.not === undefined).length;
  const scores = [
    (result: BranchResult) => Number(!isCondition(result)),
    lacks("type", 0),
    lacks("enum", 1),
    fieldsKnown,
    ({ findings }: BranchResult) => -findings.length,
  ];
  return scores.reduce(keepBest, results);
}

function noBranchFindings(keyword: string, results: readonly BranchResult[], input: JunctorInput): ValueFinding[] {
  const { at } = input;
  const [meant, ...equals] = likeliestBranches(results, input);
  if (meant && equals.length === 0) {
    const condition = results.find((result) => result !== meant && isCondition(result))?.branch.not;
    // A second `not` makes it "unless B, then A", which the same fields decide.
    const when = condition ? conditionText(condition.not ?? condition, input) : "";
    return meant.findings.map((finding) => ({
      ...finding,
      message: finding.message.replace(/(?=, not )|$/, () => when),
    }));
  }
  const clause = (finding: ValueFinding): string =>
    `${showPath(finding.at.slice(at.length)) || "it"} ${finding.message}`;
  const forms = [...new Set([meant, ...equals].map((result) => result?.findings.map(clause).join(" and ")))];
  const more = forms.length > MOST_FORMS_SHOWN ? ", or another form applies" : "";
  const message = `fits none of its forms: ${forms.slice(0, MOST_FORMS_SHOWN).join(", or ")}${more}`;
  return [{ code: "schema-violation", keyword, at, message, fix: "Make it fit one of them." }];
}

function choiceFindings(keyword: "anyOf" | "oneOf", branches: readonly Schema[], input: JunctorInput): ValueFinding[] {
  const results = branches.map((branch) => ({ branch, findings: input.errorsAgainst(branch) }));
  const holding = results.filter(({ findings }) => findings.length === 0);
  if (holding.length === 0) return noBranchFindings(keyword, results, input);
  if (keyword === "anyOf" || holding.length === 1) return [];
  const fields = new Set(holding.flatMap(({ branch }) => fieldsGiven(branch, input.value)));
  const cause = fields.size > 1 ? `, as it has ${[...fields].join(" and ")}` : "";
  const message = `must fit exactly one of its forms, but fits ${holding.length}${cause}`;
  return [{ code: "schema-violation", keyword, at: input.at, message }];
}

function notFinding(forbidden: Schema, input: JunctorInput): ValueFinding {
  const { shown, at } = input;
  const finding = { code: "schema-violation", keyword: "not", at } as const;
  if (Object.keys(forbidden).length === 0) return { ...finding, message: "is not allowed", fix: "Remove it." };
  const when = conditionText(forbidden, input);
  return { ...finding, message: when === "" ? `must not be ${showBriefly(shown())}` : `is not allowed${when}` };
}

export function junctorFindings(
  { allOf = [], anyOf = [], oneOf = [], not }: Schema,
  input: JunctorInput,
): ValueFinding[] {
  return [
    ...allOf.flatMap(input.errorsAgainst),
    ...(anyOf.length > 0 ? choiceFindings("anyOf", anyOf, input) : []),
    ...(oneOf.length > 0 ? choiceFindings("oneOf", oneOf, input) : []),
    ...(not && input.errorsAgainst(not).length === 0 ? [notFinding(not, input)] : []),
  ];
}
