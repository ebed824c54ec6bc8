// Walks a schema and its type side by side, and lists where they differ. It knows nothing of markers.
import type { Symbol as Property, Type } from "ts-morph";
import { isJsonNumber, type JsonValue, ownValue, showJson } from "../../../core/json.js";
import { compareText } from "../../../core/order.js";
import { EACH, type FieldPath } from "../../../core/path.js";
import type { Schema } from "../../../schema/crd.js";
import { asSchema, fieldNames, valueSchemaOf } from "../../../schema/walk.js";
import type { Field, JsonType, JsonTypes } from "./json-type.js";
import { nameInJson } from "./kubernetes-packages.js";

export type Aspect =
  | "missing"
  | "extra"
  | "required"
  | "optional"
  | "type"
  | "no type"
  | "nullable"
  | "not nullable"
  | "fewer values"
  | "more values";

export interface Position {
  readonly path: FieldPath;
  /** The keys that lead from the root schema to this one. */
  readonly schemaPath: readonly string[];
  /** Those of the nearest field. A union's members each have their own. */
  readonly properties: readonly Property[];
  readonly parent?: Position;
  /** The objects and lists that the value is inside. */
  readonly enclosing: readonly Type[];
}

export interface Disagreement {
  readonly aspect: Aspect;
  readonly position: Position;
  /** These complete "tsc says that it" and "the schema". */
  readonly inType: string;
  readonly inSchema: string;
  /** The type is `any` or `unknown`, and the schema has a type. */
  readonly isOfAnyType?: boolean;
}

/** At the root these have a fixed schema, in which only the metadata's names follow their types. */
const ROOT_FIELDS = new Set(["apiVersion", "kind", "metadata"]);
const NAME_FIELDS = ["name", "generateName"];

const ANY = "any value";
const INT_OR_STRING = "integer or string";

function typeInSchema(schema: Schema): string {
  return schema["x-kubernetes-int-or-string"] ? INT_OR_STRING : (schema.type ?? ANY);
}

/** The first is the best. A mix of kinds that Kubernetes has no type for can only be left open. */
function fittingTypes({ isAny, kinds }: JsonType): [string, ...string[]] {
  const [first = "null", ...others] = [...kinds].filter((kind) => kind !== "integer" || !kinds.has("number"));
  if (isAny) return [ANY];
  if (others.length === 0) return [first];
  if (others.length > 1 || !kinds.has("string")) return [ANY];
  return kinds.has("number") ? [INT_OR_STRING, ANY] : kinds.has("integer") ? [INT_OR_STRING] : [ANY];
}

/** The server refuses null beside a plain `enum`, so a nullable schema has its own in `allOf`. */
function enumOf(schema: Schema): readonly JsonValue[] | undefined {
  return schema.enum ?? (schema.nullable ? schema.allOf?.find((each) => each.enum)?.enum : undefined);
}

/** The checker holds a number as a float, so a larger one is compared as one too. */
const showValues = (values: readonly JsonValue[]): string[] =>
  values.map((value) => showJson(isJsonNumber(value) ? Number(value) : value)).sort(compareText);

function isOpen(schema: Schema): boolean {
  return schema["x-kubernetes-preserve-unknown-fields"] === true && !schema.properties && !schema.additionalProperties;
}

/** Whether the type is inside itself here, which is where `@maxDepth` may stop the schema. */
function recurs({ objects, lists }: JsonType, { enclosing }: Position): boolean {
  const isSameObject = (a: Type, b: Type): boolean =>
    a === b || (a.getSymbol() !== undefined && a.getSymbol() === b.getSymbol());
  return (
    lists.some((list) => enclosing.includes(list)) ||
    objects.some((object) => enclosing.some((outer) => isSameObject(object, outer)))
  );
}

export class SchemaComparison {
  readonly disagreements: Disagreement[] = [];
  comparedFields = 0;
  /** The values for which the checker gives no type to compare. */
  readonly unresolved: Position[] = [];

  constructor(
    private readonly types: JsonTypes,
    /** Whether a `string` may be a quantity, whose schema is an integer or a string with a pattern. */
    private readonly hasStringQuantity: boolean,
  ) {}

  compareKind(type: Type, schema: Schema): void {
    this.compareValue(this.types.describe([type]), schema, { path: [], schemaPath: [], properties: [], enclosing: [] });
  }

  private differ(aspect: Aspect, position: Position, inType: string, inSchema: string, isOfAnyType?: boolean): void {
    this.disagreements.push({ aspect, position, inType, inSchema, isOfAnyType });
  }

  private skip(position: Position): void {
    this.unresolved.push(position);
  }

  private compareValue(type: JsonType, schema: Schema, position: Position): void {
    if (type.isUnresolved) return this.skip(position);
    if (isOpen(schema) && recurs(type, position)) return;
    const [fitting, actual] = [fittingTypes(type), typeInSchema(schema)];
    const mayBeQuantity = this.hasStringQuantity && !type.literals && (schema.pattern ?? schema.allOf) !== undefined;
    if (fitting[0] === "string" && mayBeQuantity) fitting.push(INT_OR_STRING);
    if (!fitting.includes(actual))
      this.differ(
        actual === ANY ? "no type" : "type",
        position,
        `is of type ${fitting[0]}`,
        `has ${actual}`,
        type.isAny,
      );
    if (actual === ANY || type.isAny) return;
    if (type.takesNull && !schema.nullable) this.differ("not nullable", position, "may be null", "is not nullable");
    if (!type.takesNull && schema.nullable) this.differ("nullable", position, "is never null", "is nullable");
    if (!fitting.includes(actual)) return;
    this.compareLiterals(type, schema, position);
    const inside = { ...position, enclosing: [...position.enclosing, ...type.objects, ...type.lists] };
    if (actual === "array")
      this.compareElement(this.types.itemsOf(type.lists), asSchema(schema.items), "items", inside);
    if (actual === "object") this.compareObject(type.objects, schema, inside);
  }

  private compareLiterals({ literals, kinds }: JsonType, schema: Schema, position: Position): void {
    const listed = enumOf(schema) ?? (schema.type === "boolean" ? [true, false] : undefined);
    const [wanted, found] = [literals && showValues(literals), listed && showValues(listed)];
    const show = (values: readonly string[] | undefined): string =>
      values?.join(", ") ?? `any ${[...kinds].join(" or ")}`;
    const exceeds = (a: readonly string[] | undefined, b: readonly string[] | undefined): boolean =>
      b !== undefined && (a === undefined || a.some((value) => !b.includes(value)));
    const aspect = exceeds(found, wanted) ? "more values" : exceeds(wanted, found) ? "fewer values" : undefined;
    if (aspect) this.differ(aspect, position, `takes ${show(wanted)}`, `takes ${show(found)}`);
  }

  private compareElement(type: JsonType, schema: Schema | undefined, keyword: string, outer: Position): void {
    const position = {
      ...outer,
      path: [...outer.path, EACH],
      schemaPath: [...outer.schemaPath, keyword],
      parent: outer,
    } satisfies Position;
    const exists = type.kinds.size > 0;
    if (exists && schema) this.compareValue(type, schema, position);
    else if (exists) this.differ("missing", position, "exists", "lacks it");
    else if (schema) this.differ("extra", position, "does not exist", "has it");
  }

  private compareObject(objects: readonly Type[], schema: Schema, position: Position): void {
    const fields = new Map(
      [...this.types.fieldsOf(objects)].map(([name, field]) => [nameInJson(name, field.properties), field]),
    );
    const names = [...new Set([...fields.keys(), ...fieldNames(schema)])].sort(compareText);
    for (const name of names.filter((each) => position.path.length > 0 || !ROOT_FIELDS.has(each)))
      this.compareField(name, fields.get(name), schema, position);
    const metadata = position.path.length === 0 ? fields.get("metadata") : undefined;
    if (metadata) this.compareNames(metadata, schema.properties?.metadata ?? {}, position);

    const [values, valueSchema] = [this.types.valuesOf(objects), valueSchemaOf(schema)];
    if (values.kinds.size === 0 && this.types.hasPatternKeys(objects)) return this.skip(position);
    // An index signature of `unknown`, or of a union of all JSON, opens the object. It does not make a map of it.
    const opens = values.isAny || (fittingTypes(values)[0] === ANY && isOpen(schema));
    if (valueSchema || !opens) this.compareElement(values, valueSchema, "additionalProperties", position);
  }

  /** A name that takes any string needs no schema, and the server lets no schema require one. */
  private compareNames(metadata: Field, schema: Schema, root: Position): void {
    const { objects } = metadata.type;
    for (const name of NAME_FIELDS) {
      const field = this.types.fieldsOf(objects).get(name);
      if (!field?.type.literals?.length || field.properties.length < objects.length) continue;
      const position: Position = {
        ...root,
        path: ["metadata", name],
        schemaPath: ["properties", "metadata", "properties", name],
        properties: [...field.properties, ...metadata.properties],
        parent: root,
      };
      const own = schema.properties?.[name];
      if (own) this.compareLiterals(field.type, own, position);
      else this.differ("missing", position, "is restricted", "lacks it");
    }
  }

  private compareField(name: string, field: Field | undefined, owner: Schema, outer: Position): void {
    const position: Position = {
      path: [...outer.path, name],
      schemaPath: [...outer.schemaPath, "properties", name],
      properties: field?.properties ?? [],
      parent: outer,
      enclosing: outer.enclosing,
    };
    const schema = ownValue(owner.properties, name);
    if (!field) return this.differ("extra", position, "does not exist", "has it");
    if (!schema) return this.differ("missing", position, "exists", "lacks it");
    if (!field.type.isUnresolved) this.comparedFields++;
    const isRequired = owner.required?.includes(name) === true;
    if (isRequired && field.isOptional) this.differ("required", position, "is optional", "requires it");
    if (!isRequired && field.isOptional === false)
      this.differ("optional", position, "is required", "does not require it");
    this.compareValue(field.type, schema, position);
  }
}
