// Keeps the promise that no marker is lost in silence. A value whose syntax is known has had every declaration on the
// way applied or reported. For any other value, each marker within its reach that could be meant for it, and that it
// does not have, is reported here.
import type { Location } from "../../../core/location.js";
import { remembered } from "../../../core/memoize.js";
import type { FieldPath } from "../../../core/path.js";
import { isTypeDeclaration, nameOf, type TS, ts, typeArgumentsOf, typeParametersOf } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { isStringBased } from "../shapes/checked/leaves.js";
import { originsOf } from "../shapes/checked/parts.js";
import { isProperty } from "../shapes/fields.js";
import { type CheckedSite, has, NO_BINDINGS, type Shape } from "../shapes/shape.js";
import { markedToken } from "../shapes/trace/mapped.js";
import { operandsOf, partsOf } from "../shapes/type-queries.js";
import { isSchemaLibrary } from "../sources/helper-packages.js";
import { declarationsNamedBy, reach } from "../sources/reach.js";
import { referencedName } from "../sources/scope.js";
import { isPackageFile } from "../sources/source-set.js";
import { derivingPlaces, isInGeneric, syntaxOf, valueChildrenOf } from "./derivation.js";
import { constraintsAmong, reportNotCarried } from "./report.js";

export interface UntracedValue {
  readonly site: CheckedSite;
  readonly shape: Shape;
  /** The nearest field. */
  readonly at: Location;
  readonly path: FieldPath;
}

/** The whole of `(A)["b"]`, given `A`. */
function withIndexing(node: TS.Node): TS.Node {
  const { parent } = node;
  return ts.isParenthesizedTypeNode(parent) || ts.isIndexedAccessTypeNode(parent) ? withIndexing(parent) : node;
}

function jsonTypeOf(checker: TS.TypeChecker, type: TS.Type): string {
  const isOf = (flag: TS.TypeFlags): boolean => operandsOf(type).some(({ flags }) => flags & flag);
  if (isStringBased(type)) return "string";
  if (isOf(ts.TypeFlags.NumberLike)) return "number";
  if (isOf(ts.TypeFlags.BooleanLike)) return "boolean";
  if (isOf(ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return "any";
  if (isOf(ts.TypeFlags.Instantiable)) return "generic";
  return checker.isArrayLikeType(type)
    ? "list"
    : isOf(ts.TypeFlags.Object | ts.TypeFlags.NonPrimitive)
      ? "object"
      : "none";
}

const isMappedToken = (node: TS.Node): boolean =>
  !ts.isSourceFile(node) && ts.isMappedTypeNode(node.parent) && markedToken(node.parent).includes(node);

function keyTypeOf(node: TS.Node): TS.Node | undefined {
  if (ts.isIndexSignatureDeclaration(node)) return node.parameters[0]?.type;
  if (ts.isMappedTypeNode(node)) return node.typeParameter.constraint;
  return referencedName(node)?.getText() === "Record" ? typeArgumentsOf(node)[0] : undefined;
}

function isMadeBy(node: TS.Node, type: TS.Type): boolean {
  return operandsOf(type).some((part) => part.getSymbol()?.declarations?.some((each) => each === node));
}

class Audit {
  private readonly reached = new Map<TS.Node, readonly TS.Node[]>();
  private readonly marked = new Map<TS.Node, readonly TS.Node[]>();

  constructor(private readonly run: ParseRun) {}

  check(value: UntracedValue): void {
    const { site, shape, path } = value;
    const roots = syntaxOf(originsOf(site));
    for (const root of roots) this.reportSchemaValue(root);
    // The field that has the computation, and not one of a generic type that was given its result.
    const [field] = roots.filter((root) => this.isOwn(root)).flatMap((root) => ts.findAncestor(root, isProperty) ?? []);
    const at = field ? this.run.sources.locate(field) : value.at;
    const applied = new Set(
      shape.layers.filter(({ role }) => role !== "untraced").map(({ declaration }) => declaration),
    );
    const keys = has(shape, "object") && shape.body.values ? this.markedKeysWithin(roots) : [];
    for (const declaration of new Set([...roots.flatMap((root) => this.markedWithin(root)), ...keys])) {
      // A class's field without a written type is its own site, and has its markers.
      if (applied.has(declaration) || declaration === site.node) continue;
      const isLost =
        keys.includes(declaration) || this.isPassedOver(declaration, shape) || this.couldDescribe(declaration, value);
      if (!isLost) continue;
      const name = isMappedToken(declaration) ? "a mapped type" : nameOf(declaration);
      const explain = (spellings: string): string =>
        `This type is computed from ${name} in a way that does not carry its ${spellings}.`;
      const fix = "Write this type out, or put the markers on the field that has it.";
      reportNotCarried(this.run, constraintsAmong(this.run.notes.peek(declaration).notes.markers), explain, {
        at,
        path,
        fix,
        related: derivingPlaces(this.run, [site], shape.layers),
      });
    }
  }

  private isOwn(node: TS.Node): boolean {
    return this.run.sources.has(node) && !isPackageFile(node.getSourceFile().fileName);
  }

  /** Finds `z.infer<typeof S>`, and the forms that read the value's own members, such as `typeof S.static`. */
  private reportSchemaValue(root: TS.Node): void {
    const { sources, report } = this.run;
    const usesLibrary = (node: TS.Node): boolean =>
      ts.isTypeNode(node) && (this.fieldsTakenBy(node) ?? declarationsNamedBy(this.run, node)).some(isSchemaLibrary);
    const node = this.isOwn(root) ? [...reach([withIndexing(root)], valueChildrenOf)].find(usesLibrary) : undefined;
    if (!node) return;
    const message = `${(referencedName(node) ?? node).getText()} gives the shape of a schema, but the bounds, formats and defaults in its value are not read.`;
    report("schema-value-unread", { message, at: sources.locate(node) });
  }

  /** The syntax that a node reaches, through the user's declarations. */
  private reachedFrom(root: TS.Node): readonly TS.Node[] {
    const { notes } = this.run;
    const next = (node: TS.Node): readonly TS.Node[] => {
      const fields = this.fieldsTakenBy(node);
      // A field of a generic type gets its own type from the arguments of its object.
      if (fields) return fields.some(isInGeneric) ? [...fields, ...valueChildrenOf(node)] : fields;
      return [
        // A field that is in the schema has had its markers applied there, unless something names it apart from its object.
        ...valueChildrenOf(node).filter((child) => !(isProperty(child) && notes.isUsed(child))),
        ...(ts.isMappedTypeNode(node) ? markedToken(node) : []),
        ...declarationsNamedBy(this.run, node).filter((each) => this.isOwn(each)),
      ];
    };
    return remembered(this.reached, root, () => [...reach([root], next)]);
  }

  /** The user's declarations with markers that a node reaches. */
  private markedWithin(root: TS.Node): readonly TS.Node[] {
    const isMarked = (node: TS.Node): boolean =>
      (isTypeDeclaration(node) || isProperty(node) || ts.isParameter(node) || isMappedToken(node)) &&
      this.isOwn(node) &&
      constraintsAmong(this.run.notes.peek(node).notes.markers).length > 0;
    return remembered(this.marked, root, () => this.reachedFrom(root).filter(isMarked));
  }

  /** The marked strings that may be the keys of a map. No value stands for a key, so the map answers for them. */
  private markedKeysWithin(roots: readonly TS.Node[]): TS.Node[] {
    const { types } = this.run.shapes;
    return roots
      .flatMap((root) => this.reachedFrom(root))
      .flatMap((node) => keyTypeOf(node) ?? [])
      .flatMap((key) => this.markedWithin(key))
      .filter((node) => isStringBased(types.typeOf({ node, bindings: NO_BINDINGS })));
  }

  /** The declarations of `b` in `A["b"]` and in `const { b } = a`. */
  private fieldsTakenBy(node: TS.Node): readonly TS.Node[] | undefined {
    const { program } = this.run;
    let declarations: readonly TS.Node[] = [];
    if (ts.isIndexedAccessTypeNode(node) && ts.isLiteralTypeNode(node.indexType))
      declarations = program.declarationsOf(node.indexType.literal);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
      const name = node.propertyName ?? node.name;
      const owner = program.checker.getTypeAtLocation(node.parent);
      declarations = program.behind("text" in name ? owner.getProperty(name.text) : undefined);
    }
    const fields = declarations.filter(isProperty);
    return fields.length > 0 ? fields : undefined;
  }

  /** Of several fields of one name, as in a spread or in a list of object literals, the checker may keep only one. */
  private isPassedOver(declaration: TS.Node, shape: Shape): boolean {
    if (!has(shape, "object") || this.run.notes.isUsed(declaration)) return false;
    if (isMappedToken(declaration)) return true;
    return isProperty(declaration) && !!shape.body.members.get(nameOf(declaration))?.declarations.length;
  }

  private couldDescribe(declaration: TS.Node, { site, shape }: UntracedValue): boolean {
    if (isMappedToken(declaration)) return has(shape, "object") && isMadeBy(declaration.parent, site.type);
    const { types } = this.run.shapes;
    const { checker } = types;
    const declared = types.typeOf({ node: declaration, bindings: NO_BINDINGS });
    const isGeneric = isTypeDeclaration(declaration) && typeParametersOf(declaration).length > 0;
    // The members of a union are checked one by one.
    if (has(shape, "union") && shape.origin === site) return false;
    const fields = has(shape, "object")
      ? [...shape.body.members.values()].flatMap(({ declarations }) => declarations)
      : [];
    const holdsField = (owner: TS.Node): boolean =>
      fields.some(({ node }) => ts.findAncestor(node.parent, (each) => each === owner || isProperty(each)) === owner);
    return partsOf(site.type).some((actual) =>
      partsOf(declared).some((part) => {
        const [sort, wanted] = [jsonTypeOf(checker, actual), jsonTypeOf(checker, part)];
        if (sort === "none" || (sort !== wanted && wanted !== "generic")) return false;
        if (sort === "object")
          return holdsField(declaration) || (isGeneric ? fields.length === 0 : types.same(actual, part));
        if (isGeneric || wanted === "generic") return true;
        // A literal that was only computed from a marked string is as it should be.
        return actual.isLiteral() ? part.isLiteral() && checker.isTypeAssignableTo(actual, part) : true;
      }),
    );
  }
}

export function reportUntraced(run: ParseRun, values: readonly UntracedValue[]): void {
  const audit = new Audit(run);
  for (const value of values) audit.check(value);
}
