// Whether a type extends or intersects Resource. By syntax alone, so that a type which is no kind costs nothing.
import {
  basesOf,
  isTypeDeclaration,
  nameOf,
  type TS,
  ts,
  typeArgumentsOf,
  typeParametersOf,
  withoutParentheses,
} from "../compiler.js";
import { referencedName, type Scope } from "../sources/scope.js";
import { isAuthorType } from "../sources/source-set.js";

const isResource = (declaration: TS.Node): boolean => isAuthorType(declaration) && nameOf(declaration) === "Resource";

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

  constructor(private readonly scope: Scope) {}

  derivesFromResource(declarations: readonly TS.Node[]): boolean {
    return declarations.some((declaration) => {
      const known = this.answers.get(declaration);
      if (known !== undefined) return known;
      // Ends a cycle of bases, which is reported where it is used.
      this.answers.set(declaration, false);
      const derives = isResource(declaration) || parentsOf(declaration).some((parent) => this.leadsToResource(parent));
      this.answers.set(declaration, derives);
      return derives;
    });
  }

  /** As in `Omit<Machine, "spec">`, which may be the start of a new kind or only a part of an old one. */
  isUtilityOverKind(reference: TS.Node): boolean {
    return this.operandsOf(reference).some((operand) => this.leadsToResource(operand));
  }

  declarationsOf(reference: TS.Node): readonly TS.Node[] {
    const name = referencedName(reference);
    return name ? this.scope.lookUp(name).declarations : [];
  }

  private operandsOf(reference: TS.Node): TS.Node[] {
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
