// What the names at a place in a CEL expression can be. Only the text before that place is read, so the rest may be
// missing. The checker types each part of it.
import { functionNames, overloadsOf } from "../../../apiserver/cel/library/index.js";
import type { Overload } from "../../../apiserver/cel/library/overload.js";
import { CompileProblem } from "../../../apiserver/cel/problems.js";
import { MACRO_NAMES } from "../../../apiserver/cel/syntax/macros.js";
import { parseExpression } from "../../../apiserver/cel/syntax/parse.js";
import { Bindings } from "../../../apiserver/cel/typing/bindings.js";
import { checkTypes, loopVariableTypes } from "../../../apiserver/cel/typing/checker.js";
import { Declared } from "../../../apiserver/cel/typing/schema-types.js";
import {
  DYN,
  isOptional,
  type ObjectShape,
  optionalOf,
  paramOf,
  type Type,
} from "../../../apiserver/cel/typing/types.js";
import type { Release } from "../../../core/release.js";
import type { Site } from "./sites.js";

const TOKEN = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|\w+|\.\?|\S/g;
const NAME = /^[a-zA-Z_]\w*$/;
const MACROS = [...MACRO_NAMES, "sortBy"];

/** The outermost level of an expression, or one bracket in it that is still open. */
interface Level {
  readonly variables: Map<string, Type>;
  /** The tokens so far of an operand such as `self.ports[0].name`. */
  operand: string[];
  /** For a macro's call, while it may still name variables: what it is called on, and those names. */
  macro?: { readonly range: Type; readonly names: string[] };
}

export function selfAt({ cursor }: Site, release: Release): Declared | undefined {
  return Declared.of(cursor, release, !cursor.parent || undefined);
}

export class RuleScope {
  readonly variables: ReadonlyMap<string, Type>;
  /** The text before the dot, if the place follows one. */
  readonly receiver: string | undefined;
  readonly isInString: boolean;

  /** `before` ends where the name at the place starts. */
  constructor(
    before: string,
    self: Type,
    optionalOldSelf: boolean,
    private readonly release: Release,
  ) {
    const tokens = before.match(TOKEN) ?? [];
    const oldSelf = optionalOldSelf ? optionalOf(self) : self;
    const outer: Level[] = [];
    let level: Level = { variables: new Map(Object.entries({ self, oldSelf })), operand: [] };
    for (const token of tokens) {
      for (const { operand } of outer) operand.push(token);
      if ("([{".includes(token)) {
        const macro = token === "(" ? this.macroCalledBy(level) : undefined;
        level.operand.push(token);
        outer.push(level);
        level = { variables: new Map(level.variables), operand: [], macro };
      } else if (")]}".includes(token)) level = outer.pop() ?? level;
      else if (token === ",") this.endArgument(level);
      else if (token.startsWith(".") || level.operand.at(-1)?.startsWith(".")) level.operand.push(token);
      else level.operand = /^[\w"']/.test(token) && token !== "in" ? [token] : [];
    }
    this.variables = level.variables;
    this.receiver = level.operand.at(-1)?.startsWith(".") ? level.operand.slice(0, -1).join(" ") : undefined;
    this.isInString = tokens.some((token) => token === '"' || token === "'");
  }

  get receiverType(): Type | undefined {
    return this.receiver === undefined ? undefined : this.typeOf(this.receiver, this.variables);
  }

  /** The object whose fields can stand at the place. */
  get owner(): ObjectShape | undefined {
    const type = this.receiverType;
    return (type && isOptional(type) ? paramOf(type) : type)?.object;
  }

  /** The signatures that a call at the place can have, by the name to write there. */
  functions(): Map<string, Overload[]> {
    const { receiver, receiverType, release } = this;
    const namespace = receiver === undefined ? "" : `${receiver}.`;
    const entries = functionNames(release).map((name): [string, Overload[]] => {
      const overloads = overloadsOf(name, release);
      const isOnReceiver = ({ isMethod, params }: Overload): boolean =>
        isMethod && receiverType !== undefined && new Bindings().unify([receiverType], params.slice(0, 1));
      return name.startsWith(namespace)
        ? [name.slice(namespace.length), overloads.filter(({ isMethod }) => !isMethod)]
        : [name, overloads.filter(isOnReceiver)];
    });
    return new Map(entries.filter(([, overloads]) => overloads.length > 0));
  }

  /** The macros that can stand at the place, each with its variables. */
  macros(): Map<string, string> {
    const { receiver, variables } = this;
    if (receiver === undefined) return new Map([["has", "field"]]);
    const entries = MACROS.flatMap((name) =>
      ["x", "key, value"]
        .filter((names) => this.typeOf(`${receiver}.${name}(${names}, dyn(true))`, variables))
        .slice(0, 1)
        .map((names) => [name, `${names}, ...`] as const),
    );
    return new Map(entries);
  }

  private typeOf(text: string, variables: ReadonlyMap<string, Type>): Type | undefined {
    try {
      // The tokens are joined by spaces, which must not split an operator or a number.
      const written = text.replace(/(?<=[=!<>]) (?==)|(?<=&) (?=&)|(?<=\|) (?=\|)| ?(\.\??) ?|(?<=\[) (?=\?)/g, "$1");
      const { tree, unknownCalls } = checkTypes(parseExpression(written), variables, this.release);
      return unknownCalls.length === 0 ? tree.type : undefined;
    } catch (error) {
      if (error instanceof CompileProblem) return undefined;
      throw error;
    }
  }

  private macroCalledBy({ operand, variables }: Level): Level["macro"] {
    if (operand.at(-2) !== "." || !MACROS.includes(operand.at(-1) ?? "")) return undefined;
    return { range: this.typeOf(operand.slice(0, -2).join(" "), variables) ?? DYN, names: [] };
  }

  private endArgument(level: Level): void {
    const { macro, operand, variables } = level;
    const [name = ""] = operand;
    level.operand = [];
    if (!macro || operand.length !== 1 || !NAME.test(name) || macro.names.length === 2) return void delete level.macro;
    macro.names.push(name);
    const types = loopVariableTypes(macro.range, macro.names.length) ?? macro.range.params;
    macro.names.forEach((each, index) => variables.set(each, types[index] ?? DYN));
  }
}
