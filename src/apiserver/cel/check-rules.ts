import type { Finding } from "../../core/finding.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import type { Schema, ValidationRule } from "../../schema/crd.js";
import {
  documentPathOf,
  elementCursor,
  fieldCursor,
  fieldPathOf,
  rootCursor,
  type SchemaCursor,
} from "../../schema/walk.js";
import { Compiler, type ExpressionKey } from "./compile.js";
import { type Bound, checkBudget, type PricedExpression } from "./cost/budget.js";
import type { CompileProblem } from "./problems.js";
import { hasRules } from "../has-rules.js";
import { badSettings } from "./rule-settings.js";
import type { Checked } from "./typing/checker.js";
import { Declared } from "./typing/schema-types.js";

interface Site {
  readonly cursor: SchemaCursor;
  /** Below a rule, a field keeps the type that the rule sees it with. */
  readonly inherited?: Declared;
  readonly within: readonly Bound[];
  /** The outermost list around it whose items have no keys. */
  readonly unkeyedList?: SchemaCursor;
}

/** How much of an expression a message quotes. */
const EXCERPT_LENGTH = 40;

/** All that the server checks of the rules in one version's schema, which must be structural. */
export function checkRules(root: Schema): Finding[] {
  const check = new RuleCheck();
  check.visit({ cursor: rootCursor(root), within: [] });
  return [...check.findings, ...checkBudget(check.expressions)];
}

class RuleCheck {
  readonly findings: Finding[] = [];
  readonly expressions: PricedExpression[] = [];
  readonly #compiler = new Compiler();

  visit(site: Site): void {
    const { cursor } = site;
    const { schema } = cursor;
    const rules = schema["x-kubernetes-validations"] ?? [];
    let self = site.inherited;
    if (rules.length > 0) self ??= Declared.of(cursor, !cursor.parent || undefined);
    rules.forEach((rule, index) =>
      this.#checkRule(rule, [...documentPathOf(cursor), "x-kubernetes-validations", index], site, self),
    );

    for (const [name, child] of Object.entries(schema.properties ?? {})) {
      if (!hasRules(child)) continue;
      this.visit({ ...site, cursor: fieldCursor(cursor, name, child), inherited: self?.field(name) });
    }
    const element = elementCursor(cursor);
    if (element === undefined || !hasRules(element.schema)) return;
    const keyword = schema.type === "array" ? "maxItems" : "maxProperties";
    const isUnkeyed = schema.type === "array" && schema["x-kubernetes-list-type"] !== "map";
    this.visit({
      cursor: element,
      inherited: self?.element,
      within: [...site.within, { cursor, keyword, limit: schema[keyword] }],
      unkeyedList: site.unkeyedList ?? (isUnkeyed ? cursor : undefined),
    });
  }

  #checkRule(rule: ValidationRule, at: DocumentPath, site: Site, self: Declared | undefined): void {
    const path = fieldPathOf(site.cursor);
    const report = (key: keyof ValidationRule, finding: Omit<Finding, "at" | "path">): void => {
      this.findings.push({ ...finding, at: [...at, key], path });
    };
    for (const { key, ...setting } of badSettings(rule, site.cursor.schema))
      report(key, { code: "bad-rule", ...setting });
    if (self === undefined) {
      const fix = "Give it a type, or move the rule to the object around it.";
      report("rule", {
        code: "rule-type",
        message: "A rule cannot stand on a value that has no type, nor on a list or map of such.",
        fix,
      });
      return;
    }

    const compile = (key: ExpressionKey): Checked | undefined => {
      const text = rule[key];
      if (!text?.trim()) return undefined;
      const { program, problems = [] } = this.#compiler.compile(text, key, self, rule.optionalOldSelf);
      for (const problem of problems) report(key, describe(problem, key, text));
      if (program) this.expressions.push({ key, at: [...at, key], tree: program.tree, self, within: site.within });
      return program;
    };
    const program = compile("rule");
    compile("messageExpression");

    if (program?.usesOldSelf && site.unkeyedList) {
      const message = `The rule uses oldSelf, but the items of ${showPath(fieldPathOf(site.unkeyedList))} have no keys to find their old values by.`;
      report("rule", {
        code: "rule-old-self",
        message,
        related: [{ at: documentPathOf(site.unkeyedList), message: "This is the list." }],
      });
    }
    if (program && !program.usesOldSelf && rule.optionalOldSelf !== undefined) {
      const message = "optionalOldSelf is set, but the rule does not use oldSelf.";
      report("optionalOldSelf", { code: "bad-rule", message, fix: "Remove optionalOldSelf." });
    }
  }
}

function describe(
  { code, message, offset, fix }: CompileProblem,
  key: ExpressionKey,
  text: string,
): Omit<Finding, "at" | "path"> {
  const rest = text.slice(offset).trim().replace(/\s+/g, " ") || text.trim().slice(-EXCERPT_LENGTH);
  const excerpt = rest.length > EXCERPT_LENGTH ? `${rest.slice(0, EXCERPT_LENGTH)}...` : rest;
  const verdict = code === "rule-not-checked" ? "was not checked" : "does not compile";
  return { code, message: `The ${key} ${verdict}: ${message}, at \`${excerpt}\`.`, ...(fix ? { fix } : {}) };
}
