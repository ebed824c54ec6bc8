// Describes a TypeScript type by the JSON values that it holds. Everything here is the type checker's answer.
import type { Node as SyntaxNode, Symbol as Property, ts as TS, Type, TypeChecker } from "ts-morph";
import { Node, ts } from "./ts-morph.js";

export type JsonKind = "string" | "integer" | "number" | "boolean" | "array" | "object" | "not JSON";

export type Literal = string | number | boolean;

export interface JsonType {
  /** Empty for `never`, and for null and undefined alone. */
  readonly kinds: ReadonlySet<JsonKind>;
  /** It is `any` or `unknown`. */
  readonly isAny: boolean;
  /** The checker could not work it out, as with an import that it did not find. */
  readonly isUnresolved: boolean;
  readonly takesNull: boolean;
  readonly takesUndefined: boolean;
  /** Set if the type holds these values and no others, apart from null. */
  readonly literals?: readonly Literal[];
  readonly lists: readonly Type[];
  readonly objects: readonly Type[];
}

/** One field of an object type, or of all the members of a union that have it. */
export interface Field {
  readonly properties: readonly Property[];
  readonly type: JsonType;
  /** Not set where the checker's `undefined` may be only what a `?` left in an intersection. */
  readonly isOptional?: boolean;
}

const INTEGER_BRANDS = ["__integer", "__int32", "__int64", "__intOrString", "__quantity"];
const SCALAR_METHODS = ["toFixed", "charAt", "toISOString"];
const NOT_JSON_FLAGS = ts.TypeFlags.BigIntLike | ts.TypeFlags.ESSymbolLike;

const partsOf = (type: Type): Type[] => (type.isIntersection() ? type.getIntersectionTypes() : [type]);
const hasFlags = (type: Type, flags: number): boolean => partsOf(type).some((part) => (part.getFlags() & flags) !== 0);

/** In the true branch of a conditional type, the checker wraps each use of the tested type. `NoInfer` is such a wrapper too. */
function wrappedBy(type: Type): TS.Type | undefined {
  return type.getFlags() & ts.TypeFlags.Substitution ? (type.compilerType as TS.SubstitutionType).baseType : undefined;
}

function membersOf(type: Type): Type[] {
  if (type.isUnion()) return type.getUnionTypes().flatMap(membersOf);
  const unwrapped = wrappedBy(type) && type.getConstraint();
  return unwrapped ? membersOf(unwrapped) : [type];
}

/** ts-morph gives a wrapped type only together with what it was tested against, which may add fields to it. */
function isBlurred(type: Type): boolean {
  if (type.isUnion()) return type.getUnionTypes().some(isBlurred);
  const wrapped = wrappedBy(type);
  return wrapped !== undefined && wrapped !== type.getConstraint()?.compilerType;
}

function literalOf(type: Type): Literal | undefined {
  for (const part of partsOf(type)) {
    if (part.isBooleanLiteral()) return part.getText() === "true";
    const value = part.getLiteralValue();
    if (typeof value === "string" || typeof value === "number") return value;
  }
  return undefined;
}

function isDate(type: Type): boolean {
  const symbol = type.getSymbol();
  const isGlobalDate = symbol?.getName() === "Date" && type.getProperty("toISOString") !== undefined;
  return isGlobalDate || type.getBaseTypes().some(isDate);
}

/** A helper such as DeepPartial maps the methods of Int32 and Date, and makes `{}` of unknown. Nobody means those objects. */
function isMappedScalar(type: Type): boolean {
  const isBuiltIn = (node: SyntaxNode): boolean => /\/lib\.[\w.]+\.d\.ts$/.test(node.getSourceFile().getFilePath());
  const hasMethod = (name: string): boolean => type.getProperty(name)?.getDeclarations().some(isBuiltIn) === true;
  if (!(type.getObjectFlags() & ts.ObjectFlags.Mapped)) return false;
  const isOfUnknown = type.getProperties().length === 0 && type.getAliasTypeArguments()[0]?.isUnknown() === true;
  return isOfUnknown || SCALAR_METHODS.some(hasMethod);
}

/** A class's methods, accessors and hidden members are not part of its data. Neither is a key that is a symbol. */
function isData(property: Property): boolean {
  const isHidden = (node: SyntaxNode): boolean =>
    (node.getCombinedModifierFlags() & ts.ModifierFlags.NonPublicAccessibilityModifier) !== 0;
  const isBehaviour = (node: SyntaxNode): boolean =>
    !Node.isPropertyDeclaration(node) &&
    // A mapped type makes a plain property of an accessor.
    !(ts.isAccessor(node.compilerNode) && property.hasFlags(ts.SymbolFlags.Property)) &&
    (Node.isClassDeclaration(node.getParent()) || Node.isClassExpression(node.getParent()));
  return (
    !/^__[@#]/.test(property.getEscapedName()) &&
    !property.getDeclarations().some((node) => isHidden(node) || isBehaviour(node))
  );
}

export class JsonTypes {
  private readonly fieldTypes = new Map<Type, ReadonlyMap<string, { property: Property; type: Type }>>();

  constructor(
    private readonly checker: TypeChecker,
    private readonly anchor: SyntaxNode,
  ) {}

  /** Describes the union of these types. */
  describe(types: readonly Type[]): JsonType {
    const all = [...new Set(types.flatMap(membersOf))];
    const values = all.filter(
      (type) => !hasFlags(type, ts.TypeFlags.Null | ts.TypeFlags.VoidLike | ts.TypeFlags.Never),
    );
    const members = values
      .map((type) => ({ type, kind: this.kindOf(type), literal: literalOf(type) }))
      .filter(({ type, kind }) => kind !== "object" || isMappedScalar(type) || this.isInhabited(type));
    const ofKind = (wanted: JsonKind): Type[] => members.filter(({ kind }) => kind === wanted).map(({ type }) => type);
    const literals = members.map(({ literal }) => literal);
    return {
      kinds: new Set(members.map(({ kind }) => kind)),
      isAny: values.some((type) => type.isAny() || type.isUnknown()),
      isUnresolved:
        types.some(isBlurred) ||
        values.some(isMappedScalar) ||
        values.some((type) => type.isAny() && type.compilerType !== this.checker.compilerObject.getAnyType()),
      takesNull: all.some((type) => type.isNull()),
      takesUndefined: all.some((type) => hasFlags(type, ts.TypeFlags.VoidLike)),
      ...(literals.every((each) => each !== undefined) && { literals: [...new Set(literals)] }),
      lists: ofKind("array"),
      objects: ofKind("object"),
    };
  }

  /** A field is required only if every one of the objects requires it. Fields that can hold no value are left out. */
  fieldsOf(objects: readonly Type[]): Map<string, Field> {
    const perObject = objects.map((object) => this.propertiesOf(object));
    const names = new Set(perObject.flatMap((properties) => [...properties.keys()]));
    const fields = [...names].map((name): [string, Field] => {
      const found = perObject.flatMap((properties) => properties.get(name) ?? []);
      const type = this.describe(found.map((each) => each.type));
      const properties = found.map(({ property }) => property);
      const mayBeAbsent = found.length < objects.length || properties.some((each) => each.isOptional());
      const hasQuestion = (node: SyntaxNode): boolean => Node.isQuestionTokenable(node) && node.hasQuestionToken();
      const isUnclear = type.takesUndefined && properties.some((each) => each.getDeclarations().some(hasQuestion));
      return [name, { properties, type, isOptional: mayBeAbsent || (isUnclear ? undefined : type.takesUndefined) }];
    });
    return new Map(fields.filter(([, { type }]) => type.kinds.size > 0 || type.takesNull));
  }

  itemsOf(lists: readonly Type[]): JsonType {
    return this.describe(lists.flatMap((list) => list.getNumberIndexType() ?? []));
  }

  /** What the index signatures hold. JSON's keys are strings, so a string signature covers all the others. */
  valuesOf(objects: readonly Type[]): JsonType {
    return this.describe(objects.flatMap((object) => object.getStringIndexType() ?? object.getNumberIndexType() ?? []));
  }

  /** Whether a key such as `` `x-${string}` `` has a signature. ts-morph gives no access to the type that it holds. */
  hasPatternKeys(objects: readonly Type[]): boolean {
    const simple = ts.TypeFlags.String | ts.TypeFlags.Number | ts.TypeFlags.ESSymbol;
    return objects.some(({ compilerType }) =>
      this.checker.compilerObject
        .getIndexInfosOfType(compilerType)
        .some(({ keyType }) => (keyType.flags & simple) === 0),
    );
  }

  private kindOf(type: Type): JsonKind {
    if (hasFlags(type, ts.TypeFlags.StringLike) || partsOf(type).some(isDate)) return "string";
    if (hasFlags(type, ts.TypeFlags.BooleanLike)) return "boolean";
    if (hasFlags(type, ts.TypeFlags.NumberLike)) {
      const literal = literalOf(type);
      const isWhole =
        literal === undefined ? INTEGER_BRANDS.some((brand) => type.getProperty(brand)) : Number.isInteger(literal);
      return isWhole ? "integer" : "number";
    }
    if (hasFlags(type, NOT_JSON_FLAGS) || type.getCallSignatures().length > 0) return "not JSON";
    return !type.isAny() && this.checker.compilerObject.isArrayLikeType(type.compilerType) ? "array" : "object";
  }

  /** No value has a required field of type `never`, so such a member of a union counts for nothing. */
  private isInhabited(object: Type): boolean {
    return [...this.propertiesOf(object).values()].every(
      ({ property, type }) => property.isOptional() || !type.isNever(),
    );
  }

  private propertiesOf(object: Type): ReadonlyMap<string, { property: Property; type: Type }> {
    const known = this.fieldTypes.get(object);
    if (known) return known;
    const properties = object.getProperties().filter(isData);
    const fields = new Map(
      properties.map((property) => [property.getName(), { property, type: property.getTypeAtLocation(this.anchor) }]),
    );
    this.fieldTypes.set(object, fields);
    return fields;
  }
}
