// The values of the constants that tags name. They are read from the source, which is never run.
import { isJsonList, isJsonObject, type JsonValue, narrowInteger, ownValue } from "../../../core/json.js";
import { LIMITS } from "../../../core/limits.js";
import type { Constant, FindConstant } from "../../markers/constants.js";
import { nameOf, numberOf, type TS, ts } from "../compiler.js";
import type { Program } from "../sources/program.js";
import { isInInnerScope, type Scope } from "../sources/scope.js";

const { SyntaxKind } = ts;

/** Its message finishes a sentence that starts with the constant's name. */
class Unreadable extends Error {}

const COMPUTED = "is computed, and code is never run";

const KEYWORDS = new Map<TS.SyntaxKind, JsonValue>([
  [SyntaxKind.TrueKeyword, true],
  [SyntaxKind.FalseKeyword, false],
  [SyntaxKind.NullKeyword, null],
]);

const ARITHMETIC = new Map<TS.SyntaxKind, (a: number, b: number) => number>([
  [SyntaxKind.PlusToken, (a, b) => a + b],
  [SyntaxKind.MinusToken, (a, b) => a - b],
  [SyntaxKind.AsteriskToken, (a, b) => a * b],
  [SyntaxKind.SlashToken, (a, b) => a / b],
  [SyntaxKind.AsteriskAsteriskToken, (a, b) => a ** b],
  [SyntaxKind.LessThanLessThanToken, (a, b) => a << b],
]);

function fail(problem: string): never {
  throw new Unreadable(problem);
}

function textOf(value: JsonValue): string {
  return typeof value === "object" && value !== null ? fail(COMPUTED) : String(value);
}

function calculate(left: JsonValue, operator: TS.SyntaxKind, right: JsonValue): JsonValue {
  if (operator === SyntaxKind.PlusToken && (typeof left === "string" || typeof right === "string"))
    return textOf(left) + textOf(right);
  const result =
    typeof left === "number" && typeof right === "number" ? ARITHMETIC.get(operator)?.(left, right) : undefined;
  if (result === undefined) fail(COMPUTED);
  return Math.abs(result) <= Number.MAX_SAFE_INTEGER
    ? result
    : fail("comes to a number that a double cannot hold exactly");
}

const withoutBigints = (_key: string, value: unknown): unknown => (typeof value === "bigint" ? String(value) : value);

function propertyOf(owner: JsonValue, name: string): JsonValue {
  if (isJsonList(owner) && name === "length") return owner.length;
  const value = isJsonObject(owner) ? ownValue(owner, name) : undefined;
  return value === undefined ? fail(`has no value, as there is no property ${name}`) : value;
}

/** RE2 takes its flags in the pattern. `d`, `g` and `u` do not change what it would match. */
function patternOf(literal: string): string {
  const end = literal.lastIndexOf("/");
  const flags = literal.slice(end + 1).replace(/[dgu]/g, "");
  if (/[^ims]/.test(flags)) fail("has a flag that a schema's pattern cannot have");
  return (flags && `(?${flags})`) + literal.slice(1, end);
}

function dottedName(node: TS.Node): string[] | undefined {
  if (ts.isIdentifier(node)) return [node.text];
  if (!ts.isPropertyAccessExpression(node)) return undefined;
  const owner = dottedName(node.expression);
  return owner && [...owner, node.name.text];
}

export class Constants {
  /** `undefined` marks one that is being read. */
  private readonly values = new Map<TS.Node, JsonValue | undefined>();

  constructor(
    private readonly scope: Scope,
    private readonly program: Program,
  ) {}

  /** The constants whose values have been read. */
  declarations(): TS.Node[] {
    return [...this.values.keys()];
  }

  /** Finds constants as a comment on `node` would see them. */
  seenFrom(node: TS.Node): FindConstant {
    return (name): Constant | undefined => {
      try {
        const value = this.named(node, name.split("."));
        return value === undefined ? undefined : { value };
      } catch (error) {
        if (error instanceof Unreadable) return { problem: error.message };
        throw error;
      }
    };
  }

  private named(from: TS.Node, [first = "", ...rest]: readonly string[]): JsonValue | undefined {
    let declarations = this.visible(from, first);
    for (const [index, name] of rest.entries()) {
      const variable = declarations.find(ts.isVariableDeclaration);
      if (variable) return rest.slice(index).reduce(propertyOf, this.declared(variable));
      declarations = declarations.flatMap((owner) => this.scope.memberOf(owner, name).declarations);
    }
    const declaration = declarations.find((each) => ts.isVariableDeclaration(each) || ts.isEnumMember(each));
    return declaration && this.declared(declaration);
  }

  private visible(from: TS.Node, name: string): readonly TS.Node[] {
    if (!isInInnerScope(from)) return this.scope.localOf(from.getSourceFile(), name).declarations;
    const meaning = ts.SymbolFlags.Value | ts.SymbolFlags.Alias;
    return this.program.behind(this.program.checker.resolveName(name, from, meaning, true));
  }

  private declared(declaration: TS.VariableDeclaration | TS.EnumMember): JsonValue {
    const known = this.values.get(declaration);
    if (known !== undefined) return known;
    if (this.values.has(declaration)) fail("is defined in terms of itself");
    this.values.set(declaration, undefined);
    try {
      const value = ts.isEnumMember(declaration) ? this.ofMember(declaration) : this.ofVariable(declaration);
      this.values.set(declaration, value);
      return value;
    } catch (error) {
      this.values.delete(declaration);
      throw error;
    }
  }

  private ofMember(member: TS.EnumMember): JsonValue {
    const { initializer } = member;
    if (initializer && (ts.isStringLiteralLike(initializer) || ts.isNumericLiteral(initializer)))
      return this.read(initializer);
    return this.program.checker.getConstantValue(member) ?? fail(COMPUTED);
  }

  private ofVariable(variable: TS.VariableDeclaration): JsonValue {
    if (!(ts.getCombinedNodeFlags(variable) & ts.NodeFlags.Const)) fail("is not a const, so its value can change");
    const { initializer, type } = variable;
    const written = initializer ?? (type && ts.isLiteralTypeNode(type) ? type.literal : undefined);
    return written ? this.read(written) : fail("is declared without its value");
  }

  private read(node: TS.Node): JsonValue {
    const value = this.evaluate(node);
    // A few lines of constants that each use the last twice would otherwise fill the memory.
    const isLarge =
      typeof value !== "number" && JSON.stringify(value, withoutBigints).length > LIMITS.constantCharacters;
    return isLarge ? fail(`is longer than the limit of ${LIMITS.constantCharacters} characters`) : value;
  }

  private evaluate(node: TS.Node): JsonValue {
    if (ts.isStringLiteralLike(node)) return node.text;
    if (ts.isRegularExpressionLiteral(node)) return patternOf(node.text);
    if (ts.isBigIntLiteral(node)) return narrowInteger(BigInt(node.text.slice(0, -1)));
    const literal = numberOf(node) ?? KEYWORDS.get(node.kind);
    if (literal !== undefined) return literal === Infinity || literal === -Infinity ? fail("is infinite") : literal;
    if (ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node))
      return this.evaluate(node.expression);
    if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.MinusToken)
      return calculate(0, node.operator, this.evaluate(node.operand));
    if (ts.isBinaryExpression(node))
      return calculate(this.read(node.left), node.operatorToken.kind, this.read(node.right));
    if (ts.isTemplateExpression(node))
      return (
        node.head.text +
        node.templateSpans.map((span) => textOf(this.read(span.expression)) + span.literal.text).join("")
      );
    if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap((each) => this.itemsOf(each));
    if (ts.isObjectLiteralExpression(node))
      return Object.fromEntries(node.properties.flatMap((each) => this.entriesOf(each)));
    const isFrozen = ts.isCallExpression(node) && dottedName(node.expression)?.join(".") === "Object.freeze";
    if (isFrozen && node.arguments[0]) return this.evaluate(node.arguments[0]);
    const name = dottedName(node);
    const value = name && this.named(node, name);
    return value === undefined ? fail(COMPUTED) : value;
  }

  private itemsOf(element: TS.Expression): readonly JsonValue[] {
    if (!ts.isSpreadElement(element)) return [this.evaluate(element)];
    const spread = this.evaluate(element.expression);
    return isJsonList(spread) ? spread : fail(COMPUTED);
  }

  private entriesOf(property: TS.ObjectLiteralElementLike): [string, JsonValue | undefined][] {
    if (ts.isSpreadAssignment(property)) {
      const spread = this.evaluate(property.expression);
      return isJsonObject(spread) ? Object.entries(spread) : fail(COMPUTED);
    }
    const { name } = property;
    const key = ts.isComputedPropertyName(name) ? textOf(this.read(name.expression)) : nameOf(property);
    if (ts.isPropertyAssignment(property)) return [[key, this.evaluate(property.initializer)]];
    return ts.isShorthandPropertyAssignment(property) ? [[key, this.evaluate(name)]] : fail(COMPUTED);
  }
}
