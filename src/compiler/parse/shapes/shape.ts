// A shape is one level of a type. Shapes follow what was written for as long as they can, because the checker
// forgets aliases such as `type Name = string` and the order of a union. The checker decides what is computed:
// which keys a mapped type has, and which way a conditional goes.
import type { DiagnosticCode } from "../../../core/catalogue/index.js";
import type { DiagnosticDetails } from "../../../core/diagnostic.js";
import type { LeafType, ScalarName } from "../../model/api.js";
import type { TS } from "../compiler.js";
import type { Scope } from "../sources/scope.js";

/** The arguments of the type parameters in scope, by name. */
export type Bindings = ReadonlyMap<string, { readonly parameter: TS.TypeParameterDeclaration; readonly site: Site }>;

export interface WrittenSite {
  readonly node: TS.Node;
  readonly bindings: Bindings;
}

/** A type that only the checker knows. `node` is the syntax that led to it. */
export interface CheckedSite {
  readonly node: TS.Node;
  readonly type: TS.Type;
  /** Set on the key of a mapped type: the member that is being mapped, and where the template stands for its value. */
  readonly mapping?: { readonly member: Member; readonly accesses: readonly TS.Node[] };
}

/** A type, not yet looked into. */
export type Site = WrittenSite | CheckedSite;

/** A declaration on the way to a type's body, and what becomes of its comments. */
export interface Layer {
  readonly declaration: TS.Node;
  /**
   * `defines`: it declares the object. `names`: it is an alias of, or a field that has, the type.
   * `inherited`: a base, whose markers carry over without its description. `dropped`: nothing carries over.
   */
  readonly role: "defines" | "names" | "inherited" | "dropped";
  readonly args: readonly Site[];
}

export interface MemberDeclaration {
  readonly node: TS.Node;
  /**
   * Whose value its markers were written for. `own`: this member's. `similar`: one that this overrides or is computed
   * from, so they may no longer fit. `other`: one that this merely has the name of, or wraps.
   */
  readonly value: "own" | "similar" | "other";
}

export interface Member {
  readonly name: string;
  readonly type: Site;
  readonly optional: boolean;
  /** `-?` took its optionality away, whatever its type or folder says. */
  readonly definite: boolean;
  /** A later one wins. */
  readonly declarations: readonly MemberDeclaration[];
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
  readonly items: readonly Site[];
  readonly minItems?: number;
  readonly maxItems?: number;
}

export interface ObjectForm {
  readonly is: "object";
  readonly members: ReadonlyMap<string, Member>;
  /** The type of an index signature. */
  readonly values?: Site;
  /** Bases and members that could not be read. The rest still is, so that one run shows every mistake. */
  readonly errors: readonly Shape[];
}

export interface UnionForm {
  readonly is: "union";
  readonly members: readonly Site[];
  readonly ordered: boolean;
}

export type Form = LeafType | ListForm | ObjectForm | UnionForm | ErrorForm;

export interface Shape<Body extends Form = Form> {
  readonly body: Body;
  /** Where the body is written. */
  readonly origin: Site;
  /** Innermost first. */
  readonly layers: readonly Layer[];
}

/** What the rules for each sort of type share. */
export interface ShapeContext {
  readonly scope: Scope;
  shapeOf(site: Site): Shape;
  /** The shape of a named type, from all of its declarations. */
  declaredShape(declarations: readonly TS.Node[], args: readonly Site[], reference: Site): Shape;
  /** The members of a union and of the unions in it; for any other type, the site itself. */
  alternativesOf(site: Site): Site[];
  /** These two start the checker. */
  checker(): TS.TypeChecker;
  typeOf(site: Site): TS.Type;
  /** Sites for `a & b`, `a | undefined`, `a[b]`, and `a` without undefined. */
  both(a: Site, b: Site): Site;
  orUndefined(a: Site): Site;
  indexed(a: Site, b: Site): Site;
  defined(a: Site): Site;
}

export const NO_BINDINGS: Bindings = new Map();

export function bare(body: Form, origin: Site): Shape {
  return { body, origin, layers: [] };
}

export function scalar(name: ScalarName, origin: Site): Shape {
  return bare({ is: "scalar", name }, origin);
}

export function unsupported(message: string, fix: string | undefined, origin: Site): Shape {
  return bare({ is: "error", code: "unsupported-type", message, fix }, origin);
}

export function has<Is extends Form["is"]>(shape: Shape, is: Is): shape is Shape<Extract<Form, { is: Is }>> {
  return shape.body.is === is;
}

/** Another node in the scope of the same type parameters. */
export function beside({ bindings }: WrittenSite, node: TS.Node): WrittenSite {
  return { node, bindings };
}

export function binding(site: WrittenSite, parameter: TS.TypeParameterDeclaration, argument: Site): WrittenSite {
  return { node: site.node, bindings: new Map(site.bindings).set(parameter.name.text, { parameter, site: argument }) };
}

/** The layers of the shapes that another is made from, each declaration once. */
export function layersAs(role: "inherited" | "dropped", shapes: readonly Shape[]): Layer[] {
  const layers = new Map(shapes.flatMap((shape) => shape.layers).map((layer) => [layer.declaration, layer]));
  return [...layers.values()].map((layer) => (layer.role === "dropped" ? layer : { ...layer, role }));
}
