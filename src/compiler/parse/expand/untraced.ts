// Reports markers that a computed type may have lost. When a value is traced to its syntax, the markers of every
// declaration involved are applied or reported. For an untraced value, this reports each reachable marker that could be
// meant for it and that it lacks.
import type { Location } from "../../../core/location.js";
import { remembered } from "../../../core/memoize.js";
import type { FieldPath } from "../../../core/path.js";
import type { Marker } from "../../markers/marker.js";
import { notRestated } from "../../markers/restated.js";
import { MARKERS } from "../../markers/table.js";
import { basesOf, isTypeDeclaration, nameOf, type TS, ts, typeArgumentsOf, typeParametersOf } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { isStringBased } from "../shapes/checked/leaves.js";
import { originsOf } from "../shapes/checked/parts.js";
import { isProperty } from "../shapes/fields.js";
import { type CheckedRef, has, NO_BINDINGS, type TypeShape } from "../shapes/shape.js";
import { markedToken } from "../shapes/trace/mapped.js";
import { operandsOf, partsOf } from "../shapes/type-queries.js";
import { isSchemaLibrary } from "../sources/helper-packages.js";
import { declarationsNamedBy, reach, typedChildrenOf } from "../sources/reach.js";
import { referencedName } from "../sources/scope.js";
import {
  derivingPlaces,
  isAssignment,
  isInGeneric,
  isKeyof,
  isUsersOwn,
  syntaxOf,
  valueChildrenOf,
} from "./derivation.js";
import { carriedMarkers, constraintsAmong, isMarkable, mayHaveMarkers, reportNotCarried } from "./report.js";
import { statesOnlyShape } from "./schema-values.js";
import { type UnmetMarkers, unmetMarkers } from "./unmet-markers.js";

export interface UntracedValue {
  readonly ref: CheckedRef;
  readonly shape: TypeShape;
  /** The nearest field. */
  readonly at: Location;
  readonly path: FieldPath;
  /** The markers of the field whose value this is. */
  readonly fieldMarkers?: readonly Marker[];
}

const PARSING = /^(?:(?:safe)?[pP]arse|decode|Parse|Decode|Create)/;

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

/** An object type and the types that it extends, intersects or spreads, even if none of their fields remain in it. */
function materialsOf(checker: TS.TypeChecker, object: TS.Type): TS.Type[] {
  const sourcesOf = (node: TS.Node): readonly TS.Node[] => {
    if (ts.isObjectLiteralExpression(node))
      return node.properties.filter(ts.isSpreadAssignment).map(({ expression }) => expression);
    return ts.isBindingElement(node) && node.dotDotDotToken ? [node.parent] : basesOf(node);
  };
  const materials = new Set([object]);
  for (const type of materials) {
    const sources = (type.getSymbol()?.declarations ?? []).flatMap(sourcesOf);
    for (const each of [...operandsOf(type), ...sources.flatMap((node) => partsOf(checker.getTypeAtLocation(node)))])
      materials.add(each);
  }
  return [...materials];
}

const shownName = (node: TS.Node): string => (isAssignment(node) ? node.expression.left.getText() : nameOf(node));

class Audit {
  private readonly reached = new Map<TS.Node, readonly TS.Node[]>();
  private readonly marked = new Map<TS.Node, readonly TS.Node[]>();
  private readonly checks = new Map<TS.Node, readonly TS.SatisfiesExpression[]>();
  private readonly unmet = new Map<TS.Node, readonly UnmetMarkers[]>();

  constructor(private readonly run: ParseRun) {}

  check(value: UntracedValue): void {
    const { ref, shape, path, fieldMarkers = [] } = value;
    const roots = syntaxOf(originsOf(ref));
    for (const root of roots) this.reportSchemaValue(root, value.at);
    // Reports at the field where the computation is written, not at a field of a generic type that receives its result.
    const [field] = roots.filter((root) => this.isOwn(root)).flatMap((root) => ts.findAncestor(root, isProperty) ?? []);
    const present = [...fieldMarkers, ...carriedMarkers(this.run, shape.markerSources)];
    const fix = "Write this type out, or put the markers on the field that has it.";
    for (const declaration of this.lostDeclarations(value, roots)) {
      const name = isMappedToken(declaration) ? "a mapped type" : shownName(declaration);
      const explain = (spellings: string): string =>
        `This type is computed from ${name} in a way that does not carry its ${spellings}.`;
      const at = field ? this.run.sources.locate(field) : value.at;
      const related = derivingPlaces(this.run, [ref], shape.markerSources);
      reportNotCarried(this.run, notRestated(this.markersOn(declaration), present), explain, {
        at,
        path,
        fix,
        related,
      });
    }
    for (const check of this.checksAround(roots)) {
      const explain = (spellings: string): string =>
        `This value only satisfies ${check.type.getText()}, and so does not get its ${spellings}.`;
      reportNotCarried(this.run, notRestated(this.unmetIn(check, ref.type), present), explain, {
        at: this.run.sources.locate(check.type),
        path,
        fix: `Give it the type ${check.type.getText()}, or repeat the markers above its properties.`,
      });
    }
  }

  private lostDeclarations(value: UntracedValue, roots: readonly TS.Node[]): TS.Node[] {
    const { ref, shape } = value;
    const applied = new Set(
      shape.markerSources.filter(({ role }) => role !== "untraced").map(({ declaration }) => declaration),
    );
    const keys = has(shape, "object") && shape.body.values ? this.markedKeysWithin(roots).filter(this.isString) : [];
    const reached = [...roots.flatMap((root) => this.markedWithin(root)), ...this.markedUnderKeyof(ref, roots)];
    return [...new Set([...reached, ...keys])].filter(
      (declaration) =>
        // For a class field without a written type, `ref.node` is the field itself, whose markers are already applied.
        !applied.has(declaration) &&
        declaration !== ref.node &&
        (keys.includes(declaration) || this.isShadowed(declaration, shape) || this.couldDescribe(declaration, value)),
    );
  }

  private isOwn(node: TS.Node): boolean {
    return isUsersOwn(this.run, node);
  }

  /** In packages, `@default` usually documents a function's options, so it is ignored there. */
  private markersOn(node: TS.Node): Marker[] {
    const markers = constraintsAmong(this.run.notes.peek(node).notes.markers);
    return this.isOwn(node)
      ? markers
      : markers.filter(({ name }) => name !== "default" && !MARKERS[name].onlyDocuments);
  }

  /** Each `satisfies` expression that is, or contains, a node that the roots reach. */
  private checksAround(roots: readonly TS.Node[]): Set<TS.SatisfiesExpression> {
    const around = (node: TS.Node): TS.SatisfiesExpression[] => {
      const check = ts.findAncestor(node, ts.isSatisfiesExpression);
      return check ? [check, ...around(check.parent)] : [];
    };
    const checksOf = (root: TS.Node): TS.SatisfiesExpression[] => [...new Set(this.reachedFrom(root).flatMap(around))];
    return new Set(roots.flatMap((root) => remembered(this.checks, root, () => checksOf(root))));
  }

  /** The markers that a value of `type` lacks, if it is the value that is checked or a part of it. */
  private unmetIn(check: TS.SatisfiesExpression, type: TS.Type): Marker[] {
    const { shapes } = this.run;
    const shapeOf = (node: TS.Node): TypeShape => shapes.shapeOf({ node, bindings: NO_BINDINGS });
    const isValue = ({ origin }: TypeShape): boolean =>
      partsOf(type).some((part) => shapes.types.same(part, shapes.types.typeOf(origin)));
    const unmet = remembered(this.unmet, check, () =>
      unmetMarkers(this.run, shapeOf(check.expression), shapeOf(check.type)),
    );
    return [...new Set(unmet.filter(({ within }) => within.some(isValue)).flatMap(({ markers }) => markers))];
  }

  /** Finds `z.infer<typeof S>`, and the forms that read the value's own members, such as `typeof S.static`. */
  private reportSchemaValue(root: TS.Node, field: Location): void {
    const { sources, report } = this.run;
    const usesLibrary = (node: TS.Node): boolean =>
      (ts.isTypeNode(node) || (ts.isPropertyAccessExpression(node) && PARSING.test(node.name.text))) &&
      (this.fieldsTakenBy(node) ?? declarationsNamedBy(this.run, node)).some(isSchemaLibrary);
    const isSchema = (node: TS.Node): boolean =>
      ts.isTypeQueryNode(node) &&
      !!this.run.shapes.types.checker.getTypeAtLocation(node).getSymbol()?.declarations?.some(isSchemaLibrary);
    const nearest = this.isOwn(root) ? [...reach([withIndexing(root)], valueChildrenOf)] : [];
    const own = [...nearest, ...this.reachedFrom(root)].filter((each) => this.isOwn(each));
    const node = own.find(usesLibrary) ?? own.find(isSchema);
    if (!node || statesOnlyShape(this.run, withIndexing(node))) return;
    const message = `${(referencedName(node) ?? node).getText()} gives the shape of a schema, but the bounds, formats and defaults in its value are not read.`;
    const related = [{ ...field, message: "used here" }];
    report("schema-value-unread", {
      message,
      at: sources.locate(node),
      related: nearest.includes(node) ? [] : related,
    });
  }

  /** The syntax that a node reaches, through the declarations that may have markers. */
  private reachedFrom(root: TS.Node): readonly TS.Node[] {
    const { notes } = this.run;
    const next = (node: TS.Node): readonly TS.Node[] => {
      const fields = this.fieldsTakenBy(node);
      // A field of a generic type gets its own type from the arguments of its object.
      if (fields) return fields.some(isInGeneric) ? [...fields, ...valueChildrenOf(node)] : fields;
      return [
        // A field that is in the schema has had its markers applied there. It is still reached if a type refers to it
        // by name.
        ...valueChildrenOf(node).filter((child) => !(isProperty(child) && notes.isUsed(child))),
        ...(ts.isMappedTypeNode(node) ? markedToken(node) : []),
        ...declarationsNamedBy(this.run, node).filter((each) => mayHaveMarkers(this.run, each)),
      ];
    };
    return remembered(this.reached, root, () => [...reach([root], next)]);
  }

  /** The declarations with markers that a node reaches. */
  private markedWithin(root: TS.Node): readonly TS.Node[] {
    const isMarked = (node: TS.Node): boolean =>
      (isMarkable(node) || isAssignment(node) || isMappedToken(node)) &&
      mayHaveMarkers(this.run, node) &&
      this.markersOn(node).length > 0;
    return remembered(this.marked, root, () => this.reachedFrom(root).filter(isMarked));
  }

  /** The marked types that may be the keys of a map. Keys are not values, so their markers are checked with the map. */
  private markedKeysWithin(roots: readonly TS.Node[]): TS.Node[] {
    return roots
      .flatMap((root) => this.reachedFrom(root))
      .flatMap((node) => keyTypeOf(node) ?? [])
      .flatMap((key) => this.markedWithin(key));
  }

  private readonly isString = (node: TS.Node): boolean =>
    isStringBased(this.run.shapes.types.typeOf({ node, bindings: NO_BINDINGS }));

  /** `keyof` turns a map's keys into values, so the markers on the key type may be meant for them. */
  private markedUnderKeyof(ref: CheckedRef, roots: readonly TS.Node[]): TS.Node[] {
    const operands = roots.flatMap((root) => this.reachedFrom(root).filter(isKeyof)).map(({ type }) => type);
    if (operands.length === 0) return [];
    // The operand may be a type parameter.
    const args = syntaxOf(originsOf(ref), typedChildrenOf).filter((node) => !roots.includes(node));
    return this.markedKeysWithin([...operands, ...args]);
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

  /**
   * When a spread or a list of object literals has several fields of one name, the checker may keep only one of them.
   */
  private isShadowed(declaration: TS.Node, shape: TypeShape): boolean {
    if (!has(shape, "object") || this.run.notes.isUsed(declaration)) return false;
    if (isMappedToken(declaration)) return true;
    return isProperty(declaration) && !!shape.body.members.get(nameOf(declaration))?.declarations.length;
  }

  /**
   * Whether `actual` is built from `declaration`. It tests the checker's type, because a helper such as `Pick` may have
   * removed the identifying fields from the shape. `declared` is the declaration's type, unless that is generic.
   */
  private isMadeFrom(actual: TS.Type, declaration: TS.Node, declared: TS.Type | undefined): boolean {
    const { types } = this.run.shapes;
    const materials = materialsOf(types.checker, actual);
    const fields = materials.flatMap((type) => type.getProperties()).flatMap(({ declarations = [] }) => declarations);
    const isHeld = (field: TS.Node): boolean =>
      ts.findAncestor(field.parent, (each) => each === declaration || isProperty(each)) === declaration;
    return fields.some(isHeld) || (declared ? materials.some((type) => types.same(type, declared)) : !fields.length);
  }

  private couldDescribe(declaration: TS.Node, { ref, shape }: UntracedValue): boolean {
    if (isMappedToken(declaration)) return has(shape, "object") && isMadeBy(declaration.parent, ref.type);
    const { types } = this.run.shapes;
    const { checker } = types;
    const node = isAssignment(declaration) ? declaration.expression.left : declaration;
    const declared = types.typeOf({ node, bindings: NO_BINDINGS });
    const isGeneric = isTypeDeclaration(declaration) && typeParametersOf(declaration).length > 0;
    // The members of a union are checked one by one.
    if (has(shape, "union") && shape.origin === ref) return false;
    return partsOf(ref.type).some((actual) =>
      partsOf(declared).some((part) => {
        const [sort, wanted] = [jsonTypeOf(checker, actual), jsonTypeOf(checker, part)];
        if (sort === "none" || (sort !== wanted && wanted !== "generic")) return false;
        if (sort === "object") return this.isMadeFrom(actual, declaration, isGeneric ? undefined : part);
        if (isGeneric || wanted === "generic") return true;
        // A literal that was computed from a marked string is already exact, and needs no markers.
        return actual.isLiteral() ? part.isLiteral() && checker.isTypeAssignableTo(actual, part) : true;
      }),
    );
  }
}

export function reportUntraced(run: ParseRun, values: readonly UntracedValue[]): void {
  const audit = new Audit(run);
  for (const value of values) audit.check(value);
}
