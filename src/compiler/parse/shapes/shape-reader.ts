import { DiagnosticError } from "../../../core/diagnostic.js";
import { LIMITS } from "../../../core/limits.js";
import { isTypeDeclaration, nameOf, type TS, ts, typeParametersOf } from "../compiler.js";
import { kubernetesShape } from "../kubernetes/shapes.js";
import type { Program } from "../sources/program.js";
import type { Scope } from "../sources/scope.js";
import { checkedShape } from "./checked/checked-shape.js";
import { declarationShape } from "./declarations.js";
import { OrderDependence } from "./order-dependence.js";
import { plainShape } from "./plain.js";
import { bare, NO_BINDINGS, type ShapeContext, type TypeRef, type TypeShape, type WrittenRef } from "./shape.js";
import { builtInShape } from "./standard-names.js";
import { tracedShape, untracedShape } from "./trace/trace.js";
import { CheckerQueries } from "./type-queries.js";

/** Returns the shapes of one run, and remembers them. */
export class ShapeReader implements ShapeContext {
  readonly types: CheckerQueries;
  private readonly order = new OrderDependence(this);
  private readonly shapes = new WeakMap<TypeRef, TypeShape>();
  /** Types without parameters. `undefined` marks one that is being read. */
  private readonly declared = new Map<TS.Node, TypeShape | undefined>();
  private steps = 0;
  private isTracing = false;

  constructor(
    readonly program: Program,
    readonly scope: Scope,
    /** Returns the shape of a type that is inferred from a schema library's value. */
    private readonly inferredShape: (ref: WrittenRef) => TypeShape | undefined,
  ) {
    this.types = new CheckerQueries(program);
  }

  shapeOf(ref: TypeRef): TypeShape {
    const known = this.shapes.get(ref);
    if (known) return known;
    const shape = this.step(() =>
      "type" in ref
        ? checkedShape(this, ref)
        : (ref.given?.shape() ?? this.inferredShape(ref) ?? plainShape(this, ref) ?? this.computedShape(ref)),
    );
    this.shapes.set(ref, shape);
    return shape;
  }

  declaredShape(declarations: readonly TS.Node[], args: readonly TypeRef[], reference: TypeRef): TypeShape {
    const types = declarations.filter(isTypeDeclaration);
    const [first] = types;
    if (!first) {
      const member = declarations.find(ts.isEnumMember);
      if (member) return this.shapeOf({ node: member, bindings: NO_BINDINGS });
      return bare(
        { is: "error", code: "unresolved-type", message: `${reference.node.getText()} is not a type` },
        reference,
      );
    }
    const builtIn = builtInShape(first, reference) ?? kubernetesShape(this, first, reference);
    if (builtIn) return builtIn;
    if (args.length > 0 || typeParametersOf(first).length > 0) return declarationShape(this, types, args, reference);
    if (this.declared.has(first)) {
      const message = `${nameOf(first)} is defined in terms of itself`;
      const fix = "Break the cycle of aliases or bases.";
      return this.declared.get(first) ?? bare({ is: "error", code: "recursive-type", message, fix }, reference);
    }
    this.declared.set(first, undefined);
    try {
      const shape = declarationShape(this, types, args, reference);
      this.declared.set(first, shape);
      return shape;
    } catch (error) {
      this.declared.delete(first);
      throw error;
    }
  }

  alternativesOf(ref: TypeRef, seen = new Set<TypeShape["body"]>()): TypeRef[] {
    const { body } = this.shapeOf(ref);
    if (body.is !== "union") return [ref];
    if (seen.has(body)) return [];
    seen.add(body);
    return this.step(() => body.members.flatMap((member) => this.alternativesOf(member, seen)));
  }

  private computedShape(ref: WrittenRef): TypeShape {
    if (this.isTracing) return tracedShape(this, ref);
    this.isTracing = true;
    try {
      return this.order.errorIn(ref) ?? tracedShape(this, ref);
    } catch (error) {
      // The checker follows a recursive conditional type further than the trace does.
      if (error instanceof DiagnosticError) return untracedShape(this, ref);
      throw error;
    } finally {
      this.isTracing = false;
    }
  }

  private step<Result>(work: () => Result): Result {
    if (this.steps >= LIMITS.typeSteps) {
      const message = `A type is more than ${LIMITS.typeSteps} aliases, bases and computed types away from its value.`;
      throw new DiagnosticError("limit-exceeded", {
        message,
        fix: "Look for a generic type that never stops expanding.",
      });
    }
    this.steps++;
    try {
      return work();
    } finally {
      this.steps--;
    }
  }
}
