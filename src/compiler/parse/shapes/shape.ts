// A shape is one level of a type: its JSON form, and the declarations whose comments apply to it. A plain type is read
// from its syntax (plain.ts). For any other the checker gives the form (checked/). The checker forgets aliases such as
// `type Name = string` and the order of a union, so trace/ looks for the syntax that each part of its answer came from.
// That syntax is used only if the checker confirms that it has the same type.
import type { DiagnosticCode } from "../../../core/catalogue/index.js";
import type { DiagnosticDetails } from "../../../core/diagnostic.js";
import type { LeafType, ScalarName } from "../../model/api.js";
import { type TS, ts } from "../compiler.js";
import type { Names } from "../sources/reach.js";

export type TypeParameter = TS.TypeParameterDeclaration | TS.ThisTypeNode;

/** The arguments of the type parameters in scope, by name. */
export type Bindings = ReadonlyMap<string, { readonly parameter: TypeParameter; readonly ref: TypeRef }>;

export interface WrittenRef {
  readonly node: TS.Node;
  readonly bindings: Bindings;
  /** Set for a part of a schema library's value, whose `node` is an expression and not a type. */
  readonly given?: { shape(): TypeShape; type(): TS.Type };
}

/** A type as the checker gives it. `node` is the syntax that led to it. */
export interface CheckedRef {
  readonly node: TS.Node;
  readonly type: TS.Type;
  /** The syntax that it probably comes from, which the checker has yet to confirm. */
  readonly source?: TypeRef;
  /** The declarations between this reference and `source`. */
  readonly markerSources?: readonly MarkerSource[];
  /** What it is computed from. If it has no source, the markers that these reach may have been lost. */
  readonly from?: readonly TypeRef[];
  /**
   * Set on the key of a mapped type: the member that is being mapped, and the `T[K]` nodes of the template that give
   * its value.
   */
  readonly mapping?: { readonly member: Member; readonly accesses: readonly TS.Node[] };
}

/** A reference to a type whose shape has not been read yet. */
export type TypeRef = WrittenRef | CheckedRef;

/**
 * A declaration between a reference and the type's body, such as an alias or a base, whose markers may apply to the
 * type.
 */
export interface MarkerSource {
  readonly declaration: TS.Node;
  /**
   * - `defines`: it declares the object.
   * - `names`: it is an alias of the type, or a field that has the type.
   * - `inherited`: it is a base, whose markers carry over without its description.
   * - `contains`: it is the list or map that the value is taken from, whose `@items.` or `@values.` markers carry over.
   * - `dropped`: none of its markers carry over.
   * - `untraced`: the type could not be traced to its syntax from here. The one argument is the checker's type.
   */
  readonly role: "defines" | "names" | "inherited" | "contains" | "dropped" | "untraced";
  readonly args: readonly TypeRef[];
}

export interface MemberDeclaration {
  readonly node: TS.Node;
  /**
   * Which value the declaration's markers were written for.
   * - `own`: this member's value.
   * - `similar`: a value that this member overrides or is computed from, so they may no longer fit.
   * - `other`: a different value, as in `{ [K in keyof T]: T[K][] }`, so only markers about the field itself apply.
   */
  readonly value: "own" | "similar" | "other";
}

export interface Member {
  readonly name: string;
  readonly type: TypeRef;
  readonly optional: boolean;
  /** `-?` made it required, whatever its type or its folder's markers say. */
  readonly definite: boolean;
  /** A later declaration overrides an earlier one. */
  readonly declarations: readonly MemberDeclaration[];
  /** The key that a mapped type made it from, if the checker links it to no source field. See `withKeyedFields`. */
  readonly key?: string;
}

/** A type that has no schema. It is reported only if a kind reaches it, at the field that does. */
export interface ErrorForm extends Pick<DiagnosticDetails, "message" | "fix"> {
  readonly is: "error";
  readonly code: DiagnosticCode;
  /** An import that is to blame. */
  readonly module?: TS.Node;
}

export interface ListForm {
  readonly is: "list";
  readonly items: readonly TypeRef[];
  readonly minItems?: number;
  readonly maxItems?: number;
}

export interface ObjectForm {
  readonly is: "object";
  readonly members: ReadonlyMap<string, Member>;
  /** The type of an index signature. */
  readonly values?: TypeRef;
  /** The type of that signature's keys, unless it is a bare `string`. */
  readonly keys?: TypeRef;
  /** Further signatures, for some of those keys, whose values are of a narrower type. */
  readonly narrowed?: readonly { readonly keys: TypeRef; readonly values: TypeRef }[];
  /** It has several index signatures with different value types, and none of them is for all strings. */
  readonly valuesDependOnKey?: boolean;
  /** A member's type has `this`, and so changes in a type that is built on this one. */
  readonly usesThis?: boolean;
  /** Bases and members that could not be read. The others are still read, so that one run shows every mistake. */
  readonly errors: readonly TypeShape[];
}

export interface UnionForm {
  readonly is: "union";
  readonly members: readonly TypeRef[];
  readonly ordered: boolean;
}

export type Form = LeafType | ListForm | ObjectForm | UnionForm | ErrorForm;

export interface TypeShape<Body extends Form = Form> {
  readonly body: Body;
  /** Where the body is written. */
  readonly origin: TypeRef;
  /** Innermost first. */
  readonly markerSources: readonly MarkerSource[];
}

/** What the readers of each sort of type share. */
export interface ShapeContext extends Names {
  /** Using this starts the checker. */
  readonly types: TypeQueries;
  shapeOf(ref: TypeRef): TypeShape;
  /** The shape of a named type, from all of its declarations. */
  declaredShape(declarations: readonly TS.Node[], args: readonly TypeRef[], reference: TypeRef): TypeShape;
  /** The members of a union and of the unions in it; for any other type, the reference itself. */
  alternativesOf(ref: TypeRef): TypeRef[];
}

export interface TypeQueries {
  readonly checker: TS.TypeChecker;
  typeOf(ref: TypeRef): TS.Type;
  /** Whether the checker considers the two types identical. */
  same(a: TS.Type, b: TS.Type): boolean;
  /** In a conditional type's true branch the checker wraps each use of the tested type. This takes the wrappers off. */
  unwrapped(type: TS.Type): TS.Type;
  /** The type without `undefined`. */
  defined(type: TS.Type): TS.Type;
  /** Whether a conditional type's test passes, for each member that it is distributed over. Both if it is still generic. */
  outcomesOf(ref: WrittenRef, node: TS.ConditionalTypeNode): ReadonlySet<boolean>;
  /** References for `a & b`, `a | b` and `a[b]`. */
  both(a: TypeRef, b: TypeRef): TypeRef;
  either(a: TypeRef, b: TypeRef): TypeRef;
  indexed(a: TypeRef, b: TypeRef): TypeRef;
}

export const NO_BINDINGS: Bindings = new Map();

export function bare(body: Form, origin: TypeRef): TypeShape {
  return { body, origin, markerSources: [] };
}

export function scalar(name: ScalarName, origin: TypeRef): TypeShape {
  return bare({ is: "scalar", name }, origin);
}

export function unsupported(message: string, fix: string | undefined, origin: TypeRef): TypeShape {
  return bare({ is: "error", code: "unsupported-type", message, fix }, origin);
}

export function has<Is extends Form["is"]>(shape: TypeShape, is: Is): shape is TypeShape<Extract<Form, { is: Is }>> {
  return shape.body.is === is;
}

/** A reference to another node, with the same type parameters bound. */
export function withBindingsOf({ bindings }: WrittenRef, node: TS.Node): WrittenRef {
  return { node, bindings };
}

/** A reference to a node, with no type parameters bound. */
export function withoutBindings(node: TS.Node): WrittenRef {
  return { node, bindings: NO_BINDINGS };
}

export function binding(ref: WrittenRef, parameter: TypeParameter, argument: TypeRef): WrittenRef {
  const name = "name" in parameter ? parameter.name.text : "this";
  return { ...ref, bindings: new Map(ref.bindings).set(name, { parameter, ref: argument }) };
}

/** The binding of the type parameter, or of the `this`, that `node` is a plain reference to. */
export function argumentOf({ bindings }: WrittenRef, node: TS.Node): ReturnType<Bindings["get"]> {
  if (node.kind === ts.SyntaxKind.ThisType) return bindings.get("this");
  const name = ts.isTypeReferenceNode(node) ? node.typeName : undefined;
  return name && ts.isIdentifier(name) ? bindings.get(name.text) : undefined;
}

export function withMarkerSources(shape: TypeShape, outer: readonly MarkerSource[]): TypeShape {
  return outer.length === 0 ? shape : { ...shape, markerSources: [...shape.markerSources, ...outer] };
}

/** Whether the declaration's markers apply to the shape. */
export function isCarried({ role }: MarkerSource): boolean {
  return role === "defines" || role === "names" || role === "inherited";
}

/**
 * Collects the marker sources of `shapes` under a new role, for a type that is built from them. Each declaration occurs
 * once.
 */
export function markerSourcesAs(role: "inherited" | "dropped", shapes: readonly TypeShape[]): MarkerSource[] {
  const keyOf = (markerSource: MarkerSource): unknown =>
    markerSource.role === "untraced" || markerSource.role === "contains" ? markerSource : markerSource.declaration;
  const markerSources = new Map(
    shapes.flatMap((shape) => shape.markerSources).map((markerSource) => [keyOf(markerSource), markerSource]),
  );
  return [...markerSources.values()].map((markerSource) =>
    isCarried(markerSource) ? { ...markerSource, role } : markerSource,
  );
}
