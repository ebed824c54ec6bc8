// Whether a rule of the new schema passes every value that was valid. The proof splits into cases until, in each, the
// rule is true or an old rule is not. A case that is left over, or a proof that runs too long, makes the rule unsafe.
import { Compiler } from "../../../../apiserver/cel/compile.js";
import type { Checked } from "../../../../apiserver/cel/typing/checker.js";
import { Declared } from "../../../../apiserver/cel/typing/schema-types.js";
import { remembered } from "../../../../core/memoize.js";
import { RELEASES } from "../../../../core/release.js";
import type { Schema, ValidationRule } from "../../../../schema/crd.js";
import { rootCursor } from "../../../../schema/walk.js";
import { DIFF_LIMITS } from "../../limits.js";
import type { Pair } from "../../pair-up.js";
import type { Node } from "../node.js";
import { type AbstractValue, type Question, TRUE } from "./abstract-value.js";
import { type Answer, Assumptions, Proof, ProofTooLong } from "./assumptions.js";
import { evaluateTest } from "./interpret.js";
import { OldData } from "./old-data.js";
import { rulesHeldBy } from "./old-rules.js";
import { Part, type Side } from "./parts.js";
import type { Term } from "./term-table.js";

export { ruleIdentity } from "./syntax-tree.js";

interface Rule extends Checked {
  readonly optionalOldSelf?: boolean;
}

/** An old rule, at a part of the object. */
interface Premise {
  readonly rule: Rule;
  readonly part: Part;
}

/** Compiles for the newest release, because `check` already reports functions that a cluster's release lacks. */
function compiled({ rule, optionalOldSelf }: ValidationRule, schema: Schema): Rule | undefined {
  const self = Declared.of(rootCursor(schema));
  const program = self && new Compiler(RELEASES.at(-1)).compile(rule, "rule", self, optionalOldSelf).program;
  return program && { ...program, optionalOldSelf };
}

/** Whether the goal is true wherever the premises are, going only by `&&`, `||` and equal terms. */
function follows(goal: AbstractValue, premises: readonly AbstractValue[]): boolean {
  const facts = new Set(premises);
  for (const { conjuncts = [] } of facts) for (const each of conjuncts) facts.add(each);
  const known = new Map<Term, boolean>([...facts].map(({ term }) => [term, true]));
  const holds = ({ term, conjuncts, disjuncts }: AbstractValue): boolean => {
    const result = known.get(term) ?? conjuncts?.every(holds) ?? disjuncts?.some(holds) ?? false;
    known.set(term, result);
    return result;
  };
  return holds(goal);
}

class Prover {
  readonly #proof = new Proof();
  readonly #self: Part;
  readonly #oldSelf: Part;
  readonly #premises = new Map<Part, Premise[]>();

  constructor(
    private readonly goal: Rule,
    nodes: Pair<Node>,
    private readonly oldRules: (node: Node) => readonly Rule[],
  ) {
    const { terms } = this.#proof;
    this.#self = new Part(terms, terms.of("self"), nodes);
    this.#oldSelf = new Part(terms, terms.of("oldSelf"), nodes);
  }

  /** `only` limits the old rules that are used. Without it, each is tried alone before their cases are multiplied. */
  holds(answers: readonly Answer[], only?: readonly Premise[]): boolean {
    if (answers.length > DIFF_LIMITS.ruleQuestions) return false;
    const assumed = new Assumptions(this.#proof, answers);
    if (this.#run(this.goal, this.#self, assumed, "after") === TRUE) return true;
    const premises = [...assumed.reached]
      .flatMap((part) => this.#premisesAt(part))
      .filter((each) => only?.includes(each) ?? true);
    const results = premises.map(({ rule, part }) => this.#run(rule, part, assumed, "before"));
    if (results.some((result) => result !== TRUE && !result.awaits)) return true;
    // The old rules may have added witnesses.
    const goal = this.#run(this.goal, this.#self, assumed, "after");
    if (goal === TRUE || follows(goal, results)) return true;

    const split = (question: Question | undefined, used = only): boolean =>
      question !== undefined && [false, true].every((isYes) => this.holds([...answers, { ...question, isYes }], used));
    if (goal.awaits) return split(goal.awaits);
    const open = premises.filter((_, index) => results[index]?.awaits);
    if (!only && open.length > 1 && open.some((premise) => this.holds(answers, [premise]))) return true;
    return split(results.find(({ awaits }) => awaits)?.awaits, only ?? open);
  }

  /**
   * An old rule that reads `oldSelf` is used only on the new rule's own node, the one place whose old value is known.
   */
  #premisesAt(part: Part): Premise[] {
    return remembered(this.#premises, part, () =>
      this.oldRules(part.old)
        .filter(({ usesOldSelf }) => part === this.#self || !usesOldSelf)
        .map((rule) => ({ rule, part })),
    );
  }

  #run({ tree, usesOldSelf, optionalOldSelf }: Rule, part: Part, assumed: Assumptions, side: Side): AbstractValue {
    const data = new OldData(assumed, side);
    const variables = new Map([["self", data.read(part)]]);
    if (usesOldSelf) {
      const { value: isUpdate, awaits } = assumed.ask(assumed.terms.of("is an update"));
      if (awaits) return { term: assumed.terms.of("transition", side), awaits };
      if (!isUpdate && !optionalOldSelf) return TRUE;
      const old = isUpdate ? data.read(this.#oldSelf) : undefined;
      variables.set("oldSelf", old && !optionalOldSelf ? old : data.optional(old));
    }
    return evaluateTest(tree, { data, variables, ranges: [] });
  }
}

/** Returns a test of whether a rule of the new schema is safe. A rule that does not compile is not safe. */
export function safetyTest(nodes: Pair<Node>): (rule: ValidationRule) => boolean {
  const known = new Map<Schema, Rule[]>();
  const oldRules = (node: Node): Rule[] =>
    remembered(known, node.schema, () => rulesHeldBy(node).flatMap((rule) => compiled(rule, node.schema) ?? []));
  return (written) => {
    const goal = compiled(written, nodes.after.schema);
    try {
      return goal !== undefined && new Prover(goal, nodes, oldRules).holds([]);
    } catch (error) {
      if (error instanceof ProofTooLong) return false;
      throw error;
    }
  };
}
