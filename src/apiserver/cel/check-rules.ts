// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceDefinitionOpenAPISchema
//
// The checks that the server makes on the CEL rules of a CRD when it is created.
import { collectFindings, type Finding, reporterAt } from "../../core/finding.js";
import { showPath } from "../../core/path.js";
import { DEFAULT_RELEASE, type Release } from "../../core/release.js";
import type { Schema, ValidationRule } from "../../schema/crd.js";
import { LIST_TYPE, VALIDATIONS } from "../../schema/keywords.js";
import { ancestorsOf, documentPathOf, fieldPathOf, type SchemaCursor, visitSchema } from "../../schema/walk.js";
import { hasRules } from "../has-rules.js";
import { Compiler, type ExpressionKey } from "./compile.js";
import { checkBudget, type PricedExpression } from "./cost/budget.js";
import { checkRuleSettings } from "./rule-settings.js";
import type { Checked } from "./typing/checker.js";
import { Declared } from "./typing/schema-types.js";
import { findUnguardedReads } from "./unguarded-reads.js";

/**
 * Checks all the rules in one version's schema, which must be structural. With `advise`, it also warns of rules that
 * the server accepts but that fail on valid resources.
 */
export function checkRules(root: Schema, { advise = false, release = DEFAULT_RELEASE } = {}): Finding[] {
  const check = new RuleCheck(release);
  visitSchema(root, (cursor) => {
    if (cursor.junctor || !hasRules(cursor.schema)) return false;
    check.checkNode(cursor);
    return true;
  });
  return [
    ...check.findings,
    ...checkBudget(check.expressions),
    ...(advise ? findUnguardedReads(check.expressions) : []),
  ];
}

/** The outermost list around a node whose items have no keys, and so no old values. */
function unkeyedListAround(cursor: SchemaCursor): SchemaCursor | undefined {
  return ancestorsOf(cursor).find(({ steps, parent }) => steps[0] === "items" && parent?.schema[LIST_TYPE] !== "map")
    ?.parent;
}

class RuleCheck {
  readonly findings: Finding[] = [];
  readonly expressions: PricedExpression[] = [];
  readonly #compiler: Compiler;
  readonly #types = new Map<SchemaCursor | undefined, Declared | undefined>();

  constructor(private readonly release: Release) {
    this.#compiler = new Compiler(release);
  }

  /** A node's parent must be checked before it. */
  checkNode(cursor: SchemaCursor): void {
    const rules = cursor.schema[VALIDATIONS] ?? [];
    let self = this.#inheritedType(cursor);
    if (rules.length > 0) self ??= Declared.of(cursor, this.release, !cursor.parent || undefined);
    this.#types.set(cursor, self);
    rules.forEach((rule, index) => this.#checkRule(rule, index, cursor, self));
  }

  /** Below a rule, a field keeps the type that the rule sees it with. */
  #inheritedType({ parent, steps: [keyword, name] }: SchemaCursor): Declared | undefined {
    const outer = this.#types.get(parent);
    return keyword === "properties" ? outer?.field(String(name)) : outer?.element;
  }

  #checkRule(rule: ValidationRule, index: number, cursor: SchemaCursor, self: Declared | undefined): void {
    const at = [...documentPathOf(cursor), VALIDATIONS, index];
    const path = fieldPathOf(cursor);
    const report = reporterAt(collectFindings(this.findings), at, path);
    checkRuleSettings(rule, cursor.schema, report);
    if (self === undefined) {
      report("rule-type", {
        at: ["rule"],
        message: "A rule cannot be on a value that has no type, or on a list or map of such values.",
        fix: "Give it a type, or move the rule to the object around it.",
      });
      return;
    }

    const compile = (key: ExpressionKey): Checked | undefined => {
      const text = rule[key];
      if (!text?.trim()) return undefined;
      const { program, problems = [] } = this.#compiler.compile(text, key, self, rule.optionalOldSelf);
      for (const problem of problems)
        report(problem.code, {
          at: [key],
          message: problem.describe(key, text),
          fix: problem.fix,
          suggestion: problem.suggestionIn(text),
        });
      if (program)
        this.expressions.push({ key, at: [...at, key], tree: program.tree, self, cursor, release: this.release });
      return program;
    };
    const program = compile("rule");
    compile("messageExpression");

    const list = program?.usesOldSelf && unkeyedListAround(cursor);
    if (list) {
      this.findings.push({
        code: "rule-old-self",
        at: [...at, "rule"],
        path,
        message: `The rule uses oldSelf, but the items of ${showPath(fieldPathOf(list))} have no keys to find their old values by.`,
        related: [{ at: documentPathOf(list), message: "This is the list." }],
      });
    }
    if (program && !program.usesOldSelf && rule.optionalOldSelf !== undefined) {
      const message = "optionalOldSelf is set, but the rule does not use oldSelf.";
      report("bad-rule", { at: ["optionalOldSelf"], message, fix: "Remove optionalOldSelf." });
    }
  }
}
