// The parts of an old object, each with what the old schema says of it and how each schema shows it to a rule.
import { fieldOf, itemsOf, otherFields, type PlacedSchema } from "../../../placed-schema.js";
import type { Pair } from "../../pair-up.js";
import { isSeenOtherwise, type View, viewOf } from "../cel-view.js";
import { typesOf } from "../constraint.js";
import { type Node, nodeOf } from "../node.js";
import type { Term, TermTable } from "./term-table.js";

export type Side = keyof Pair<unknown>;

export class Part {
  readonly old: Node;
  readonly #children = new Map<Term, Part | undefined>();
  #isSeenOtherwise: boolean | undefined;

  constructor(
    private readonly terms: TermTable,
    /** Identifies the part's place in the object. */
    readonly path: Term,
    readonly schemas: { readonly before: PlacedSchema; readonly after?: PlacedSchema },
  ) {
    this.old = nodeOf(schemas.before);
  }

  /** The term of its value, which the two sides share unless their rules see it differently. */
  termOn(side: Side): Term {
    const { before, after } = this.schemas;
    this.#isSeenOtherwise ??= after !== undefined && isSeenOtherwise(before, after);
    return side === "after" && this.#isSeenOtherwise ? this.terms.of("retyped", this.path) : this.path;
  }

  /** Returns undefined if an old value may not be of the type that this side declares. */
  viewOn(side: Side): View | undefined {
    const schema = this.schemas[side]?.schema ?? {};
    const [view, old] = [viewOf(schema), viewOf(this.old.schema)];
    const fits = typesOf(this.old.schema).every((type) => typesOf(schema).includes(type));
    return fits && (view === "map") === (old === "map") ? view : undefined;
  }

  /** Returns undefined for a field that the old schema prunes. */
  field(name: string): Part | undefined {
    return this.#child(this.terms.of("field", this.path, name), (parent) => fieldOf(parent, name));
  }

  /** The list item or map value that the term `which` identifies. */
  element(which: Term): Part {
    const schemaOf = this.old.schema.type === "array" ? itemsOf : otherFields;
    return this.#child(this.terms.of("element", this.path, which), schemaOf) as Part;
  }

  #child(path: Term, schemaOf: (parent: PlacedSchema) => PlacedSchema | undefined): Part | undefined {
    if (!this.#children.has(path)) {
      const [before, after] = [this.schemas.before, this.schemas.after].map((each) => each && schemaOf(each));
      this.#children.set(path, before && new Part(this.terms, path, { before, after }));
    }
    return this.#children.get(path);
  }
}
