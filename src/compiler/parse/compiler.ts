// The compiler that ts-morph bundles, and the few of its internals that we use. ts-morph is pinned to one version
// because of those internals, and because another compiler could change the output.
import type { ts as TS } from "ts-morph";
import { COMPILER_MODULE, requireNow, SYNTAX_MODULE } from "../../core/installation.js";
import { narrowInteger } from "../../core/json.js";
import type { SYNTAX_EXPORTS } from "./syntax-exports.js";

export type { TS };

type SyntaxExport = (typeof SYNTAX_EXPORTS)[number] | Extract<keyof typeof TS, `is${string}`>;

/** The parser-only part of the compiler, which is enough for types that can be read from their syntax. */
export const ts = requireNow(SYNTAX_MODULE) as Pick<typeof TS, SyntaxExport>;

/** Loads the whole compiler, which can reuse the files that `ts` has parsed. */
export function createProgram(roots: string[], options: TS.CompilerOptions, host: TS.CompilerHost): TS.Program {
  return (requireNow(COMPILER_MODULE) as typeof TS).createProgram(roots, options, host);
}

interface InternalChecker extends TS.TypeChecker {
  getUnionType(types: readonly TS.Type[]): TS.Type;
  createSymbol(flags: TS.SymbolFlags, name: string, checkFlags?: number): TS.Symbol & { links: object };
}

const INSTANTIATED_SYMBOL = 1;
const ARRAY_MAPPER = 1;

/** `type` with each of `parameters` replaced. The checker offers this only as the type of an instantiated symbol. */
export function instantiate(checker: TS.TypeChecker, type: TS.Type, parameters: TS.Type[], args: TS.Type[]): TS.Type {
  const internal = checker as InternalChecker;
  const target = internal.createSymbol(ts.SymbolFlags.Property, "generic");
  Object.assign(target.links, { type });
  const instance = internal.createSymbol(ts.SymbolFlags.Property, "instance", INSTANTIATED_SYMBOL);
  Object.assign(instance.links, { target, mapper: { kind: ARRAY_MAPPER, sources: parameters, targets: args } });
  return checker.getTypeOfSymbol(instance);
}

export function unionOf(checker: TS.TypeChecker, types: readonly TS.Type[]): TS.Type {
  return (checker as InternalChecker).getUnionType(types);
}

/** A copy of a conditional type with other branches. The checker caches by `id`, so the copy's is reset. */
export function withBranches(node: TS.ConditionalTypeNode, yes: TS.TypeNode, no: TS.TypeNode): TS.ConditionalTypeNode {
  return Object.assign(Object.create(node) as TS.ConditionalTypeNode, { id: 0, trueType: yes, falseType: no });
}

/** The key that a property of a mapped type was made from, before any `as` clause renamed it. */
export function mappedKeyOf(property: TS.Symbol): TS.Type | undefined {
  return (property as { links?: { keyType?: TS.Type } }).links?.keyType;
}

/** Whether this is the `any` that the checker substitutes for a type that it could not resolve. */
export function isErrorType(type: TS.Type): boolean {
  return (type.flags & ts.TypeFlags.Any) !== 0 && (type as { intrinsicName?: string }).intrinsicName !== "any";
}

/** The public API for syntax errors needs a program, which most runs never create. */
export function syntaxErrorsOf(file: TS.SourceFile): readonly TS.DiagnosticWithLocation[] {
  return (file as { parseDiagnostics?: TS.DiagnosticWithLocation[] }).parseDiagnostics ?? [];
}

export function parseSource(path: string, text: string): TS.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createSourceFile(path, text, options, true);
}

export function hasModifier(node: TS.Node, flags: TS.ModifierFlags): boolean {
  return (ts.getCombinedModifierFlags(node as TS.Declaration) & flags) !== 0;
}

export type TypeDeclaration =
  TS.InterfaceDeclaration | TS.ClassDeclaration | TS.TypeAliasDeclaration | TS.EnumDeclaration;

export function isTypeDeclaration(node: TS.Node): node is TypeDeclaration {
  return (
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isClassDeclaration(node) ||
    ts.isEnumDeclaration(node)
  );
}

export function nameOf(declaration: TS.Node): string {
  const name = ts.getNameOfDeclaration(declaration as TS.Declaration);
  return name && "text" in name ? name.text : "default";
}

/** What an interface or a class extends. */
export function basesOf(declaration: TS.Node): readonly TS.ExpressionWithTypeArguments[] {
  if (!ts.isInterfaceDeclaration(declaration) && !ts.isClassDeclaration(declaration)) return [];
  return declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types ?? [];
}

/** What a class implements. */
export function interfacesOf(declaration: TS.Node): readonly TS.ExpressionWithTypeArguments[] {
  if (!ts.isClassLike(declaration)) return [];
  return declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ImplementsKeyword)?.types ?? [];
}

export function typeParametersOf(declaration: TypeDeclaration): readonly TS.TypeParameterDeclaration[] {
  return (ts.isEnumDeclaration(declaration) ? undefined : declaration.typeParameters) ?? [];
}

export function typeArgumentsOf(reference: TS.Node): readonly TS.TypeNode[] {
  return (reference as TS.NodeWithTypeArguments).typeArguments ?? [];
}

export function withoutParentheses(node: TS.TypeNode): TS.TypeNode {
  return ts.isParenthesizedTypeNode(node) ? withoutParentheses(node.type) : node;
}

/** The value of a numeric literal, which may have a minus sign. */
export function numberOf(node: TS.Node, sign = 1): number | bigint | undefined {
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken)
    return numberOf(node.operand, -sign);
  if (!ts.isNumericLiteral(node)) return undefined;
  // `text` has been through a double, which loses the last digits of a 64-bit value.
  const digits = node.getText().replaceAll("_", "");
  return /^\d+$/.test(digits) ? narrowInteger(BigInt(sign) * BigInt(digits)) : sign * Number(node.text) + 0;
}
