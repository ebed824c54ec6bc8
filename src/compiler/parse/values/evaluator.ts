// Reads the value of an expression from the source, which is never run. It follows constants, imports, spreads, and
// functions that have only constants and one `return`.
import { DiagnosticError } from "../../../core/diagnostic.js";
import { narrowInteger } from "../../../core/json.js";
import { LIMITS } from "../../../core/limits.js";
import { remembered } from "../../../core/memoize.js";
import { nameOf, numberOf, type TS, ts } from "../compiler.js";
import type { Names } from "../sources/reach.js";
import { isInInnerScope, isValueDeclaration } from "../sources/scope.js";
import { calculate, declaredBy, GLOBALS, isTruthy, joined, memberOf } from "./built-ins.js";
import { isChangedIn } from "./mutations.js";
import {
  callOf,
  fail,
  itemsOf,
  type Lazy,
  lazy,
  propertiesOf,
  type Property,
  scalar,
  scalarOf,
  textOf,
  Unreadable,
  type Value,
  withinLimit,
} from "./value.js";

const { SyntaxKind } = ts;

/** The parameters and constants of the functions around an expression. */
type Locals = ReadonlyMap<string, Lazy>;

/** Returns the values that come from a library, whose source is not read. */
export interface Library {
  /** For a name in a file, or for one that the file exports. */
  imported(file: TS.SourceFile, name: string, isExport: boolean): Value | undefined;
  declared(declaration: TS.Node): Value | undefined;
}

const NO_LOCALS: Locals = new Map();

const KEYWORDS = new Map([
  [SyntaxKind.TrueKeyword, scalar(true)],
  [SyntaxKind.FalseKeyword, scalar(false)],
  [SyntaxKind.NullKeyword, scalar(null)],
]);

const isConst = (variable: TS.Node): boolean => (ts.getCombinedNodeFlags(variable) & ts.NodeFlags.Const) !== 0;
const isMissing = (value: Value): boolean => value.is === "scalar" && value.value === undefined;

function unchanged<Read extends Value | undefined>(value: Read, file: TS.SourceFile, name: string): Read {
  const isChanged = (value?.is === "list" || value?.is === "object") && isChangedIn(file, name);
  return isChanged ? fail("is changed after it is made") : value;
}

export class Evaluator {
  private readonly values = new Map<TS.Node, Lazy>();
  private calls = 0;

  constructor(
    private readonly names: Names,
    /** Collects each declaration whose value is read. */
    private readonly read: Set<TS.Node>,
    private readonly library?: Library,
  ) {}

  /** What a name means at a node. Returns undefined if it is no value there. */
  named(from: TS.Node, name: string, locals = NO_LOCALS): Value | undefined {
    const local = locals.get(name);
    if (local) return local.get();
    const { scope, program } = this.names;
    const file = from.getSourceFile();
    const isInner = locals === NO_LOCALS ? isInInnerScope(from) : ts.findAncestor(from, ts.isModuleBlock);
    if (!isInner) {
      const value = this.library?.imported(file, name, false) ?? this.declared(scope.localOf(file, name).declarations);
      return unchanged(value, file, name);
    }
    const meaning = ts.SymbolFlags.Value | ts.SymbolFlags.Alias;
    return this.declared(program.behind(program.checker.resolveName(name, from, meaning, true)));
  }

  lazy(node: TS.Node, locals = NO_LOCALS): Lazy {
    return lazy(node, () => this.evaluate(node, locals));
  }

  private declared(declarations: readonly TS.Node[]): Value | undefined {
    const value = declarations.find(
      (each) => ts.isEnumMember(each) || (ts.isFunctionDeclaration(each) ? each.body : isValueDeclaration(each)),
    );
    const [first = value] = declarations;
    const ofLibrary = first && this.library?.declared(first);
    if (ofLibrary) return ofLibrary;
    if (value) {
      this.read.add(value);
      return remembered(this.values, value, () => lazy(value, () => this.ofDeclaration(value))).get();
    }
    if (declarations.some(ts.isFunctionDeclaration)) fail();
    const owners = declarations.filter((each) => ts.isSourceFile(each) || ts.isModuleDeclaration(each));
    const enums = declarations.filter(ts.isEnumDeclaration);
    if (owners.length > 0) return { is: "opaque", member: (name) => this.exported([...owners, ...enums], name) };
    const members = enums.flatMap((each) => [...each.members]);
    const entries = members.map((each) => [nameOf(each), lazy(each, () => this.declared([each]) ?? fail())] as const);
    return enums.length > 0 ? { is: "object", properties: new Map(entries), isEnum: true } : undefined;
  }

  private exported(owners: readonly TS.Node[], name: string): Value | undefined {
    const [file] = owners.filter(ts.isSourceFile);
    const ofLibrary = file && this.library?.imported(file, name, true);
    return ofLibrary ?? this.declared(owners.flatMap((owner) => this.names.scope.memberOf(owner, name).declarations));
  }

  private ofDeclaration(declaration: TS.Node): Value {
    if (ts.isEnumMember(declaration)) {
      const { initializer } = declaration;
      if (initializer && (ts.isStringLiteralLike(initializer) || ts.isNumericLiteral(initializer)))
        return this.evaluate(initializer, NO_LOCALS);
      return scalar(this.names.program.checker.getConstantValue(declaration) ?? fail());
    }
    if (ts.isExportAssignment(declaration))
      return declaredBy(this.evaluate(declaration.expression, NO_LOCALS), declaration);
    if (ts.isBindingElement(declaration)) {
      const { parent, propertyName = declaration.name, dotDotDotToken, initializer } = declaration;
      if (dotDotDotToken || initializer || !ts.isIdentifier(propertyName)) fail();
      return memberOf(this.declared([parent.parent]) ?? fail(), propertyName.text, declaration);
    }
    return ts.isVariableDeclaration(declaration) ? this.ofVariable(declaration) : this.evaluate(declaration, NO_LOCALS);
  }

  private ofVariable(variable: TS.VariableDeclaration): Value {
    if (!isConst(variable)) fail("is not a const, so its value can change");
    const { initializer, type } = variable;
    const written = initializer ?? (type && ts.isLiteralTypeNode(type) ? type.literal : undefined);
    try {
      const value = this.evaluate(written ?? fail("is declared without its value"), NO_LOCALS);
      return declaredBy(unchanged(value, variable.getSourceFile(), nameOf(variable)), variable);
    } catch (error) {
      if (error instanceof Unreadable && initializer && ts.isCallExpression(initializer))
        error.variables.push(variable);
      throw error;
    }
  }

  private evaluate(node: TS.Node, locals: Locals): Value {
    const inner = (child: TS.Node): Value => this.evaluate(child, locals);
    if (ts.isIdentifier(node)) return this.named(node, node.text, locals) ?? GLOBALS.get(node.text) ?? fail();
    if (ts.isStringLiteralLike(node)) return scalar(node.text);
    if (ts.isPropertyAccessExpression(node)) return memberOf(inner(node.expression), node.name.text, node);
    if (ts.isQualifiedName(node)) return memberOf(inner(node.left), node.right.text, node);
    if (ts.isElementAccessExpression(node))
      return memberOf(inner(node.expression), textOf(inner(node.argumentExpression)), node);
    if (ts.isCallExpression(node) || ts.isNewExpression(node))
      return callOf(inner(node.expression), this.items(node.arguments ?? [], locals), node);
    if (ts.isArrayLiteralExpression(node)) return { is: "list", items: this.items(node.elements, locals) };
    if (ts.isObjectLiteralExpression(node))
      return { is: "object", properties: new Map(node.properties.flatMap((each) => this.entries(each, locals))) };
    if (ts.isArrowFunction(node) || ts.isFunctionExpression(node) || ts.isFunctionDeclaration(node))
      return this.functionOf(node, locals);
    if (ts.isRegularExpressionLiteral(node)) {
      const end = node.text.lastIndexOf("/");
      return { is: "regexp", source: node.text.slice(1, end), flags: node.text.slice(end + 1) };
    }
    if (ts.isBigIntLiteral(node)) return scalar(narrowInteger(BigInt(node.text.slice(0, -1))));
    if (ts.isTemplateExpression(node))
      return joined([
        node.head.text,
        ...node.templateSpans.flatMap((span) => [textOf(inner(span.expression)), span.literal.text]),
      ]);
    if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === "String.raw") {
      const { template } = node;
      if (!ts.isTemplateExpression(template)) return scalar(template.rawText);
      const spans = template.templateSpans.flatMap((span) => [
        textOf(inner(span.expression)),
        span.literal.rawText ?? "",
      ]);
      return joined([template.head.rawText ?? "", ...spans]);
    }
    const isWrapper = ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node);
    if (isWrapper || ts.isSatisfiesExpression(node) || ts.isNonNullExpression(node)) return inner(node.expression);
    const number = numberOf(node);
    return number === undefined ? (KEYWORDS.get(node.kind) ?? this.operation(node, inner)) : scalar(number);
  }

  private operation(node: TS.Node, inner: (child: TS.Node) => Value): Value {
    if (ts.isConditionalExpression(node))
      return inner(isTruthy(inner(node.condition)) ? node.whenTrue : node.whenFalse);
    if (ts.isPrefixUnaryExpression(node)) {
      const operand = inner(node.operand);
      if (node.operator === SyntaxKind.ExclamationToken) return scalar(!isTruthy(operand));
      return node.operator === SyntaxKind.MinusToken ? calculate(0, node.operator, scalarOf(operand)) : fail();
    }
    if (!ts.isBinaryExpression(node)) fail();
    const [left, operator] = [inner(node.left), node.operatorToken.kind];
    if (operator !== SyntaxKind.QuestionQuestionToken)
      return calculate(scalarOf(left), operator, scalarOf(inner(node.right)));
    return left.is === "scalar" && (left.value ?? null) === null ? inner(node.right) : left;
  }

  private items(elements: readonly TS.Expression[], locals: Locals): Lazy[] {
    const items = elements.flatMap((each) =>
      ts.isSpreadElement(each) ? itemsOf(this.evaluate(each.expression, locals)) : this.lazy(each, locals),
    );
    withinLimit(items.length);
    return items;
  }

  private entries(declaration: TS.ObjectLiteralElementLike, locals: Locals): [string, Property][] {
    if (ts.isSpreadAssignment(declaration)) return [...propertiesOf(this.evaluate(declaration.expression, locals))];
    const { name } = declaration;
    const key = ts.isComputedPropertyName(name) ? textOf(this.evaluate(name.expression, locals)) : nameOf(declaration);
    if (ts.isGetAccessor(declaration))
      return [[key, { ...lazy(name, () => this.result(declaration, [], locals)), declaration }]];
    const written = ts.isPropertyAssignment(declaration) ? declaration.initializer : declaration;
    return [[key, { ...this.lazy(ts.isShorthandPropertyAssignment(written) ? name : written, locals), declaration }]];
  }

  /** A call without arguments is cached, so that a schema that contains itself can be recognized by identity. */
  private functionOf(node: TS.FunctionLikeDeclaration, locals: Locals): Value {
    const plain = lazy(node, () => this.result(node, [], locals));
    return { is: "opaque", call: (args) => (args.length === 0 ? plain.get() : this.result(node, args, locals)) };
  }

  private result(
    { body, parameters, ...node }: TS.FunctionLikeDeclaration,
    args: readonly Lazy[],
    outer: Locals,
  ): Value {
    if (++this.calls > LIMITS.helperCalls)
      throw new DiagnosticError("limit-exceeded", {
        message: `The constants and schemas take more than ${LIMITS.helperCalls} calls of their functions to read.`,
        fix: "Look for a function that calls itself.",
      });
    if (!body || node.asteriskToken || node.modifiers?.some(({ kind }) => kind === SyntaxKind.AsyncKeyword)) fail();
    const locals = new Map(outer);
    const bind = ({ name, initializer }: TS.ParameterDeclaration | TS.BindingElement, get: () => Value): void => {
      const value = lazy(name, () => {
        const argument = get();
        return initializer && isMissing(argument) ? this.evaluate(initializer, locals) : argument;
      });
      if (ts.isIdentifier(name)) return void locals.set(name.text, value);
      for (const each of ts.isObjectBindingPattern(name) ? name.elements : fail()) {
        const key = each.propertyName ?? each.name;
        bind(each, () =>
          ts.isIdentifier(key) && !each.dotDotDotToken ? memberOf(value.get(), key.text, each) : fail(),
        );
      }
    };
    parameters.forEach((each, index) =>
      bind(each, () =>
        each.dotDotDotToken ? { is: "list", items: args.slice(index) } : (args[index]?.get() ?? scalar(undefined)),
      ),
    );
    if (!ts.isBlock(body)) return this.evaluate(body, locals);

    const last = body.statements.at(-1);
    for (const statement of body.statements.slice(0, -1)) {
      for (const each of ts.isVariableStatement(statement) ? statement.declarationList.declarations : fail()) {
        const { name, initializer } = each;
        if (!isConst(each) || !initializer || !ts.isIdentifier(name)) fail();
        locals.set(
          name.text,
          lazy(name, () => declaredBy(this.evaluate(initializer, locals), each)),
        );
      }
    }
    return this.evaluate((last && ts.isReturnStatement(last) ? last.expression : undefined) ?? fail(), locals);
  }
}
