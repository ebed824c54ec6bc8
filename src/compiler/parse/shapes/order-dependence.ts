// A union has no order, but a type can take one from the checker: it turns the union into overloads, and infers from
// the last. `UnionToTuple` does. No order of ours could make that answer steady.
import { type TS, ts, typeArgumentsOf } from "../compiler.js";
import { childrenOf, reach } from "../sources/reach.js";
import { referencedName } from "../sources/scope.js";
import { bindArguments } from "./declarations.js";
import { argumentOf, beside, binding, type Shape, type ShapeContext, unsupported, type WrittenSite } from "./shape.js";
import { inferredIn, outcomesOf } from "./trace/conditional.js";

/** Inferring a parameter's type is the one way from a union to an intersection. */
const INFERS_PARAMETER = /[(,]\s*\w+\s*:\s*infer\b/;

export class OrderDependence {
  private isPossible: boolean | undefined;
  private readonly suspects = new Map<TS.Node, boolean>();

  constructor(private readonly context: ShapeContext) {}

  errorIn(root: WrittenSite): Shape | undefined {
    this.isPossible ??= this.context.program.files().some(({ text }) => INFERS_PARAMETER.test(text));
    if (!this.isPossible) return undefined;
    const entered = new Set<TS.Node>();
    const sites = new Set([root]);
    for (const site of sites) {
      if (this.picksLastOverload(site)) {
        const fix = "Write the result out. For a list of a union's values, derive the union from a const list instead.";
        return unsupported("it depends on the order of a union's members, which TypeScript does not define", fix, root);
      }
      for (const next of this.stepsFrom(site, entered)) sites.add(next);
    }
    return undefined;
  }

  private picksLastOverload(site: WrittenSite): boolean {
    const { node } = site;
    if (!ts.isConditionalTypeNode(node)) return false;
    const pattern = [...reach([node.extendsType], childrenOf)].find(ts.isFunctionLike);
    if (!pattern || inferredIn(pattern).length === 0) return false;
    const subject = this.context.types.typeOf(beside(site, node.checkType));
    return subject.isIntersection() && subject.types.filter((each) => each.getCallSignatures().length > 0).length > 1;
  }

  /** The syntax that the checker evaluates next. Each reference is entered once. */
  private stepsFrom(site: WrittenSite, entered: Set<TS.Node>): WrittenSite[] {
    const { node } = site;
    const argument = argumentOf(site, node)?.site;
    if (argument) return "type" in argument ? [] : [argument];
    if (ts.isConditionalTypeNode(node)) return this.branches(site, node);
    const children = childrenOf(node).map((child) => beside(site, child));
    const alias = entered.has(node) ? undefined : this.aliasNamedBy(node);
    if (!alias || !this.isSuspect(alias)) return children;
    entered.add(node);
    const args = typeArgumentsOf(node).map((each) => beside(site, each));
    const scope = bindArguments(alias, args);
    return scope ? [...children, beside(scope, alias.type)] : children;
  }

  private branches(site: WrittenSite, node: TS.ConditionalTypeNode): WrittenSite[] {
    const subject = beside(site, node.checkType);
    const outcomes = outcomesOf(this.context, site, node);
    const named = ts.isInferTypeNode(node.extendsType) ? binding(site, node.extendsType.typeParameter, subject) : site;
    return [
      subject,
      beside(site, node.extendsType),
      ...(outcomes.has(true) ? [beside(named, node.trueType)] : []),
      ...(outcomes.has(false) ? [beside(site, node.falseType)] : []),
    ];
  }

  private aliasNamedBy(node: TS.Node): TS.TypeAliasDeclaration | undefined {
    const name = referencedName(node);
    if (!name) return undefined;
    const { declarations } = this.context.scope.lookUp(name);
    return (declarations.length > 0 ? declarations : this.context.program.declarationsOf(name)).find(
      ts.isTypeAliasDeclaration,
    );
  }

  /** Whether an alias leads to any inference from a signature. */
  private isSuspect(alias: TS.TypeAliasDeclaration): boolean {
    const next = (node: TS.Node): TS.Node[] => [...childrenOf(node), ...[this.aliasNamedBy(node) ?? []].flat()];
    const suspect =
      this.suspects.get(alias) ??
      [...reach([alias], next)].some((node) => ts.isFunctionLike(node) && inferredIn(node).length > 0);
    this.suspects.set(alias, suspect);
    return suspect;
  }
}
