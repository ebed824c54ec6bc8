import type { TS } from "../compiler.js";
import type { Form, Member, ShapeContext, TypeRef, TypeShape } from "./shape.js";

/** The syntax that the parts of an object or a list probably come from. The checker decides which parts exist. */
export interface SyntaxHints {
  readonly member?: (property: TS.Symbol) => Pick<Member, "type" | "declarations" | "definite" | "key"> | undefined;
  readonly values?: (key: TS.Type) => TypeRef | undefined;
  readonly keys?: TypeRef;
  readonly item?: (index: number, isRest: boolean) => TypeRef | undefined;
  /** How many positions of a list are written. */
  readonly positions?: number;
  readonly usesThis?: boolean;
  readonly errors?: readonly TypeShape[];
}

/** Builds hints from the first object among `forms`, and from the intersection of all their lists. */
export function hintsFrom(context: ShapeContext, forms: readonly Form[]): SyntaxHints {
  const object = forms.find((form) => form.is === "object");
  const lists = forms.filter((form) => form.is === "list");
  return {
    member: ({ name }) => object?.members.get(name),
    values: () => object?.values,
    keys: object?.keys,
    item(index) {
      const items = lists.flatMap(({ items }) => items[index] ?? items.at(-1) ?? []);
      return items.length > 0 ? items.reduce((a, b) => context.types.both(a, b)) : undefined;
    },
    positions: Math.max(1, ...lists.map(({ items }) => items.length)),
    usesThis: object?.usesThis,
    errors: object?.errors,
  };
}
