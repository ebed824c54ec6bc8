// Upstream: apiextensions-apiserver/pkg/apiserver/schema/cel/compilation.go compileRule
import { DEFAULT_RELEASE } from "../../core/release.js";
import { CompileProblem } from "./problems.js";
import type { Expression } from "./syntax/expression.js";
import { parseExpression } from "./syntax/parse.js";
import { type Checked, checkTypes } from "./typing/checker.js";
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

/** Compiles the expressions of one schema, in which the same text may occur hundreds of times. */
export class Compiler {
  readonly #parsed = new Map<string, Expression>();

  constructor(readonly release = DEFAULT_RELEASE) {}

  compile(text: string, key: ExpressionKey, self: Declared, optionalOldSelf = false): Compiled {
    const oldSelf = optionalOldSelf ? optionalOf(self.type) : self.type;
    try {
      const parsed = this.#parsed.get(text) ?? parseExpression(text);
      this.#parsed.set(text, parsed);
      const program = checkTypes(parsed, new Map(Object.entries({ self: self.type, oldSelf })), this.release);
      if (program.unknownCalls.length > 0) return { problems: program.unknownCalls };
      foldConstants(program.tree, this.release);
      const { type, fix } = RESULTS[key];
      if (program.tree.type === type) return { program };
      const message = `it must give a ${showType(type)}, but its type is ${showType(program.tree.type)}`;
      return { problems: [new CompileProblem("rule-type", message, undefined, fix)] };
    } catch (error) {
      if (error instanceof CompileProblem) return { problems: [error] };
      throw error;
    }
  }
}
