// What the parser asks the checker about a reference.
import { remembered } from "../../../core/memoize.js";
import { instantiate, isErrorType, type TS, ts, typeParametersOf, unionOf, withBranches } from "../compiler.js";
import type { Operator, Program } from "../sources/program.js";
import { isClassBase } from "../sources/reach.js";
import { binding, NO_BINDINGS, type TypeQueries, type TypeRef, withBindingsOf, type WrittenRef } from "./shape.js";

export function partsOf(type: TS.Type): readonly TS.Type[] {
  return type.isUnion() ? type.types : [type];
}

export function operandsOf(type: TS.Type): readonly TS.Type[] {
  return type.isIntersection() ? type.types : [type];
}

/** Two unions of the same members are two objects to the checker if their aliases differ. */
export function sameParts(a: TS.Type, b: TS.Type): boolean {
  const others = new Set(partsOf(b));
  return partsOf(a).length === others.size && partsOf(a).every((part) => others.has(part));
}

export class CheckerQueries implements TypeQueries {
  private readonly types = new WeakMap<TypeRef, TS.Type>();
  private readonly probes = new Map<TS.Node, TS.Node>();

  constructor(private readonly program: Program) {}

  get checker(): TS.TypeChecker {
    return this.program.checker;
  }

  typeOf(ref: TypeRef): TS.Type {
    if ("type" in ref) return ref.type;
    const type = this.types.get(ref) ?? ref.given?.type() ?? this.instantiated(ref);
    this.types.set(ref, type);
    return type;
  }

  same(a: TS.Type, b: TS.Type): boolean {
    if (a === b || sameParts(a, b)) return true;
    if (isErrorType(a) || isErrorType(b)) return isErrorType(a) && isErrorType(b);
    const { type: node } = this.program.operator("Identical");
    const answer = this.typeOf(this.apply("Identical", { node, type: a }, { node, type: b }));
    return answer.isStringLiteral() && answer.value === "yes";
  }

  unwrapped(type: TS.Type): TS.Type {
    const mayBeWrapped = partsOf(type).some((part) =>
      operandsOf(part).some(({ flags }) => flags & ts.TypeFlags.Instantiable),
    );
    return mayBeWrapped ? instantiate(this.checker, type, [], []) : type;
  }

  defined(type: TS.Type): TS.Type {
    const parts = partsOf(type).filter(({ flags }) => !(flags & ts.TypeFlags.Undefined));
    return parts.length === partsOf(type).length ? type : unionOf(this.checker, parts);
  }

  // The result does not tell which branch was taken, since two aliases with different markers can be one type.
  outcomesOf(ref: WrittenRef, node: TS.ConditionalTypeNode): ReadonlySet<boolean> {
    const { trueType, falseType } = this.program.operator("Identical").type as TS.ConditionalTypeNode;
    const probe = remembered(this.probes, node, () => withBranches(node, trueType, falseType));
    const answers = partsOf(this.typeOf(withBindingsOf(ref, probe))).filter(
      ({ flags }) => !(flags & ts.TypeFlags.Never),
    );
    return new Set(answers.flatMap((each) => (each.isStringLiteral() ? [each.value === "yes"] : [true, false])));
  }

  both(a: TypeRef, b: TypeRef): TypeRef {
    return a === b ? a : this.apply("Both", a, b);
  }

  either(a: TypeRef, b: TypeRef): TypeRef {
    return a === b ? a : this.apply("Either", a, b);
  }

  indexed(a: TypeRef, b: TypeRef): TypeRef {
    return this.apply("Indexed", a, b);
  }

  private instantiated({ node, bindings }: WrittenRef): TS.Type {
    const { checker } = this;
    const declared = (each: TS.Node): TS.Type =>
      ts.isTypeNode(each) && !isClassBase(each) ? checker.getTypeFromTypeNode(each) : checker.getTypeAtLocation(each);
    const bound = [...bindings.values()];
    if (bound.length === 0) return this.unwrapped(declared(node));
    const parameters = bound.map(({ parameter }) => declared("name" in parameter ? parameter.name : parameter));
    return instantiate(
      checker,
      declared(node),
      parameters,
      bound.map(({ ref }) => this.typeOf(ref)),
    );
  }

  private apply(operator: Operator, ...args: readonly TypeRef[]): WrittenRef {
    const alias = this.program.operator(operator);
    return typeParametersOf(alias).reduce<WrittenRef>(
      (ref, parameter, position) => binding(ref, parameter, args[position] as TypeRef),
      { node: alias.type, bindings: NO_BINDINGS },
    );
  }
}
