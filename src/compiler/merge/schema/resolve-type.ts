// From the parser's types to schema nodes.
import { isTyped } from "../../../apiserver/seen-by-rules.js";
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { isWhole } from "../../../core/json.js";
import type { Location } from "../../../core/location.js";
import { EACH, type FieldPath } from "../../../core/path.js";
import type { SchemaType } from "../../../schema/crd.js";
import { type Marker, markersNamed, type Notes, reportBadValue } from "../../markers/marker.js";
import type { ApiField, ApiType, LiteralValue } from "../../model/api.js";
import { invalidNode, markersWithin, nodeOf, PRESERVE, valueOf } from "../../model/node.js";
import type { MarkerTrace, NodeRule, ResolvedProperty, SchemaNode } from "../../model/resolved.js";
import { SCALARS } from "../../model/scalars.js";
import { unionOf } from "../unions/union.js";
import { applyNotes } from "./apply-markers.js";
import { finish } from "./finish.js";
import { markersWrittenIn, reportLostMarkers } from "./lost-markers.js";
import { keysRule, narrowedValuesRule, UncheckableKeys } from "./map-keys.js";
import { meaningOf, withoutProse } from "./to-schema.js";

type Of<Is extends ApiType["is"]> = Extract<ApiType, { is: Is }>;

/** The field whose value is being resolved. */
interface Place {
  readonly path: FieldPath;
  readonly at: Location;
}

/**
 * Drops the list-map markers of a derived list whose keys became optional, as under DeepPartial. The server refuses
 * optional keys, and the markers were written for the original type, which the user may not own.
 */
function withoutOptionalKeys(notes: Notes, { items }: SchemaNode, report: DiagnosticReporter): Notes {
  const isOptional = (name: string): boolean => {
    const key = items?.properties?.get(name);
    return key !== undefined && !key.required.value && valueOf(key.schema, "default") === undefined;
  };
  const isOwn = ({ through }: Marker): boolean => through.length === 0;
  const marker = markersNamed(notes.markers, "listMapKey").find((each) => each.value.some(isOptional));
  if (!marker) return notes;
  const message = `The list's key "${marker.value.find(isOptional)}" has become optional, which @listType map does not allow.`;
  const isAboutKeys = (each: Marker): boolean =>
    isOwn(each) && (each.name === "listType" || each.name === "listMapKey");
  for (const { at } of notes.markers.filter(isAboutKeys)) report("bad-list-type", { message, at });
  return { ...notes, markers: notes.markers.filter((each) => !isAboutKeys(each)) };
}

function literalType(value: LiteralValue): SchemaType {
  if (typeof value === "string") return "string";
  return typeof value === "boolean" ? "boolean" : isWhole(value) ? "integer" : "number";
}

/** Whether an index signature of this type only opens the object, and does not make a map of it. */
function isAnything(type: ApiType): boolean {
  return type.is === "union" ? type.members.some(isAnything) : type.is === "scalar" && type.name === "unknown";
}

/** A union of numbers and strings has no one schema as a key, so its members are taken one by one. */
function keyAlternatives(type: ApiType): readonly ApiType[] {
  if (type.is === "annotated" && type.notes.markers.length === 0) return keyAlternatives(type.type);
  if (type.is === "never") return [];
  return type.is === "union" ? type.members.flatMap(keyAlternatives) : [type];
}

export class TypeResolver {
  private readonly objects = new WeakMap<readonly ApiField[], SchemaNode>();
  /** The places of the diagnostics so far. A shared type is resolved, and so reported on, only once. */
  private readonly reported = new Set<unknown>();

  constructor(private readonly reportAnywhere: DiagnosticReporter) {}

  /** After any diagnostic, a kind's diagnostics depend on the kinds resolved before it, so they cannot be cached. */
  get hasReported(): boolean {
    return this.reported.size > 0;
  }

  /** Returns the finished schema of a kind that is declared at `at`. */
  resolveRoot(type: ApiType, at: Location): SchemaNode {
    const schema = this.resolveValue(type, { path: [], at });
    reportLostMarkers(type, schema, this.reported, this.reportAnywhere);
    return schema;
  }

  /** Returns the finished schema of a value that has no field of its own: a root, an item or a map's value. */
  private resolveValue(type: ApiType, place: Place): SchemaNode {
    return finish(this.resolve(type, place), this.reportAt(place));
  }

  private reportAt({ path }: Place): DiagnosticReporter {
    return (code, finding) => {
      this.reported.add(finding.at);
      this.reportAnywhere(code, { path, ...finding });
    };
  }

  private resolve(type: ApiType, place: Place): SchemaNode {
    const node = this.resolveForm(type, place);
    return type.declared && node.properties && !node.declared ? { ...node, declared: type.declared } : node;
  }

  private resolveForm(type: ApiType, place: Place): SchemaNode {
    const { at } = type;
    switch (type.is) {
      case "scalar":
        return nodeOf(type.pattern === undefined ? SCALARS[type.name] : { type: "string", pattern: type.pattern }, at, {
          scalar: type.name,
        });
      case "literal":
        return nodeOf({ type: literalType(type.value), enum: [type.value] }, at);
      case "null":
        return nodeOf({ nullable: true }, at, { state: "empty" });
      case "undefined":
      case "never":
        return nodeOf({}, at, { state: "empty" });
      case "invalid":
        return invalidNode(at);
      case "schemaless":
        return nodeOf({}, at, { state: "schemaless" });
      case "beyondDepth": {
        const items = type.type === "array" ? nodeOf(SCALARS.unknown, at, { state: "beyondDepth" }) : undefined;
        return nodeOf({ type: type.type, [PRESERVE]: items ? undefined : true }, at, { state: "beyondDepth", items });
      }
      case "annotated":
        return this.resolveAnnotated(type, place);
      case "list":
        return this.resolveList(type, place);
      case "union":
        return unionOf(
          type.members.map((member) => this.resolve(member, place)),
          type.ordered,
          place.at,
          this.reportAt(place),
        );
      case "object": {
        // A map's values are located at the field that has it.
        if (type.values) return this.resolveObject(type, place);
        const node = this.objects.get(type.fields) ?? this.resolveObject(type, place);
        this.objects.set(type.fields, node);
        return node;
      }
    }
  }

  private resolveAnnotated(annotated: Of<"annotated">, place: Place): SchemaNode {
    const { type, notes, rulesLast } = annotated;
    const node = this.resolve(type, place);
    // A type without values satisfies all of its markers, so they count as applied.
    if (node.state === "empty" || node.state === "impossible")
      return { ...node, markers: markersWrittenIn([annotated]) };
    // A level past @maxDepth has none of the fields that its type's markers refer to.
    return applyNotes(
      node,
      node.state === "beyondDepth" ? { ...notes, markers: [] } : notes,
      rulesLast,
      this.reportAt(place),
    );
  }

  private resolveList({ items: positions, minItems, maxItems, at }: Of<"list">, place: Place): SchemaNode {
    const [items, ...others] = positions.map((each) =>
      this.resolveValue(each, { ...place, path: [...place.path, EACH] }),
    );
    if ([items, ...others].some((each) => each?.state === "invalid")) return invalidNode(at);
    if (items && others.every((each) => meaningOf(each) === meaningOf(items)))
      return nodeOf({ type: "array", minItems, maxItems }, at, { items, markers: markersWithin(others) });
    const message = items
      ? "The items of this tuple differ in type, but a list has one type for all."
      : "An empty tuple has no item type.";
    this.reportAt(place)("unsupported-type", {
      message,
      at: place.at,
      fix: "Use an object with a field for each item, or T[].",
    });
    return invalidNode(at);
  }

  private resolveObject({ fields, values: indexType, at, ...ofMap }: Of<"object">, place: Place): SchemaNode {
    const properties = new Map<string, ResolvedProperty>();
    const absent: string[] = [];
    const rules: NodeRule[] = [];
    const markers: MarkerTrace[] = [];
    let impossible: ApiField | undefined;
    for (const field of fields) {
      const fieldPlace = { path: [...place.path, field.name], at: field.at };
      const type = this.resolve(field.type, fieldPlace);
      if (type.state !== "empty" || valueOf(type, "nullable")) {
        const schema = this.resolveField(field, type, fieldPlace);
        const deprecated = field.notes.findLast((notes) => notes.deprecated !== undefined)?.deprecated;
        properties.set(field.name, { schema, required: field.required, at: field.at, deprecated });
        rules.push(...this.parentRules(field, schema, fieldPlace));
      } else if (field.required.value) impossible ??= field;
      else {
        absent.push(field.name);
        // The inherited markers count as applied: this field overrides theirs and rules its value out.
        markers.push(...markersWrittenIn([], [{ ...field, notes: field.notes.filter(({ borrowed }) => borrowed) }]));
      }
    }
    // A union drops such a member. Anywhere else `finish` reports it, at the field that cannot be set.
    if (impossible)
      return nodeOf({}, impossible.at, {
        state: "impossible",
        markers: markersWrittenIn(indexType ? [indexType] : [], fields),
      });

    const structure = { properties, absent, rules, markers };
    if (indexType && isAnything(indexType)) {
      const ofKeys = this.resolveKeys(ofMap, undefined, place);
      return nodeOf(SCALARS.RawExtension, at, { ...structure, markers: [...markers, ...ofKeys.markers] });
    }
    if (!indexType || indexType.is === "never") return nodeOf({ type: "object" }, at, structure);
    if (properties.size === 0) {
      const values = this.resolveValue(indexType, { ...place, path: [...place.path, EACH] });
      const ofKeys = this.resolveKeys(ofMap, values, place);
      return nodeOf({ type: "object" }, at, { values, rules: ofKeys.rules, markers: [...markers, ...ofKeys.markers] });
    }
    this.reportAt(place)("unsupported-type", {
      message: "An object cannot have both fields and an index signature of a type.",
      at: indexType.at,
      fix: "Move the entries to a field of their own, or make the index signature's type unknown.",
    });
    return invalidNode(at);
  }

  /** `values` is undefined for an object whose unknown fields are preserved. */
  private resolveKeys(
    { keys, narrowed = [] }: Pick<Of<"object">, "keys" | "narrowed">,
    values: SchemaNode | undefined,
    place: Place,
  ): Pick<SchemaNode, "rules" | "markers"> {
    const signatures = [...(keys ? [{ keys, values: undefined }] : []), ...narrowed];
    const results = signatures.map((each) => this.resolveSignature(each.keys, each.values, values, place));
    return { rules: results.flatMap(({ rules }) => rules), markers: results.flatMap(({ markers }) => markers) };
  }

  /** With `narrower`, the rule constrains the values at matching keys. Without it, the rule constrains all keys. */
  private resolveSignature(
    keys: ApiType,
    narrower: ApiType | undefined,
    values: SchemaNode | undefined,
    place: Place,
  ): Pick<SchemaNode, "rules" | "markers"> {
    const types = keyAlternatives(keys).map((each) => this.resolveValue(each, place));
    const wanted = narrower && this.resolveValue(narrower, place);
    const markers = markersWithin(wanted ? [...types, wanted] : types);
    if ([values, wanted, ...types].some((each) => each?.state === "invalid")) return { rules: [], markers };
    const unchecked = (reason: string, fix?: string): void =>
      this.reportAt(place)("keys-unchecked", {
        message: `The keys of this map cannot be checked: ${reason}.`,
        at: place.at,
        related: [{ ...keys.at, message: "the keys' type" }],
        fix,
      });
    try {
      const rule = wanted ? narrowedValuesRule(types, wanted, values, keys.at) : keysRule(types, keys.at);
      if (rule && values && isTyped(withoutProse(values))) return { rules: [rule], markers };
      if (rule)
        unchecked(
          "rules cannot see a map whose values have no type",
          "Give the values a type, or make the keys string.",
        );
    } catch (error) {
      if (!(error instanceof UncheckableKeys)) throw error;
      unchecked(error.message, wanted && "Make a map for each type of value.");
    }
    return { rules: [], markers };
  }

  private resolveField(field: ApiField, type: SchemaNode, place: Place): SchemaNode {
    const report = this.reportAt(place);
    if (type.state === "impossible") return finish(type, report);
    const reportDropped: DiagnosticReporter = (_code, { message, at }) =>
      report("markers-dropped", {
        message: `${message} It is left off the field that is derived from this one.`,
        at,
        fix: "Write the derived type out, with markers of its own.",
        related: field.notes.findLast(({ derivedAt }) => derivedAt)?.derivedAt,
      });
    const node = field.notes.reduce(
      (each, notes) =>
        notes.borrowed
          ? applyNotes(each, withoutOptionalKeys(notes, each, reportDropped), false, reportDropped)
          : applyNotes(each, notes, false, report),
      type,
    );
    return finish({ ...node, at: field.at }, report);
  }

  /** The rules may come from the field's own markers or from those of its type. */
  private parentRules(field: ApiField, schema: SchemaNode, place: Place): NodeRule[] {
    if (schema.rules.length === 0 || (field.required.value && !valueOf(schema, "nullable"))) return [];
    const needing = schema.rules.filter(({ parentRule, conditional }) => parentRule && !conditional);
    // A field and its type may have the same marker. The field's rules come first, and the first one counts.
    return needing
      .filter((rule) => rule === needing.find(({ parentRule }) => parentRule === rule.parentRule))
      .flatMap(({ parentRule, at }) => {
        try {
          return parentRule ? [{ value: parentRule(field.name), at }] : [];
        } catch (error) {
          const spelling = schema.markers.find((marker) => marker.at === at)?.spelling ?? "The marker";
          reportBadValue(error, { spelling, at }, this.reportAt(place));
          return [];
        }
      });
  }
}
