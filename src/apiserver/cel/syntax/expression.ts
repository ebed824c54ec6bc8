// Upstream: cel-go/common/ast/expr.go Expr
import type { Value } from "../evaluation/values.js";

/** An expression with its macros expanded to loops. The server checks types and estimates costs on this form. */
export type Tree<Notes> = Notes & { readonly offset: number } & (
    | { readonly kind: "literal"; readonly value: Value }
    | {
        readonly kind: "name";
        readonly name: string;
        /** It is written with a leading dot. */
        readonly isRooted?: boolean;
      }
    | {
        readonly kind: "select";
        readonly operand: Tree<Notes>;
        readonly field: string;
        /** The field is written in backticks. */
        readonly isQuoted?: boolean;
        /** `a.b`, `a.?b` or `has(a.b)`. */
        readonly mode: "plain" | "optional" | "test";
      }
    | {
        readonly kind: "call";
        /** A function, or an operator as in `_+_`. */
        readonly name: string;
        /** The first argument is written before the name. */
        readonly isMethod: boolean;
        readonly args: readonly Tree<Notes>[];
      }
    | { readonly kind: "list"; readonly items: readonly Item<Notes>[] }
    | { readonly kind: "map"; readonly entries: readonly (Item<Notes> & { readonly key: Tree<Notes> })[] }
    | {
        readonly kind: "loop";
        readonly range: Tree<Notes>;
        /** One variable is a list's item or a map's key. Two are an index or key, and its value. */
        readonly variables: readonly string[];
        readonly initial: Tree<Notes>;
        readonly condition: Tree<Notes>;
        readonly step: Tree<Notes>;
        readonly result: Tree<Notes>;
      }
    | { readonly kind: "let"; readonly name: string; readonly value: Tree<Notes>; readonly body: Tree<Notes> }
  );

export interface Item<Notes> {
  readonly value: Tree<Notes>;
  /** Written with `?`: the value is an optional, and is left out when empty. */
  readonly optional: boolean;
}

export type Expression = Tree<unknown>;

export type OfKind<Node, Kind extends Expression["kind"]> = Extract<Node, { readonly kind: Kind }>;

/** The variable that holds a loop's result so far. No rule can write this name. */
export const ACCUMULATOR = "@result";

export function childrenOf<Notes>(node: Tree<Notes>): readonly Tree<Notes>[] {
  switch (node.kind) {
    case "literal":
    case "name":
      return [];
    case "select":
      return [node.operand];
    case "call":
      return node.args;
    case "list":
      return node.items.map(({ value }) => value);
    case "map":
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case "loop":
      return [node.range, node.initial, node.condition, node.step, node.result];
    case "let":
      return [node.value, node.body];
  }
}

/** `a.b.c` as one name, if the expression is no more than that. */
export function dottedName(node: Expression): string | undefined {
  if (node.kind === "name") return node.name;
  if (node.kind !== "select" || node.mode !== "plain") return undefined;
  const prefix = dottedName(node.operand);
  return prefix === undefined ? undefined : `${prefix}.${node.field}`;
}
