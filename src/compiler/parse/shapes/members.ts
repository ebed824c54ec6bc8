// The members of an interface, a class or an object literal type, with those of its bases.
import { hasModifier, type TS, ts } from "../compiler.js";
import { childrenOf } from "../sources/reach.js";
import { readType } from "./checked/read-type.js";
import { type FieldNode, isFieldNode } from "./fields.js";
import {
  bare,
  binding,
  has,
  type MarkerSource,
  markerSourcesAs,
  type Member,
  type MemberDeclaration,
  type ObjectForm,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  unsupported,
  withBindingsOf,
  type WrittenRef,
} from "./shape.js";
import { isAnyString, isBareString, notJson } from "./standard-names.js";
import { hintsFrom } from "./syntax-hints.js";
import { partsOf } from "./type-queries.js";

function elementsOf(node: TS.Node): TS.Node[] {
  const elements: readonly TS.Node[] = (node as TS.InterfaceDeclaration | TS.ClassDeclaration).members;
  return [...elements, ...elements.filter(ts.isConstructorDeclaration).flatMap(({ parameters }) => [...parameters])];
}

/** An object literal type cannot have `this`, so the search does not enter one. */
function thisIn(type: TS.Node): TS.ThisTypeNode | undefined {
  if (!type.getSourceFile().text.slice(type.pos, type.end).includes("this")) return undefined;
  const queue = [type];
  for (const node of queue) {
    if (ts.isThisTypeNode(node)) return node;
    if (!ts.isTypeLiteralNode(node)) queue.push(...childrenOf(node));
  }
  return undefined;
}

/** Returns an error for a name that is not a constant, and nothing for a symbol, which JSON leaves out. */
function fieldName(context: ShapeContext, ref: WrittenRef, { name }: FieldNode): string | TypeShape | undefined {
  if (!ts.isComputedPropertyName(name)) return "text" in name ? name.text : undefined;
  const type = context.types.checker.getTypeAtLocation(name.expression);
  if (type.isStringLiteral() || type.isNumberLiteral()) return String(type.value);
  if (type.flags & ts.TypeFlags.ESSymbolLike) return undefined;
  return unsupported(`the name ${name.getText()} is not a constant`, "Write the name out.", withBindingsOf(ref, name));
}

/** A member that two parts of an intersection have is of both types. */
function intersectMembers(context: ShapeContext, first: Member | undefined, second: Member): Member {
  if (!first || first === second) return second;
  return {
    name: second.name,
    type: context.types.both(first.type, second.type),
    optional: first.optional && second.optional,
    definite: first.definite || second.definite,
    key: second.key ?? first.key,
    declarations: [
      ...first.declarations.filter(({ node }) => !second.declarations.some((each) => each.node === node)),
      ...second.declarations,
    ],
  };
}

/** Whether the parts are objects that add up with no member, and no index signature, in two of them. */
export function areDisjointObjects(parts: readonly TypeShape[]): boolean {
  const seen = new Map<string, Member>();
  let signatures = 0;
  return parts.every(({ body }) => {
    if (body.is !== "object" || body.usesThis || body.narrowed || body.valuesDependOnKey) return false;
    for (const [name, member] of body.members) {
      if ((seen.get(name) ?? member) !== member) return false;
      seen.set(name, member);
    }
    return !body.values || ++signatures === 1;
  });
}

/** Index signatures for different keys are united. For the same keys, the markers of both apply. */
function combineKeys({ types }: ShapeContext, a: TypeRef, b: TypeRef): TypeRef {
  return types.same(types.typeOf(a), types.typeOf(b)) ? types.both(a, b) : types.either(a, b);
}

/**
 * Merges the objects among `parts`. Unless they are disjoint, the result serves only as hints for the checker's answer.
 */
export function combineObjects(context: ShapeContext, parts: readonly TypeShape[]): ObjectForm {
  const members = new Map<string, Member>();
  const errors = new Set<TypeShape>();
  let values: TypeRef | undefined;
  let keys: TypeRef | undefined;
  let usesThis = false;
  for (const { body } of parts) {
    if (body.is !== "object") continue;
    for (const [name, member] of body.members) members.set(name, intersectMembers(context, members.get(name), member));
    values = values && body.values ? context.types.both(values, body.values) : (values ?? body.values);
    keys = keys && body.keys ? combineKeys(context, keys, body.keys) : (keys ?? body.keys);
    usesThis ||= body.usesThis === true;
    for (const error of body.errors) errors.add(error);
  }
  return { is: "object", members, values, keys, usesThis, errors: [...errors] };
}

function baseErrors(base: TypeShape): TypeShape[] {
  if (has(base, "error")) return [base];
  const isExtensible =
    has(base, "object") || has(base, "list") || (has(base, "scalar") && base.body.name === "RawExtension");
  return isExtensible ? [] : [unsupported("only an object type can be extended", "Use an alias instead.", base.origin)];
}

type Declared = Pick<Member, "type" | "optional">;

function agree({ types }: ShapeContext, a: Declared, b: Declared): boolean {
  const typeOf = ({ type }: Declared): TS.Type => types.defined(types.typeOf(type));
  return a.optional === b.optional && types.same(typeOf(a), typeOf(b));
}

/** tsc reports such a field, and goes on with the declaration that it met first. */
function disagreement(name: string, origin: TypeRef): TypeShape {
  return unsupported(`the declarations of ${name} differ in type`, "Give all of them one type, as tsc asks.", origin);
}

/** The fields that the bases of a merged interface disagree on, and that it does not declare itself. */
function baseDisagreements(context: ShapeContext, bases: readonly TypeShape[], names: readonly string[]): string[] {
  return names.filter((name) => {
    const [first, ...others] = bases.flatMap(({ body }) => (body.is === "object" && body.members.get(name)) || []);
    return first && others.some((other) => !agree(context, first, other));
  });
}

/** Collects what is written in the declarations of one object type, on top of what it inherits. */
class WrittenObject {
  readonly members: Map<string, Member>;
  readonly errors: TypeShape[];
  /** The own index signatures. */
  readonly signatures: { readonly key: WrittenRef; readonly value: WrittenRef }[] = [];
  usesThis: boolean;
  /** Each member has a written name and a written type. */
  isExplicit = true;

  constructor(
    private readonly context: ShapeContext,
    private readonly inherited: ObjectForm,
  ) {
    this.members = new Map(inherited.members);
    this.errors = [...inherited.errors];
    this.usesThis = inherited.usesThis === true;
  }

  add(ref: WrittenRef): void {
    const declared = new Set<string>();
    for (const node of elementsOf(ref.node)) {
      if (ts.isIndexSignatureDeclaration(node) && !hasModifier(node, ts.ModifierFlags.Static))
        this.signatures.push({
          key: withBindingsOf(ref, node.parameters[0]?.type ?? node),
          value: this.typeRef(ref, node.type),
        });
      if (!isFieldNode(node)) continue;
      const name = fieldName(this.context, ref, node);
      this.isExplicit &&= node.type !== undefined && !ts.isComputedPropertyName(node.name);
      if (typeof name === "object") this.errors.push(name);
      if (typeof name !== "string") continue;
      if (declared.has(name) && !ts.isMethodSignature(node)) {
        this.errors.push(
          unsupported(`the field ${name} is declared twice`, "Remove one of them.", withBindingsOf(ref, node)),
        );
      }
      declared.add(name);
      this.addField(ref, name, node);
    }
  }

  private addField(ref: WrittenRef, name: string, node: FieldNode): void {
    const earlier = this.members.get(name);
    const overrides = earlier === this.inherited.members.get(name);
    const earlierDeclarations = earlier?.declarations.map((each): MemberDeclaration =>
      overrides && each.value === "own" ? { ...each, value: "similar" } : each,
    );
    const type = node.type && !ts.isMethodSignature(node) ? this.typeRef(ref, node.type) : withBindingsOf(ref, node);
    const optional = node.questionToken !== undefined;
    const isRepeat = earlier && !overrides && !ts.isMethodSignature(node);
    if (isRepeat && !agree(this.context, earlier, { type, optional }))
      this.errors.push(disagreement(name, withBindingsOf(ref, node)));
    this.members.set(name, {
      name,
      // A member that an interface declares in two of its parts has both types.
      type: isRepeat ? this.context.types.both(type, earlier.type) : type,
      optional,
      definite: false,
      declarations: [...(earlierDeclarations ?? []), { node, value: "own" }],
    });
  }

  private typeRef(ref: WrittenRef, type: TS.Node): WrittenRef {
    const self = ts.isTypeLiteralNode(ref.node) ? undefined : thisIn(type);
    if (!self) return withBindingsOf(ref, type);
    this.usesThis = true;
    return withBindingsOf(binding(ref, self, { node: self, type: this.context.types.typeOf(ref), from: [ref] }), type);
  }
}

/** `refs` are the declarations that hold the members. */
export function objectShape(
  context: ShapeContext,
  origin: WrittenRef,
  refs: readonly WrittenRef[],
  bases: readonly TypeShape[],
): TypeShape {
  const isCallable = (node: TS.Node): boolean =>
    ts.isCallSignatureDeclaration(node) || ts.isConstructSignatureDeclaration(node);
  if (refs.some(({ node }) => (node as TS.InterfaceDeclaration).members.some(isCallable)))
    return notJson("function", origin);
  const inherited = combineObjects(context, bases);
  const written = new WrittenObject(context, {
    ...inherited,
    errors: [...inherited.errors, ...bases.flatMap(baseErrors)],
  });
  for (const ref of refs) written.add(ref);
  const { members, errors, signatures, usesThis } = written;
  if (refs.length > 1) {
    const untouched = [...members.keys()].filter((name) => members.get(name) === inherited.members.get(name));
    errors.push(...baseDisagreements(context, bases, untouched).map((name) => disagreement(name, origin)));
  }
  const general = signatures.find(({ key }) => isAnyString(context.shapeOf(key)));
  // A signature for all strings covers the others.
  const used = general ? [general] : signatures;
  const keys = [...(inherited.keys ? [inherited.keys] : []), ...used.map(({ key }) => key)].filter(
    (key) => !isBareString(context.shapeOf(key)),
  );
  const covered = signatures.filter((each) => !used.includes(each)).map(({ key }) => context.shapeOf(key));
  const draft: ObjectForm = {
    is: "object",
    members,
    values: general?.value ?? inherited.values,
    keys: keys.length > 0 ? keys.reduce((a, b) => combineKeys(context, a, b)) : undefined,
    usesThis,
    errors,
  };
  // Last base first: the order in which controller-gen lists the rules of embedded structs.
  const markerSources: MarkerSource[] = [
    ...markerSourcesAs("inherited", bases.toReversed()),
    ...markerSourcesAs("dropped", covered),
  ];

  const isPlain =
    refs.length === 1 &&
    written.isExplicit &&
    !usesThis &&
    signatures.length === (general ? 1 : 0) &&
    !(general && inherited.keys) &&
    areDisjointObjects(bases);
  // With an error there is no schema, and the checker may have given up on the members.
  if (isPlain || errors.length > 0) return { ...bare(draft, origin), markerSources };
  const hints = hintsFrom(context, [draft, ...bases.map(({ body }) => body).filter(({ is }) => is === "list")]);
  const values = (key: TS.Type): TypeRef | undefined =>
    signatures.find((each) => partsOf(context.types.typeOf(each.key)).includes(key))?.value ?? inherited.values;
  return { ...readType(context, origin, { ...hints, values }), markerSources };
}
