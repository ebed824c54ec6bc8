// Detects types such as `UnionToTuple`, whose result depends on the checker's internal order of a union: they turn the
// union into overloads and infer from the last. That order is not stable, so they are refused.
import { basesOf, isTypeDeclaration, type TS, ts, typeArgumentsOf } from "../compiler.js";
import { childrenOf, reach } from "../sources/reach.js";
import { referencedName } from "../sources/scope.js";
import { bindArguments } from "./declarations.js";
import {
  argumentOf,
  binding,
  NO_BINDINGS,
  type ShapeContext,
  type TypeShape,
  unsupported,
  withBindingsOf,
  type WrittenRef,
} from "./shape.js";
import { inferredIn } from "./trace/conditional.js";
import { operandsOf } from "./type-queries.js";

/** Inference is the one way from a union to an intersection. */
const INFERS = /\binfer\b/;

/**
 * The syntax that defines a declaration. The types of its members are left out, and are checked when they are expanded.
 */
function definitionOf(declaration: TS.Node): readonly TS.Node[] {
  const { type } = declaration as { type?: TS.TypeNode };
  return type ? [type] : basesOf(declaration);
}

/** The checker joins a constructor that takes `...args` with the others, so it is no overload. */
function isMixin({ parameters }: TS.Signature): boolean {
  const declaration = parameters[0]?.valueDeclaration;
  return declaration !== undefined && ts.isParameter(declaration) && declaration.dotDotDotToken !== undefined;
}

export class OrderDependence {
  private isPossible: boolean | undefined;
  private readonly suspects = new Map<TS.Node, boolean>();

  constructor(private readonly context: ShapeContext) {}

  errorIn(root: WrittenRef): TypeShape | undefined {
    this.isPossible ??= this.context.program.files().some(({ text }) => INFERS.test(text));
    if (!this.isPossible) return undefined;
    const entered = new Set<TS.Node>();
    const refs = new Set([root]);
    for (const ref of refs) {
      if (this.picksLastOverload(ref)) {
        const fix = "Write the result out. For a list of a union's values, derive the union from a const list instead.";
        return unsupported("it depends on the order of a union's members, which TypeScript does not define", fix, root);
      }
      for (const next of this.stepsFrom(ref, entered)) refs.add(next);
    }
    return undefined;
  }

  private picksLastOverload(ref: WrittenRef): boolean {
    const { node } = ref;
    if (!ts.isConditionalTypeNode(node) || ts.isInferTypeNode(node.extendsType)) return false;
    if (inferredIn(node.extendsType).length === 0) return false;
    const subject = withBindingsOf(ref, node.checkType);
    const overloads = this.overloadsOf(subject);
    if (overloads < 2) return false;
    // Where each overload is written as an operand of `&`, their order is the written one.
    const written = this.writtenAs(subject);
    return (
      !ts.isIntersectionTypeNode(written.node) ||
      written.node.types.some((each) => this.overloadsOf(withBindingsOf(written, each)) > 1)
    );
  }

  private overloadsOf(ref: WrittenRef): number {
    const isCallable = (type: TS.Type): boolean =>
      type.getCallSignatures().length > 0 || !type.getConstructSignatures().every(isMixin);
    return operandsOf(this.context.types.typeOf(ref)).filter(isCallable).length;
  }

  /** The syntax behind type parameters and plain aliases. */
  private writtenAs(ref: WrittenRef): WrittenRef {
    const argument = argumentOf(ref, ref.node)?.ref;
    if (argument) return "type" in argument ? ref : this.writtenAs(argument);
    const alias = this.declarationsNamedBy(ref.node).find(ts.isTypeAliasDeclaration);
    return alias && !alias.typeParameters ? this.writtenAs({ node: alias.type, bindings: NO_BINDINGS }) : ref;
  }

  /** The syntax that the checker evaluates next. Each reference is entered once. */
  private stepsFrom(ref: WrittenRef, entered: Set<TS.Node>): WrittenRef[] {
    const { node } = ref;
    const argument = argumentOf(ref, node)?.ref;
    if (argument) return "type" in argument ? [] : [argument];
    if (ts.isConditionalTypeNode(node)) return this.branches(ref, node);
    const children = childrenOf(node).map((child) => withBindingsOf(ref, child));
    if (entered.has(node)) return children;
    entered.add(node);
    const args = typeArgumentsOf(node).map((each) => withBindingsOf(ref, each));
    const inside = this.declarationsNamedBy(node)
      .filter((declaration) => this.isSuspect(declaration))
      .flatMap((declaration) => {
        const scope = isTypeDeclaration(declaration)
          ? bindArguments(declaration, args)
          : { node: declaration, bindings: NO_BINDINGS };
        return scope ? definitionOf(declaration).map((each) => withBindingsOf(scope, each)) : [];
      });
    return [...children, ...inside];
  }

  private branches(ref: WrittenRef, node: TS.ConditionalTypeNode): WrittenRef[] {
    const subject = withBindingsOf(ref, node.checkType);
    const outcomes = this.context.types.outcomesOf(ref, node);
    const named = ts.isInferTypeNode(node.extendsType) ? binding(ref, node.extendsType.typeParameter, subject) : ref;
    return [
      subject,
      withBindingsOf(ref, node.extendsType),
      ...(outcomes.has(true) ? [withBindingsOf(named, node.trueType)] : []),
      ...(outcomes.has(false) ? [withBindingsOf(ref, node.falseType)] : []),
    ];
  }

  /** The type that a reference names, the value of a `typeof`, or the field `b` of `A["b"]`. */
  private declarationsNamedBy(node: TS.Node): readonly TS.Node[] {
    const { scope, program } = this.context;
    if (ts.isTypeQueryNode(node)) return program.declarationsOf(node.exprName);
    if (ts.isIndexedAccessTypeNode(node) && ts.isLiteralTypeNode(node.indexType))
      return program.declarationsOf(node.indexType.literal);
    const name = referencedName(node);
    if (!name) return [];
    const { declarations } = scope.lookUp(name);
    return declarations.length > 0 ? declarations : program.declarationsOf(name);
  }

  /** Whether a declaration leads to both an inference and a signature. */
  private isSuspect(declaration: TS.Node): boolean {
    const known = this.suspects.get(declaration);
    if (known !== undefined) return known;
    const next = (node: TS.Node): TS.Node[] => [
      ...childrenOf(node),
      ...this.declarationsNamedBy(node).flatMap(definitionOf),
    ];
    const reached = [...reach(definitionOf(declaration), next)];
    const suspect = reached.some(ts.isInferTypeNode) && reached.some(ts.isFunctionLike);
    this.suspects.set(declaration, suspect);
    return suspect;
  }
}
