// An old object as the rules of one side read it: what is absent, required, defaulted or new.
import { applyDefaults } from "../../../../apiserver/admission/apply-defaults.js";
import { toValue } from "../../../../apiserver/cel/evaluation/data.js";
import { Optional, type Value } from "../../../../apiserver/cel/evaluation/values.js";
import { CostExceeded, EvaluationError, Undecided } from "../../../../apiserver/cel/problems.js";
import { unescapeName } from "../../../../apiserver/cel/typing/field-names.js";
import { declaredField } from "../../../placed-schema.js";
import { alwaysHas, isDefaulted } from "../node.js";
import { type AbstractValue, FAILED, FALSE, strictly, TRUE } from "./abstract-value.js";
import type { Assumptions } from "./assumptions.js";
import type { Part, Side } from "./parts.js";
import type { Term } from "./term-table.js";

export type AccessMode = "plain" | "optional" | "test";

export class OldData {
  constructor(
    readonly assumed: Assumptions,
    readonly side: Side,
    /** False while an expression is evaluated only for its term, on elements that need not exist. */
    readonly isReal = true,
  ) {}

  /** Evaluates with the real evaluator. If that cannot predict the server's result, the value is unknown. */
  computed(term: Term, compute: () => Value): AbstractValue {
    try {
      return this.assumed.terms.constant(compute(), term);
    } catch (error) {
      if (error instanceof EvaluationError) return FAILED;
      if (error instanceof Undecided || error instanceof CostExceeded) return this.assumed.unlessFailing({ term });
      throw error;
    }
  }

  optional(content: AbstractValue | undefined): AbstractValue {
    const term = this.assumed.terms.of("optional", ...(content ? [content.term] : []));
    if (!content) return { term, value: new Optional(), isTyped: true };
    return strictly(term, [content], () => ({ term, content, isTyped: true }));
  }

  /** Reads a part that is present and not null. CEL cannot read all the bytes and times that a schema accepts. */
  read(part: Part, isSure = true): AbstractValue {
    const [term, view] = [part.termOn(this.side), part.viewOn(this.side)];
    if (isSure && this.isReal) this.assumed.reached.add(part);
    if (view === undefined) return this.assumed.unlessFailing({ term });
    const value = { term, part, isTyped: true };
    return view === "byte" || view === "date-time" ? this.assumed.unlessFailing(value) : value;
  }

  /** An item of a list or a value of a map, where null is a value. */
  element(part: Part, isSure = true): AbstractValue {
    return part.old.schema.nullable
      ? this.assumed.unlessFailing({ term: part.termOn(this.side) })
      : this.read(part, isSure);
  }

  /** Turns a boolean or an enum into a constant, case by case. */
  asConstant(operand: AbstractValue): AbstractValue {
    const { part, term } = operand;
    const schema = part?.schemas[this.side]?.schema;
    if (!part || !schema || operand.awaits || schema.type === "object" || schema.type === "array") return operand;
    const { json, awaits } = this.assumed.choose(part);
    if (json !== undefined) return this.computed(term, () => toValue(json, schema));
    return awaits ? { term, awaits } : operand;
  }

  /** `owner.key` or `owner[key]`. Returns undefined unless the owner is a part of the object and the key is known. */
  access(owner: AbstractValue, key: AbstractValue, mode: AccessMode): AbstractValue | undefined {
    const { part } = owner;
    const view = part?.viewOn(this.side);
    const { value } = key;
    if (key.keyIn?.map === owner.term) return this.#found(owner, TRUE, key.keyIn.entry, mode);
    if (part && view === "array" && typeof value === "bigint" && value >= 0n && value < 2n ** 31n) {
      const has = this.assumed.hasSize(part, Number(value) + 1);
      return this.#found(owner, has, this.element(part.element(key.term), !owner.awaits && has === TRUE), mode);
    }
    if (!part || typeof value !== "string" || (view !== "object" && view !== "map")) return undefined;

    const name = view === "map" ? value : unescapeName(value);
    const field = part.field(name);
    const has = this.#has(part, name, field);
    const filled = has === TRUE ? undefined : this.#newDefault(part, name);
    if (filled && (has !== FALSE || owner.awaits)) {
      const term = this.assumed.terms.of("defaulted", owner.term, name, mode);
      return { term, awaits: owner.awaits ?? has.awaits };
    }
    if (filled) return this.#found(owner, TRUE, filled, mode);
    if (!field) return this.#found(owner, FALSE, { term: this.assumed.terms.of("absent", part.path, name) }, mode);
    const isSure = !owner.awaits && has === TRUE;
    return this.#found(owner, has, view === "map" ? this.element(field, isSure) : this.read(field, isSure), mode);
  }

  /** To a rule, a field that is null is absent. */
  #has(owner: Part, name: string, field: Part | undefined): AbstractValue {
    if (!field) return FALSE;
    if (alwaysHas(owner.old, name) && !field.old.schema.nullable) return TRUE;
    return this.assumed.ask(this.assumed.terms.of("is set", field.path));
  }

  /** The default that the new schema fills in for a field that had none. */
  #newDefault({ schemas, old, path }: Part, name: string): AbstractValue | undefined {
    const { after } = schemas;
    const schema = after && declaredField(after, name)?.schema;
    if (this.side === "before" || !after || !schema || !isDefaulted(after, name) || isDefaulted(old, name))
      return undefined;
    const term = this.assumed.terms.of("default", path, name);
    // The field may have been null rather than absent, and a null is not defaulted.
    if (schema.nullable && declaredField(old, name)) return this.assumed.unlessFailing({ term });
    return this.computed(term, () => toValue(applyDefaults(schema, schema.default ?? null), schema));
  }

  /** `found` is the value if `has` is true. Even `has()` fails on a value that cannot be read. */
  #found(owner: AbstractValue, has: AbstractValue, found: AbstractValue, mode: AccessMode): AbstractValue {
    const awaits = owner.awaits ?? has.awaits;
    if (mode === "plain") {
      if (has === FALSE || found.fails) return FAILED;
      return awaits ? { term: found.term, part: found.part, awaits } : found;
    }
    const term = this.assumed.terms.of(mode, owner.term, found.term, has.term);
    if (awaits) return { term, awaits };
    if (has === FALSE) return mode === "test" ? FALSE : this.optional(undefined);
    return mode === "test" ? strictly(term, [found], () => TRUE) : this.optional(found);
  }
}
