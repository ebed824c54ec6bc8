// Upstream: apiextensions-apiserver/pkg/apiserver/schema/cel/compilation.go compileRule
import { remembered } from "../../core/memoize.js";
import { DEFAULT_RELEASE, type Release } from "../../core/release.js";
import { CompileProblem } from "./problems.js";
import type { Expression } from "./syntax/expression.js";
import { parseExpression } from "./syntax/parse.js";
import { type Checked, checkTypes, type Dialect } from "./typing/checker.js";
import { foldConstants } from "./typing/constants.js";
import type { Declared } from "./typing/schema-types.js";
import { BOOL, optionalOf, showType, STRING, type Type } from "./typing/types.js";

export type ExpressionKey = "rule" | "messageExpression";

export type Compiled =
  | { readonly program: Checked; readonly problems?: undefined }
  | { readonly program?: undefined; readonly problems: readonly CompileProblem[] };

const RESULTS: Readonly<Record<ExpressionKey, { type: Type; fix: string }>> = {
  rule: { type: BOOL, fix: "Make it a test, such as a comparison." },
  messageExpression: { type: STRING, fix: "Wrap it in string()." },
};

export interface Environment extends Dialect {
  readonly release: Release;
  readonly variables: Readonly<Record<string, Type>>;
  /** The type that the expression must have, and what to do if it has another. */
  readonly result: { readonly type: Type; readonly fix: string };
}

/** `parse` may throw a `CompileProblem`. */
export function compileIn(environment: Environment, parse: () => Expression): Compiled {
  const { release, variables, result } = environment;
  try {
    const program = checkTypes(parse(), new Map(Object.entries(variables)), release, environment);
    if (program.unknownCalls.length > 0) return { problems: program.unknownCalls };
    foldConstants(program.tree, release);
    if (program.tree.type === result.type) return { program };
    const message = `it must give a ${showType(result.type)}, but its type is ${showType(program.tree.type)}`;
    return { problems: [new CompileProblem("rule-type", message, undefined, result.fix)] };
  } catch (error) {
    if (error instanceof CompileProblem) return { problems: [error] };
    throw error;
  }
}

/** Compiles the expressions of one schema, in which the same text may occur hundreds of times. */
export class Compiler {
  readonly #parsed = new Map<string, Expression>();

  constructor(readonly release = DEFAULT_RELEASE) {}

  compile(text: string, key: ExpressionKey, self: Declared, optionalOldSelf = false): Compiled {
    const variables = { self: self.type, oldSelf: optionalOldSelf ? optionalOf(self.type) : self.type };
    const environment = { release: this.release, variables, result: RESULTS[key] };
    return compileIn(environment, () => remembered(this.#parsed, text, () => parseExpression(text)));
  }
}
