// Says a CEL rule in words if it states a union: if it only asks which fields are set, and what one string field is.
import { CompileProblem } from "../../../apiserver/cel/problems.js";
import { runRules } from "../../../apiserver/cel/run-rules.js";
import { childrenOf, type Expression } from "../../../apiserver/cel/syntax/expression.js";
import { parseExpression } from "../../../apiserver/cel/syntax/parse.js";
import { onOneLine } from "../../../core/excerpt.js";
import { ownValue } from "../../../core/json.js";
import { groupBy } from "../../../core/order.js";
import { celFieldName, escapeName } from "../../../schema/cel-names.js";
import type { Schema, ValidationRule } from "../../../schema/crd.js";
import { fieldNames } from "../../../schema/walk.js";
import { FIELD_GROUPS, groupedFields } from "../../typescript/models/rules.js";
import { markdownCode } from "../escape.js";
import { lineOfProse } from "../prose.js";
import { ANYTHING, COUNTS, presenceClause, type PresenceTest } from "./presence.js";
import { allFields, anyValue, sentence } from "./words.js";

/** How `generate` limits a rule to one member of a union. */
const GUARDED =
  /^(!\(self\.\w+ in \[.*?\]\)|!\(has\(self\.\w+\)(?: && has\(self\.\w+\))*\)|type\(self\) != \w+) \|\| \((.*)\)$/s;
const GROUP_MESSAGE = /^(?:exactly|at most|at least) one of the fields in \[.*\] (?:must|may) be set$/;
const COMPARISONS = ["_==_", "_!=_", "_in_"];

/** What a rule reads of its object. */
interface Reads {
  readonly tested: string[];
  readonly compared: [field: string, value: string][];
}

function parsed(rule: string): Expression | undefined {
  try {
    return parseExpression(rule);
  } catch (error) {
    if (error instanceof CompileProblem) return undefined;
    throw error;
  }
}

function stringsIn(node: Expression): string[] | undefined {
  const items = node.kind === "list" ? childrenOf(node) : [node];
  const strings = items.flatMap((item) =>
    item.kind === "literal" && typeof item.value === "string" ? [item.value] : [],
  );
  return strings.length === items.length ? strings : undefined;
}

/** Returns undefined if the rule reads anything else. */
function readsOf(rule: string, schema: Schema): Reads | undefined {
  const reads: Reads = { tested: [], compared: [] };
  const fieldAt = (node: Expression, mode: "test" | "plain"): string | undefined =>
    node.kind === "select" && node.mode === mode && node.operand.kind === "name" && node.operand.name === "self"
      ? fieldNames(schema).find((name) => celFieldName(name) === node.field || escapeName(name) === node.field)
      : undefined;
  const collect = (node: Expression): boolean => {
    const tested = fieldAt(node, "test");
    if (tested !== undefined) return reads.tested.push(tested) > 0;
    const operands = node.kind === "call" && COMPARISONS.includes(node.name) ? node.args : [];
    const [field] = operands.flatMap((operand) => fieldAt(operand, "plain") ?? []);
    const values = operands.map(stringsIn).find(Boolean);
    if (field === undefined || !values)
      return node.kind === "name" ? !/^(?:self|oldSelf)$/.test(node.name) : childrenOf<unknown>(node).every(collect);
    for (const value of values) reads.compared.push([field, value]);
    return values.length > 0;
  };
  const tree = schema.properties && parsed(rule);
  return tree && collect(tree) ? reads : undefined;
}

/** One clause for each group of the discriminator's values that the rule treats alike. */
function byValue(
  object: Schema,
  field: string,
  values: readonly string[],
  clauseAt: (value: string | undefined) => string | undefined,
): string[] | undefined {
  const { type, format, nullable, default: fallback, enum: allowed } = ownValue(object.properties, field) ?? {};
  if (type !== "string" || format !== undefined) return undefined;
  const name = markdownCode(field);
  const hasOthers = !allowed?.every((each) => values.some((value) => value === each));
  // The text is longer than any of the values, and so is none of them.
  const otherwise = hasOthers ? clauseAt(`${values.join()}.`) : ANYTHING;
  const canBeAbsent = nullable === true || (fallback === undefined && !object.required?.includes(field));
  const ifAbsent = canBeAbsent ? clauseAt(undefined) : otherwise;
  const cases = values.map((value) => ({ value, clause: clauseAt(value) }));
  if (otherwise === undefined || ifAbsent === undefined || cases.some(({ clause }) => clause === undefined))
    return undefined;
  const special = cases.filter(({ clause }) => clause !== otherwise);
  const listed = anyValue(special.map(({ value }) => value));
  const ifOther = `when ${name} is set${listed && ` and is not ${listed}`}`;
  const conditions = [
    ...[...groupBy(special, ({ clause }) => clause ?? ANYTHING)].map(([clause, alike]) => [
      `when ${name} is ${anyValue(alike.map(({ value }) => value))}`,
      clause,
    ]),
    [ifAbsent === otherwise && listed ? `unless ${name} is ${listed}` : ifOther, otherwise],
    [`when ${name} is not set`, ifAbsent === otherwise && listed ? ANYTHING : ifAbsent],
  ];
  return conditions.filter(([, clause]) => clause !== ANYTHING).map((parts) => parts.join(", "));
}

function unionClauses(rule: string, object: Schema): string[] | undefined {
  const reads = readsOf(rule, object);
  const [field, another] = new Set(reads?.compared.map(([name]) => name));
  if (!reads || another !== undefined) return undefined;
  const tested = [...new Set(reads.tested)].filter((name) => name !== field);
  // Only their presence counts, so strings stand in for the fields.
  const standIn: Schema = {
    type: "object",
    properties: Object.fromEntries(fieldNames(object).map((name) => [name, { type: "string" }])),
    "x-kubernetes-validations": [{ rule }],
  };
  const clauseAt = (value: string | undefined): string | undefined => {
    const given = field === undefined || value === undefined ? {} : { [field]: value };
    const passes: PresenceTest = (present) => {
      const sample = { ...Object.fromEntries(present.map((name) => [name, ""])), ...given };
      return runRules(standIn, sample, undefined, { isResourceRoot: false, ratchet: false }).length === 0;
    };
    return presenceClause(tested, passes);
  };
  if (field !== undefined)
    return byValue(object, field, [...new Set(reads.compared.map(([, value]) => value))], clauseAt);
  const clause = clauseAt(undefined);
  return clause ? [clause] : undefined;
}

/** The member of a union that a guard lets through to its rule. */
function memberOf(guard: string, object: Schema): string | undefined {
  if (guard === "type(self) != int") return "it is an integer";
  if (guard === "type(self) != string") return "it is a string";
  const { tested = [], compared = [] } = readsOf(guard, object) ?? {};
  if (compared[0]) return `${markdownCode(compared[0][0])} is ${anyValue(compared.map(([, value]) => value))}`;
  return tested.length > 0 ? `${allFields(tested)} ${tested.length > 1 ? "are" : "is"} set` : undefined;
}

export function ruleText(written: ValidationRule, object: Schema): string {
  // A marker's own rule needs no trying, and so may have any number of fields.
  for (const group of FIELD_GROUPS) {
    const names = groupedFields(group, written, object);
    if (names) return sentence(COUNTS[group].say(allFields(names)));
  }
  const { rule, message = "" } = written;
  const said = message && ` (${lineOfProse(message)})`;
  const clauses = unionClauses(rule, object) ?? [];
  if (clauses.length > 0) return clauses.map(sentence).join(" ") + (GROUP_MESSAGE.test(message) ? "" : said);
  const [, guard = "", inner = ""] = GUARDED.exec(rule) ?? [];
  const member = guard && parsed(inner) ? memberOf(guard, object) : undefined;
  return member === undefined
    ? `Rule: ${markdownCode(onOneLine(rule))}${said}`
    : `Rule when ${member}: ${markdownCode(onOneLine(inner))}${said}`;
}
