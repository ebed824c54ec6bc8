// Whether a type extends or intersects Resource. By syntax alone, so that a type which is no kind costs nothing.
import { basesOf, nameOf, ts, withoutParentheses, type TS } from "../compiler.js";
import { referencedName, type Scope } from "../sources/scope.js";
import { isAuthorType } from "../sources/source-set.js";

function referencesIn(written: TS.TypeNode): TS.Node[] {
  const type = withoutParentheses(written);
  if (ts.isIntersectionTypeNode(type)) return type.types.flatMap(referencesIn);
  const name = referencedName(type);
  const [argument] = (type as TS.NodeWithTypeArguments).typeArguments ?? [];
  if (argument && name?.getText() === "Readonly") return referencesIn(argument);
  return name ? [name] : [];
}

/** The names of the types that a declaration is built on. */
export function parentNames(declaration: TS.Node): TS.Node[] {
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
      const derives =
        (isAuthorType(declaration) && nameOf(declaration) === "Resource") ||
        parentNames(declaration).some((name) => this.derivesFromResource(this.scope.lookUp(name).declarations));
      this.answers.set(declaration, derives);
      return derives;
    });
  }
}
