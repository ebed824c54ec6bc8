// allOf, anyOf, oneOf and not. When no branch holds, the problems shown are those of the branch that was meant.
import { isJsonObject, type JsonValue, ownValue } from "../../../core/json.js";
import { type DocumentPath, showPath } from "../../../core/path.js";
import type { Schema } from "../../../schema/crd.js";
import { type Problem, shown } from "../problem.js";

/** The value that the junctors are about, and a way to judge it by one of their branches. */
export interface Subject {
  readonly value: JsonValue;
  readonly at: DocumentPath;
  readonly problemsBy: (branch: Schema) => Problem[];
}

interface Attempt {
  readonly branch: Schema;
  readonly problems: readonly Problem[];
}

const MOST_FORMS_SHOWN = 6;

const memberOf = (value: JsonValue, key: string): JsonValue | undefined =>
  isJsonObject(value) ? ownValue(value, key) : undefined;

/** The fields that a branch speaks of and the value has. */
function fieldsGiven(branch: Schema, value: JsonValue): string[] {
  const named = new Set([...(branch.required ?? []), ...Object.keys(branch.properties ?? {})]);
  const own = [...named].filter((key) => memberOf(value, key) !== undefined);
  const nested = [...(branch.allOf ?? []), ...(branch.anyOf ?? [])].flatMap((each) => fieldsGiven(each, value));
  return [...new Set([...own, ...nested])];
}

/** `anyOf: [A, {not: B}]` says "if B, then A". */
function isCondition({ branch }: Attempt): boolean {
  return branch.not !== undefined && Object.keys(branch).length === 1;
}

function conditionText(condition: Schema, value: JsonValue): string {
  const facts = fieldsGiven(condition, value).map((key) =>
    ownValue(condition.properties, key)?.enum ? `${key} is ${shown(memberOf(value, key))}` : `${key} is set`,
  );
  return facts.length > 0 ? ` when ${facts.join(" and ")}` : "";
}

function keepBest(attempts: readonly Attempt[], score: (attempt: Attempt) => number): Attempt[] {
  const best = Math.max(...attempts.map(score));
  return attempts.filter((attempt) => score(attempt) === best);
}

/** Of the right type, then with the right discriminator, then with most of the given fields, then nearest to valid. */
function likeliest(attempts: readonly Attempt[], { value, at }: Subject): readonly Attempt[] {
  const lacks = (keyword: string, depth: number) => (attempt: Attempt) =>
    Number(!attempt.problems.some((each) => each.keyword === keyword && each.at.length === at.length + depth));
  const fieldsKnown = ({ branch }: Attempt): number =>
    fieldsGiven(branch, value).filter((key) => ownValue(branch.properties, key)?.not === undefined).length;
  const scores = [
    (attempt: Attempt) => Number(!isCondition(attempt)),
    lacks("type", 0),
    lacks("enum", 1),
    fieldsKnown,
    ({ problems }: Attempt) => -problems.length,
  ];
  return scores.reduce(keepBest, attempts);
}

function noBranchProblems(keyword: string, attempts: readonly Attempt[], subject: Subject): Problem[] {
  const { value, at } = subject;
  const [meant, ...equals] = likeliest(attempts, subject);
  if (meant && equals.length === 0) {
    const condition = attempts.find((attempt) => attempt !== meant && isCondition(attempt))?.branch.not;
    const when = condition ? conditionText(condition, value) : "";
    return meant.problems.map((problem) => ({ ...problem, says: problem.says.replace(/(?=, not )|$/, () => when) }));
  }
  const clause = (problem: Problem): string => `${showPath(problem.at.slice(at.length)) || "it"} ${problem.says}`;
  const forms = [...new Set([meant, ...equals].map((attempt) => attempt?.problems.map(clause).join(" and ")))];
  const more = forms.length > MOST_FORMS_SHOWN ? ", or another form applies" : "";
  const says = `fits none of its forms: ${forms.slice(0, MOST_FORMS_SHOWN).join(", or ")}${more}`;
  return [{ kind: "schema", keyword, at, says, fix: "Make it fit one of them." }];
}

function choiceProblems(keyword: "anyOf" | "oneOf", branches: readonly Schema[], subject: Subject): Problem[] {
  const attempts = branches.map((branch) => ({ branch, problems: subject.problemsBy(branch) }));
  const holding = attempts.filter(({ problems }) => problems.length === 0);
  if (holding.length === 0) return noBranchProblems(keyword, attempts, subject);
  if (keyword === "anyOf" || holding.length === 1) return [];
  const fields = new Set(holding.flatMap(({ branch }) => fieldsGiven(branch, subject.value)));
  const cause = fields.size > 1 ? `, as it has ${[...fields].join(" and ")}` : "";
  const says = `must fit exactly one of its forms, but fits ${holding.length}${cause}`;
  return [{ kind: "schema", keyword, at: subject.at, says }];
}

function forbiddenProblem(forbidden: Schema, { value, at }: Subject): Problem {
  const problem = { kind: "schema", keyword: "not", at } as const;
  if (Object.keys(forbidden).length === 0) return { ...problem, says: "is not allowed", fix: "Remove it." };
  const when = conditionText(forbidden, value);
  return { ...problem, says: when === "" ? `must not be ${shown(value)}` : `is not allowed${when}` };
}

export function junctorProblems({ allOf = [], anyOf = [], oneOf = [], not }: Schema, subject: Subject): Problem[] {
  return [
    ...allOf.flatMap(subject.problemsBy),
    ...(anyOf.length > 0 ? choiceProblems("anyOf", anyOf, subject) : []),
    ...(oneOf.length > 0 ? choiceProblems("oneOf", oneOf, subject) : []),
    ...(not && subject.problemsBy(not).length === 0 ? [forbiddenProblem(not, subject)] : []),
  ];
}
