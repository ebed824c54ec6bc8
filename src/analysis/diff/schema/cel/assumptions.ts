// One case of a proof: the answers that it assumes, and what follows from them and from the old schema.
import type { JsonValue } from "../../../../core/json.js";
import type { Schema } from "../../../../schema/crd.js";
import { DIFF_LIMITS } from "../../limits.js";
import { type Constraint, constraintsOf } from "../constraint.js";
import { someValueExists } from "../possible-values.js";
import { type AbstractValue, FAILED, FALSE, type Question, Terms, TRUE } from "./abstract-value.js";
import type { Part } from "./parts.js";
import type { Term } from "./term-table.js";

export interface Answer extends Question {
  readonly isYes: boolean;
}

export class ProofTooLong extends Error {}

/** What all the cases of one proof share. */
export class Proof {
  readonly terms = new Terms();
  /** Whether a constraint must hold or must fail, given others. Comparing patterns is too slow to repeat. */
  readonly implied = new Map<Term, boolean | undefined>();
  #steps = 0;

  step(): void {
    if (++this.#steps > DIFF_LIMITS.ruleSteps) throw new ProofTooLong();
  }
}

export class Assumptions {
  readonly terms: Terms;
  /** The parts that are known to be present, so their old rules hold. */
  readonly reached = new Set<Part>();
  /** For a list or map, the elements at which every loop over it is tried. */
  readonly witnesses = new Map<Term, Set<Term>>();

  constructor(
    readonly proof: Proof,
    private readonly answers: readonly Answer[],
  ) {
    this.terms = proof.terms;
  }

  /** The same case with one more answer. */
  with(answer: Answer): Assumptions {
    return new Assumptions(this.proof, [...this.answers, answer]);
  }

  ask(id: Term, about?: Question["about"]): AbstractValue {
    const answer = this.answers.find((each) => each.id === id);
    return answer ? (answer.isYes ? TRUE : FALSE) : { term: id, awaits: { id, about } };
  }

  /** Splits on whether evaluating `value` fails, for a value of which nothing is known. */
  unlessFailing(value: AbstractValue): AbstractValue {
    const { value: fails, awaits } = this.ask(this.terms.of("fails", value.term));
    return fails === true ? FAILED : awaits ? { term: value.term, awaits } : value;
  }

  /** Whether the part meets a schema of one keyword. */
  meets(part: Part, keyword: Schema): AbstractValue {
    const constraint = constraintsOf(keyword).at(-1) as Constraint;
    const id = this.terms.of("meets", part.path, constraint.id);
    const known = this.answers.filter(({ about }) => about?.part === part);
    const key = this.terms.of(id, ...known.flatMap((each) => [each.id, String(each.isYes)]));
    if (!this.proof.implied.has(key)) {
      const answered = (isYes: boolean): Constraint[] =>
        known.flatMap((each) => (each.about && each.isYes === isYes ? [each.about.constraint] : []));
      const [met, failed] = [[...part.old.constraints, ...answered(true)], answered(false)];
      const canFail = someValueExists(met, [...failed, constraint]);
      this.proof.implied.set(key, canFail ? someValueExists([...met, constraint], failed) && undefined : true);
    }
    const implied = this.proof.implied.get(key);
    return implied === undefined ? this.ask(id, { part, constraint }) : implied ? TRUE : FALSE;
  }

  /** Whether a text, list or map has at least this size. */
  hasSize(part: Part, least: number): AbstractValue {
    const { type } = part.old.schema;
    return this.meets(part, {
      [type === "array" ? "minItems" : type === "object" ? "minProperties" : "minLength"]: least,
    });
  }

  /** The value of a boolean or an enum, or the next question that narrows it down. */
  choose(part: Part): { readonly json?: JsonValue; readonly awaits?: Question } {
    const listed = part.old.constraints.find((each) => each.test === "enum")?.values;
    for (const json of part.old.schema.type === "boolean" ? [true, false] : (listed ?? [])) {
      const { value, awaits } = this.meets(part, { enum: [json] });
      if (value !== false) return awaits ? { awaits } : { json };
    }
    return {};
  }
}
