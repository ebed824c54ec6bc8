// Upstream: cel-go/parser/parser.go Parser.Parse
import { type ASTNode, Environment, ParseError } from "@marcbachmann/cel-js";
import { SERVER_LIMITS } from "../../limits.js";
import { fitsInt, lengthOf, Uint, utf8, type Value } from "../evaluation/values.js";
import { CompileProblem } from "../problems.js";
import { bridge, type Bridged } from "./bridge.js";
import type { Expression } from "./expression.js";
import { call, expandMacro } from "./macros.js";

const { expressionCharacters, expressionDepth } = SERVER_LIMITS;

const parser = new Environment({
  enableOptionalTypes: true,
  limits: {
    maxDepth: expressionDepth + 1,
    maxAstNodes: expressionCharacters,
    maxListElements: expressionCharacters,
    maxMapEntries: expressionCharacters,
    maxCallArguments: expressionCharacters,
  },
});

const TOO_DEEP = `it is nested more than ${expressionDepth} deep`;

/** Throws a CompileProblem for what the server would not parse. */
export function parseExpression(written: string): Expression {
  if (lengthOf(written) > expressionCharacters) {
    throw new CompileProblem("rule-syntax", `it is longer than ${expressionCharacters} characters`);
  }
  const bridged = bridge(written);
  const message = /\bgoogle\.protobuf\.\w+\s*\{/.exec(bridged.text);
  try {
    return convert(readTree(bridged.text, bridged.source), bridged, 0);
  } catch (error) {
    if (message === null || !(error instanceof CompileProblem)) throw error;
    throw new CompileProblem("rule-not-checked", "it builds a protobuf message", message.index);
  }
}

/** `source` is the text as it was written, before `bridge` respelt it. */
function readTree(text: string, source: string, offset = 0): ASTNode {
  try {
    return parser.parse(text).ast;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const start = error.range?.start ?? 0;
    throw new CompileProblem(
      "rule-syntax",
      describeParseError(error, text.slice(start)),
      offset + start,
      hintAt(source, start),
    );
  }
}

/** JavaScript's operators, and what CEL has in their place. */
const HINTS: Readonly<Record<string, string>> = {
  "!==": "CEL has no !==. Write !=.",
  "===": "CEL has no ===. Write ==.",
  "=>": "CEL has no arrow functions. Write a macro, as in self.all(item, item > 0).",
  "??": "CEL has no ??. Write self.?field.orValue(...).",
};

/** The parser stops at some character of such an operator. */
function hintAt(text: string, offset: number): string | undefined {
  const isAround = (operator: string): boolean =>
    text.slice(Math.max(0, offset - operator.length + 1), offset + operator.length).includes(operator);
  return Object.entries(HINTS).find(([operator]) => isAround(operator))?.[1];
}

function describeParseError({ code, summary }: ParseError, rest: string): string {
  if (code === "limit_exceeded") return TOO_DEEP;
  if (!["unexpected_token", "expected_token", "unexpected_character"].includes(code)) {
    return summary.charAt(0).toLowerCase() + summary.slice(1);
  }
  return rest.trim() === "" ? "it ends too soon" : "something unexpected stands";
}

function convert(node: ASTNode, bridged: Bridged, depth: number): Expression {
  const offset = node.start;
  if (depth > expressionDepth) throw new CompileProblem("rule-syntax", TOO_DEEP, offset);
  // The server does not count these operators towards the depth.
  const isFlat = node.op === "&&" || node.op === "||" || node.op === "!_" || node.op === "-_";
  const child = (inner: ASTNode): Expression => convert(inner, bridged, isFlat ? depth : depth + 1);
  const isOptional = ({ start }: ASTNode): boolean => bridged.optionals.has(start);

  switch (node.op) {
    case "value":
      return literal(literalValue(node.args, bridged.literals.get(offset), offset), offset);
    case "id": {
      const isRooted = bridged.source.slice(0, offset).trimEnd().endsWith(".");
      return { kind: "name", name: bridged.source.slice(offset, node.end), isRooted, offset };
    }
    case ".":
    case ".?": {
      const mode = node.op === "." ? "plain" : "optional";
      const isQuoted = bridged.source[node.end - 1] === "`";
      const field = isQuoted ? bridged.source.slice(node.end - node.args[1].length + 1, node.end - 1) : node.args[1];
      return { kind: "select", operand: child(node.args[0]), field, isQuoted, mode, offset: node.pos };
    }
    case "call":
      return expandMacro({ kind: "call", name: node.args[0], isMethod: false, args: node.args[1].map(child), offset });
    case "rcall": {
      const [name, receiver, rest] = node.args;
      const args = [receiver, ...rest].map(child);
      return expandMacro({
        kind: "call",
        name,
        isMethod: true,
        args,
        offset: bridged.source.indexOf(name, receiver.end),
      });
    }
    case "list":
      return {
        kind: "list",
        items: node.args.map((item) => ({ value: child(item), optional: isOptional(item) })),
        offset,
      };
    case "map": {
      const entries = node.args.map(([key, value]) => ({
        key: child(key),
        value: child(value),
        optional: isOptional(key),
      }));
      return { kind: "map", entries, offset };
    }
    case "?:":
      return call("_?_:_", offset, ...node.args.map(child));
    case "[]":
      return call("_[_]", offset, ...node.args.map(child));
    case "[?]":
      return call("_[?_]", offset, ...node.args.map(child));
    case "&&":
    case "||":
      return balance(`_${node.op}_`, termsOf(node).map(child));
    case "!_":
      return call("!_", offset, child(node.args));
    case "-_":
      return negativeLiteral(node.args, offset, bridged) ?? call("-_", offset, child(node.args));
    default: {
      const [left, right] = node.args;
      const operator = /[^\s()']+/.exec(bridged.text.slice(left.end, right.start));
      const at = left.end + (operator?.index ?? 0);
      return call(`_${bridged.source.slice(at, at + node.op.length)}_`, at, child(left), child(right));
    }
  }
}

function literal(value: Value, offset: number): Expression {
  if (typeof value === "bigint" && !fitsInt(value)) {
    throw new CompileProblem("rule-syntax", `${value} does not fit in an int`, offset);
  }
  return { kind: "literal", value, offset };
}

/** A sign right before a number is part of it. */
function negativeLiteral(operand: ASTNode, offset: number, bridged: Bridged): Expression | undefined {
  if (operand.op !== "value" || bridged.text.slice(offset, operand.start).includes("(")) return undefined;
  const value = literalValue(operand.args, bridged.literals.get(operand.start), offset);
  return typeof value === "bigint" || typeof value === "number" ? literal(-value, offset) : undefined;
}

function literalValue(parsed: unknown, hidden: string | undefined, offset: number): Value {
  if (hidden !== undefined) return hiddenLiteral(hidden, offset);
  if (typeof parsed !== "object" || parsed === null) return parsed as Value;
  return new Uint((parsed as { value: bigint }).value);
}

/** Reads a literal that `bridge` replaced with a placeholder. */
function hiddenLiteral(written: string, offset: number): Value {
  if (written.startsWith(".")) return Number(written);
  const [, bytes, , raw] = /^(b?)r("""|'''|"|')([^]*)\2$/i.exec(written) ?? [];
  if (raw !== undefined) return bytes ? utf8(raw) : raw;
  // cel-js would keep only the low byte of each character.
  const escaped = written.replace(/\P{ASCII}+/gu, (text) => encodeURIComponent(text).replaceAll("%", "\\x"));
  return readTree(escaped, escaped, offset).args as Uint8Array;
}

/** cel-js nests a chain of `&&` or `||` to the left, as deep as it is long. */
function termsOf(chain: ASTNode): ASTNode[] {
  const terms: ASTNode[] = [];
  let rest = chain;
  while ((rest.op === "&&" || rest.op === "||") && rest.op === chain.op) {
    terms.push(rest.args[1]);
    rest = rest.args[0];
  }
  return [rest, ...terms.reverse()];
}

/** The server builds a balanced tree from a chain of `&&` or `||`. */
function balance(operator: string, terms: readonly Expression[]): Expression {
  if (terms.length === 1) return terms[0] as Expression;
  const middle = Math.ceil(terms.length / 2);
  const left = balance(operator, terms.slice(0, middle));
  return call(operator, left.offset, left, balance(operator, terms.slice(middle)));
}
