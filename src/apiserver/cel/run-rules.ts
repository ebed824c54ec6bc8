// Upstream: apiextensions-apiserver/pkg/apiserver/schema/cel/validation.go validateExpressions, evalMessageExpression
import { isJsonList, isJsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import { DEFAULT_RELEASE, type Release } from "../../core/release.js";
import type { Schema } from "../../schema/crd.js";
import { VALIDATIONS } from "../../schema/keywords.js";
import { HIDDEN, lazilyRedacted, redact, type Redacted, redactedPart } from "../../schema/secrets.js";
import { SERVER_LIMITS } from "../limits.js";
import { isUnchanged, oldItemFinder } from "../old-values.js";
import { ratcheted, type ValueFinding } from "../value-finding.js";
import { toValue } from "./evaluation/data.js";
import { evaluate, type Scope } from "./evaluation/evaluate.js";
import { Meter } from "./evaluation/meter.js";
import { Optional, utf8, type Value } from "./evaluation/values.js";
import { caught, CostExceeded, EvaluationError, Undecided } from "./problems.js";
import { type CompiledRule, planFor, type RulePlan } from "./rule-plan.js";
import type { Checked } from "./typing/checker.js";

export interface RunOptions {
  readonly isResourceRoot: boolean;
  /** Whether a rule that fails on an unchanged value gives only a warning. */
  readonly ratchet: boolean;
  readonly release?: Release;
  /** For several calls that share one request's cost budget, which starts at 10,000,000. */
  readonly budget?: { remaining: number };
}

/** A part of the value, with its old value and the rules for it. */
interface ValueNode {
  readonly plan: RulePlan;
  readonly at: DocumentPath;
  readonly value: JsonValue | undefined;
  readonly old: JsonValue | undefined;
  readonly parent?: ValueNode;
  /** Cached, because many failed rules may have one large parent. */
  unchanged?: boolean;
}

/** Runs the rules on a value and on all within it, as the server does. `old` is the value before an update. */
export function runRules(
  schema: Schema,
  value: JsonValue,
  old: JsonValue | undefined,
  options: RunOptions,
): ValueFinding[] {
  const { isResourceRoot, release = DEFAULT_RELEASE } = options;
  const run = new RuleRun(
    options,
    options.budget ?? { remaining: SERVER_LIMITS.requestCost },
    lazilyRedacted(value, schema),
  );
  run.visit({ plan: planFor(schema, isResourceRoot, release), at: [], value, old });
  return run.findings;
}

function ruleFinding(at: DocumentPath, message: string): ValueFinding {
  return { code: "rule-violation", keyword: VALIDATIONS, at, message };
}

const nameOf = ({ written }: CompiledRule): string => written.message?.trim() || written.rule.trim();

class RuleRun {
  readonly findings: ValueFinding[] = [];
  readonly #meter: Meter;
  #isStopped = false;

  constructor(
    private readonly options: RunOptions,
    private readonly budget: { remaining: number },
    private readonly redactedRoot: Redacted,
  ) {
    this.#meter = new Meter(options.release);
  }

  visit(node: ValueNode): void {
    const { plan, at, value, old } = node;
    if (value === undefined || value === null || this.#isStopped) return;
    if (plan.rules.length > 0) this.#runAll(node, value);

    if (isJsonList(value) && plan.element && plan.schema.items) {
      const oldItem = oldItemFinder(plan.schema, old);
      for (const [index, item] of value.entries()) {
        this.visit({ plan: plan.element, at: [...at, index], value: item, old: oldItem(item), parent: node });
      }
    } else if (isJsonObject(value) && !plan.schema.items) {
      for (const [key, member] of Object.entries(value)) {
        const below = plan.element ?? plan.properties.get(key);
        const oldMember = isJsonObject(old) ? ownValue(old, key) : undefined;
        if (below) this.visit({ plan: below, at: [...at, key], value: member, old: oldMember, parent: node });
      }
    }
  }

  #runAll(node: ValueNode, value: JsonValue): void {
    const { plan, at, old = null } = node;
    let scope: Scope | undefined;
    for (const rule of plan.rules) {
      if (this.#isStopped) return;
      if (rule.test.program?.usesOldSelf && old === null && !rule.written.optionalOldSelf) continue;
      try {
        scope ??= scopeOf(plan, value, old);
        this.#runOne(rule, node, scope);
      } catch (error) {
        const name = nameOf(rule);
        if (error instanceof EvaluationError) {
          this.findings.push(
            ruleFinding(at, `${this.#cause(error, rule, node) ?? "an error"} evaluating rule: ${name}`),
          );
        } else if (error instanceof Undecided) {
          const cause = this.#cause(error, rule, node);
          const message = `a rule was not run${cause === undefined ? "" : `, because ${cause}`}: ${name}`;
          this.findings.push({ ...ruleFinding(at, message), code: "verdict-unknown" });
        } else if (error instanceof CostExceeded) {
          this.findings.push(this.#stopAt(rule, at));
        } else {
          throw error;
        }
      }
    }
  }

  /**
   * A text that an expression gave may hold any part of a secret, in any form. So it is shown only if the expression
   * gives the same text on the redacted values.
   */
  #isFreeOfSecrets(text: string, program: Checked, node: ValueNode, adapt = (scope: Scope) => scope): boolean {
    const { plan, at, value, old = null } = node;
    const copy = redactedPart(this.redactedRoot(), at);
    // A value that is secret because of its position, such as a Secret's data, is secret in the old value too.
    const isHiddenByPlace = copy === HIDDEN || (copy !== value && redact(value ?? null, plan.schema) === value);
    const oldCopy = isHiddenByPlace && old !== null ? HIDDEN : redact(old, plan.schema);
    if (copy === value && oldCopy === old) return true;
    try {
      return evaluate(program.tree, adapt(scopeOf(plan, copy, oldCopy)), new Meter(this.options.release)) === text;
    } catch (error) {
      if (error instanceof EvaluationError || error instanceof Undecided) return error.message === text;
      if (error instanceof CostExceeded) return false;
      throw error;
    }
  }

  /** Returns undefined if the error's message depends on a secret. */
  #cause({ message }: Error, { test: { program }, written }: CompiledRule, node: ValueNode): string | undefined {
    const adapt = written.optionalOldSelf ? withOptionalOldSelf : undefined;
    return !program || this.#isFreeOfSecrets(message, program, node, adapt) ? message : undefined;
  }

  /** Ends the run, and says which limit was passed. */
  #stopAt(rule: CompiledRule, at: DocumentPath): ValueFinding {
    this.#isStopped = true;
    this.budget.remaining = -1;
    const cause =
      this.#meter.cost > SERVER_LIMITS.runCost
        ? `the cost of one rule passed the server's limit of ${SERVER_LIMITS.runCost}`
        : `the cost of all the rules passed the server's budget of ${SERVER_LIMITS.requestCost}`;
    return ruleFinding(at, `${cause}, and no further rules were run, at rule: ${nameOf(rule)}`);
  }

  #runOne(rule: CompiledRule, node: ValueNode, scope: Scope): void {
    const { program, problems } = rule.test;
    if (program === undefined) throw new Undecided(problems.map(({ message }) => message).join(", and "));
    const { optionalOldSelf } = rule.written;
    if (this.#evaluate(program, optionalOldSelf ? withOptionalOldSelf(scope) : scope) === true) return;
    const isRatcheted = this.options.ratchet && !program.usesOldSelf && this.#isUnchanged(node);
    const finding = this.#failureOf(rule, node, scope);
    this.findings.push(isRatcheted ? ratcheted(finding) : finding);
  }

  /** A message that costs too much ends the run, and is ratcheted as the rule's failure would be. */
  #failureOf(rule: CompiledRule, node: ValueNode, scope: Scope): ValueFinding {
    const { message, reason, rule: text } = rule.written;
    const at = [...node.at, ...rule.fieldPath];
    try {
      const shown = this.#computedMessage(rule, node, scope) ?? (message?.trim() || `failed rule: ${text.trim()}`);
      return { ...ruleFinding(at, shown), reason };
    } catch (error) {
      if (error instanceof CostExceeded) return this.#stopAt(rule, at);
      throw error;
    }
  }

  #evaluate({ tree }: Checked, scope: Scope): Value {
    this.#meter.cost = 0;
    try {
      return evaluate(tree, scope, this.#meter);
    } finally {
      this.#charge();
    }
  }

  /** Takes the cost of the last evaluation from the budget, even if it ended in an error. */
  #charge(): void {
    this.budget.remaining -= this.#meter.cost;
    if (this.budget.remaining < 0) throw new CostExceeded();
  }

  /** Returns undefined where the server falls back on the fixed message. It never makes `oldSelf` an optional here. */
  #computedMessage({ message }: CompiledRule, node: ValueNode, scope: Scope): string | undefined {
    if (message?.program === undefined) return undefined;
    try {
      const result = this.#evaluate(message.program, scope);
      const text =
        typeof result === "string" && this.#isFreeOfSecrets(result, message.program, node) ? result.trim() : "";
      return text === "" || text.includes("\n") || utf8(text).length > SERVER_LIMITS.messageBytes ? undefined : text;
    } catch (error) {
      if (error instanceof EvaluationError || error instanceof Undecided) return undefined;
      throw error;
    }
  }

  /** A value with no old value of its own, such as an item without keys, is unchanged if its parent is. */
  #isUnchanged(node: ValueNode): boolean {
    const { plan, at, value, old, parent } = node;
    if (old === undefined) return parent !== undefined && this.#isUnchanged(parent);
    // The old object is converted to the new one's version, so these two always count as changed.
    if (at.length === 1 && (at[0] === "apiVersion" || at[0] === "kind")) return false;
    return (node.unchanged ??= isUnchanged(plan.schema, value, old));
  }
}

function scopeOf(plan: RulePlan, value: JsonValue, old: JsonValue): Scope {
  const convert = (data: JsonValue): Value | EvaluationError =>
    caught(() => toValue(data, plan.schema, plan.release, plan.self?.isResource));
  return new Map([["self", convert(value)], ...(old === null ? [] : [["oldSelf", convert(old)] as const])]);
}

function withOptionalOldSelf(scope: Scope): Scope {
  const old = scope.get("oldSelf");
  return new Map(scope).set("oldSelf", old instanceof EvaluationError ? old : new Optional(old));
}
