// Decides whether a type is built on Resource. Most types are decided from syntax, without starting the checker.
import {
  basesOf,
  hasModifier,
  isTypeDeclaration,
  type TS,
  ts,
  typeArgumentsOf,
  typeParametersOf,
  withoutParentheses,
} from "../compiler.js";
import type { ShapeContext, TypeShape } from "../shapes/shape.js";
import { referencedName } from "../sources/scope.js";
import { isPackageFile } from "../sources/source-set.js";
import { isMeantAsKind, isResource, shapesWithResource } from "./computed-kinds.js";

function referencesIn(written: TS.TypeNode): TS.Node[] {
  const type = withoutParentheses(written);
  if (ts.isIntersectionTypeNode(type)) return type.types.flatMap(referencesIn);
  const name = referencedName(type);
  const [argument] = typeArgumentsOf(type);
  if (argument && name?.getText() === "Readonly") return referencesIn(argument);
  return name ? [type] : [];
}

/** The references to the types that a declaration is built on. */
export function parentsOf(declaration: TS.Node): TS.Node[] {
  return (ts.isTypeAliasDeclaration(declaration) ? [declaration.type] : basesOf(declaration)).flatMap(referencesIn);
}

export class Ancestry {
  private readonly answers = new Map<TS.Node, boolean>();

  constructor(private readonly context: ShapeContext) {}

  derivesFromResource(declarations: readonly TS.Node[]): boolean {
    return declarations.some((declaration) => {
      const known = this.answers.get(declaration);
      if (known !== undefined) return known;
      // Ends a cycle of bases, which is reported where it is used.
      this.answers.set(declaration, false);
      const derives =
        isResource(declaration) ||
        parentsOf(declaration).some((parent) => this.leadsToResource(parent)) ||
        this.isComputedKind(declaration);
      this.answers.set(declaration, derives);
      return derives;
    });
  }

  /** As in `Omit<Machine, "spec">`, which may be the start of a new kind or only a part of an old one. */
  isUtilityOverKind(reference: TS.Node): boolean {
    return this.operandsOf(reference).some((operand) => this.leadsToResource(operand));
  }

  /** The shapes of a type that gets Resource's members by computation. Those of Omit and the like are never kinds. */
  computedShapesOf(declaration: TS.Node): TypeShape[] {
    if (!ts.isTypeAliasDeclaration(declaration) && !ts.isInterfaceDeclaration(declaration)) return [];
    if (declaration.typeParameters || isPackageFile(declaration.getSourceFile().fileName)) return [];
    if (parentsOf(declaration).some((parent) => this.isUtilityOverKind(parent))) return [];
    const parts = this.context.scope.lookUp(declaration.name).declarations;
    return shapesWithResource(this.context, parts.includes(declaration) ? parts : [declaration]);
  }

  /** The other kind that a type is computed from, if there is one. */
  kindBehind(declaration: TS.Node, { markerSources }: TypeShape): TS.Node | undefined {
    const isKind = (each: TS.Node): boolean =>
      isTypeDeclaration(each) &&
      typeParametersOf(each).length === 0 &&
      hasModifier(each, ts.ModifierFlags.Export) &&
      this.derivesFromResource([each]);
    return markerSources
      .map((markerSource) => markerSource.declaration)
      .findLast((each) => each !== declaration && isKind(each));
  }

  declarationsOf(reference: TS.Node): readonly TS.Node[] {
    const name = referencedName(reference);
    return name ? this.context.scope.lookUp(name).declarations : [];
  }

  private isComputedKind(declaration: TS.Node): boolean {
    const [shape, ...others] = this.computedShapesOf(declaration);
    return (
      !!shape &&
      others.length === 0 &&
      !this.kindBehind(declaration, shape) &&
      isMeantAsKind(this.context.scope, declaration, shape)
    );
  }

  operandsOf(reference: TS.Node): TS.Node[] {
    const isUtility = /^(?:Omit|Pick|Partial|Required)$/.test(referencedName(reference)?.getText() ?? "");
    return isUtility ? typeArgumentsOf(reference).slice(0, 1).flatMap(referencesIn) : [];
  }

  private leadsToResource(reference: TS.Node): boolean {
    const declarations = this.declarationsOf(reference);
    if (declarations.length === 0)
      return this.operandsOf(reference).some((operand) => this.declarationsOf(operand).some(isResource));
    if (this.derivesFromResource(declarations)) return true;
    // As in `type WithStatus<T> = T & { status: Status }`.
    const builtOn = declarations.filter(isTypeDeclaration).flatMap((declaration) => {
      const parents = parentsOf(declaration).map((parent) => parent.getText());
      return typeArgumentsOf(reference).filter((_, index) =>
        parents.includes(typeParametersOf(declaration)[index]?.name.text ?? ""),
      );
    });
    return builtOn.flatMap(referencesIn).some((argument) => this.leadsToResource(argument));
  }
}
