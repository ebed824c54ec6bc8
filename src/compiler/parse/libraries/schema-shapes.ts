// Converts a library's schema to a `TypeShape`. Each part can also give its TypeScript type, which is needed only when
// a computed type such as `Omit<Spec, "a">` has to be traced back to it.
import { remembered } from "../../../core/memoize.js";
import type { TS } from "../compiler.js";
import type { ParseRun } from "../run.js";
import {
  bare,
  type Form as Body,
  type Member,
  type TypeShape,
  withMarkerSources,
  withoutBindings,
  type WrittenRef,
} from "../shapes/shape.js";
import { partsOf } from "../shapes/type-queries.js";
import { type Field, type Form, type Part, presenceOf, resolved, type Schema } from "./schema.js";

type GetType = () => TS.Type;

function refOf(node: TS.Node, type: GetType, shape: (ref: WrittenRef) => TypeShape): WrittenRef {
  // The node is copied, to tell this schema from others that the same syntax produces.
  const ref: WrittenRef = {
    ...withoutBindings(Object.create(node) as TS.Node),
    given: { type, shape: () => shape(ref) },
  };
  return ref;
}

export class SchemaShapes {
  private readonly refs = new Map<Form, WrittenRef>();

  constructor(private readonly run: ParseRun) {}

  private get checker(): TS.TypeChecker {
    return this.run.shapes.types.checker;
  }

  shapeOf(written: Schema, type: GetType): TypeShape {
    const schema = resolved(written);
    const { form, node, wrappers } = schema;
    const presence = presenceOf(schema);
    const replaced = wrappers.flatMap((each) =>
      each.is === "default" && each !== presence.default ? each.markerSource : [],
    );
    const markerSources = schema.markerSources.filter((markerSource) => !replaced.includes(markerSource));
    const isWrapped = presence.isNullable || presence.isOptional;
    const innerType = isWrapped ? (): TS.Type => this.checker.getNonNullableType(type()) : type;
    const inner = remembered(this.refs, form, () => refOf(node, innerType, (ref) => this.formShape(form, ref)));
    if (!isWrapped) return withMarkerSources(this.run.shapes.shapeOf(inner), markerSources);
    const absent = (is: "null" | "undefined"): WrittenRef =>
      refOf(
        node,
        () => {
          // What a schema returns is never absent if it has a default.
          const wanted = is === "null" ? this.checker.getNullType() : this.checker.getUndefinedType();
          return partsOf(type()).some(({ flags }) => flags & wanted.flags) ? wanted : this.checker.getNeverType();
        },
        (ref) => bare({ is }, ref),
      );
    const members = [
      inner,
      ...(presence.isNullable ? [absent("null")] : []),
      ...(presence.isOptional ? [absent("undefined")] : []),
    ];
    return {
      body: { is: "union", members, ordered: true },
      origin: refOf(node, type, () => this.shapeOf(written, type)),
      markerSources,
    };
  }

  private partRef(part: Part, type: () => TS.Type | undefined): WrittenRef {
    const known = (): TS.Type => type() ?? this.checker.getUnknownType();
    return refOf(part.node, known, () => this.shapeOf(part.get(), known));
  }

  private formShape(form: Form, ref: WrittenRef): TypeShape {
    const { shapes } = this.run;
    if (form.is === "unread" || form.is === "lazy")
      return shapes.shapeOf({ node: ref.node, type: shapes.types.typeOf(ref) });
    return bare(
      this.bodyOf(form, () => shapes.types.typeOf(ref)),
      ref,
    );
  }

  private bodyOf(form: Exclude<Form, { is: "unread" | "lazy" }>, type: GetType): Body {
    if (form.is === "list")
      return { ...form, items: form.items.map((item) => this.partRef(item, () => type().getNumberIndexType())) };
    if (form.is === "union") {
      const members = form.members.map((member) => this.partRef(member, () => this.memberType(member, type())));
      return { is: "union", members, ordered: true };
    }
    if (form.is !== "object") return form;
    return {
      is: "object",
      members: new Map([...form.fields].map(([name, field]) => [name, this.memberOf(name, field, type)])),
      values: form.values && this.partRef(form.values, () => type().getStringIndexType()),
      keys: form.keys && this.partRef(form.keys, () => this.checker.getStringType()),
      errors: [],
    };
  }

  private memberOf(name: string, field: Field, owner: GetType): Member {
    const type = (): TS.Type | undefined => {
      const property = owner().getProperty(name);
      return property && this.checker.getTypeOfSymbol(property);
    };
    return {
      name,
      type: this.partRef(field, type),
      optional: presenceOf(resolved(field.get())).isOptional,
      definite: false,
      declarations: field.declaration ? [{ node: field.declaration, value: "own" }] : [],
    };
  }

  /** The part of a union's TypeScript type that corresponds to one of its members. */
  private memberType(member: Part, union: TS.Type): TS.Type | undefined {
    const { checker } = this;
    const { form } = member.get();
    if (form.is === "literal" && typeof form.value === "string") return checker.getStringLiteralType(form.value);
    const schema = checker.getTypeAtLocation(member.node);
    const candidates = ["_output", "_input", "static"].flatMap((name) => schema.getProperty(name) ?? []);
    const parts = new Set(partsOf(union));
    return candidates
      .map((each) => checker.getTypeOfSymbol(each))
      .find((type) => partsOf(type).every((each) => parts.has(each)));
  }
}
