import { DiagnosticError } from "../../../core/diagnostic.js";
import { LIMITS } from "../../../core/limits.js";
import { instantiate, isTypeDeclaration, nameOf, type TS, ts, typeParametersOf } from "../compiler.js";
import { kubernetesShape } from "../kubernetes/shapes.js";
import type { Operator, Program } from "../sources/program.js";
import type { Scope } from "../sources/scope.js";
import { checkedShape } from "./checked.js";
import { declarationShape } from "./declarations.js";
import { definedShape } from "./mapped.js";
import { bare, binding, NO_BINDINGS, type Shape, type ShapeContext, type Site, type WrittenSite } from "./shape.js";
import { builtInShape } from "./standard-names.js";
import { writtenShape } from "./written.js";

/** Gives the shapes of one run, and remembers them. */
export class ShapeReader implements ShapeContext {
  private readonly shapes = new WeakMap<Site, Shape>();
  private readonly types = new WeakMap<Site, TS.Type>();
  /** Types without parameters. `undefined` marks one that is being read. */
  private readonly declared = new Map<TS.Node, Shape | undefined>();
  private readonly definedOperands = new WeakMap<Site, Site>();
  private steps = 0;

  constructor(
    private readonly program: Program,
    readonly scope: Scope,
  ) {}

  shapeOf(site: Site): Shape {
    const known = this.shapes.get(site);
    if (known) return known;
    const operand = this.definedOperands.get(site);
    const shape = this.step(() => {
      if (operand) return definedShape(this, operand);
      return "type" in site ? checkedShape(this, site) : writtenShape(this, site);
    });
    this.shapes.set(site, shape);
    return shape;
  }

  declaredShape(declarations: readonly TS.Node[], args: readonly Site[], reference: Site): Shape {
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

  alternativesOf(site: Site, seen = new Set<Shape["body"]>()): Site[] {
    const { body } = this.shapeOf(site);
    if (body.is !== "union") return [site];
    if (seen.has(body)) return [];
    seen.add(body);
    return this.step(() => body.members.flatMap((member) => this.alternativesOf(member, seen)));
  }

  checker(): TS.TypeChecker {
    return this.program.checker;
  }

  typeOf(site: Site): TS.Type {
    if ("type" in site) return site.type;
    const known = this.types.get(site);
    if (known) return known;
    const checker = this.checker();
    const { node, bindings } = site;
    const generic = ts.isTypeNode(node) ? checker.getTypeFromTypeNode(node) : checker.getTypeAtLocation(node);
    const bound = [...bindings.values()];
    const parameters = bound.map(({ parameter }) => checker.getTypeAtLocation(parameter.name));
    const type = instantiate(
      checker,
      generic,
      parameters,
      bound.map((each) => this.typeOf(each.site)),
    );
    this.types.set(site, type);
    return type;
  }

  both(a: Site, b: Site): Site {
    return this.operator("Both", [a, b]);
  }

  orUndefined(a: Site): Site {
    return this.operator("OrUndefined", [a]);
  }

  indexed(a: Site, b: Site): Site {
    return this.operator("Indexed", [a, b]);
  }

  defined(a: Site): Site {
    const site = this.operator("Defined", [a]);
    this.definedOperands.set(site, a);
    return site;
  }

  private operator(name: Operator, args: readonly Site[]): Site {
    const alias = this.program.operator(name);
    return typeParametersOf(alias).reduce<WrittenSite>(
      (site, parameter, position) => binding(site, parameter, args[position] as Site),
      { node: alias.type, bindings: NO_BINDINGS },
    );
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
