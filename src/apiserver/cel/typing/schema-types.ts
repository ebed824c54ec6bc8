import { ownValue } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { elementCursor, elementSchemaOf, fieldCursor, type SchemaCursor } from "../../../schema/walk.js";
import { SERVER_LIMITS } from "../../limits.js";
import { utf8 } from "../evaluation/values.js";
import {
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  listOf,
  mapOf,
  type ObjectShape,
  STRING,
  TIMESTAMP,
  type Type,
} from "./types.js";

/** Rules cannot see a value without a type, nor a list or map of such values. */
export function isTyped(schema: Schema): boolean {
  if (schema["x-kubernetes-int-or-string"]) return true;
  const element = elementSchemaOf(schema);
  return element ? isTyped(element) : Boolean(schema.type) && schema.type !== "array";
}

/**
 * Rules can read a resource's apiVersion, kind, metadata.name and metadata.generateName. Unless the schema declares all
 * four as strings, the server replaces what it does declare.
 */
export function withResourceFields(schema: Schema): Schema {
  const { apiVersion, kind, metadata } = schema.properties ?? {};
  const declared = [apiVersion, kind, metadata?.properties?.name, metadata?.properties?.generateName];
  if (declared.every((field) => field?.type === "string")) return schema;
  const text: Schema = { type: "string" };
  const names: Schema = { type: "object", properties: { name: text, generateName: text } };
  return { ...schema, properties: { ...schema.properties, apiVersion: text, kind: text, metadata: names } };
}

export type BoundKeyword = "maxItems" | "maxProperties" | "maxLength";

/** The string formats that rules see as times, with the fewest and most bytes that each takes in JSON. */
const TIME_FORMATS = new Map<string | undefined, { type: Type; fewest: number; most: number }>([
  ["duration", { type: DURATION, fewest: 3, most: 32 }],
  ["date", { type: TIMESTAMP, fewest: 12, most: 12 }],
  ["date-time", { type: TIMESTAMP, fewest: 21, most: 32 }],
]);

const SCALARS: Readonly<Record<string, Type>> = { boolean: BOOL, integer: INT, number: DOUBLE, string: STRING };

/** The most bytes that fit in a request between one pair of brackets or quotes. */
const MAX_CONTENT_BYTES = SERVER_LIMITS.requestBytes - 2;

/** A schema as rules see it: its type, and the sizes that costs are estimated from. */
export class Declared implements ObjectShape {
  readonly schema: Schema;
  readonly type: Type;
  /** The items of a list, or the values of a map. */
  readonly element: Declared | undefined;
  readonly #fields = new Map<string, Declared | undefined>();
  #fewestBytes: number | undefined;

  /** Gives nothing for a schema that rules cannot see. */
  static of(cursor: SchemaCursor, isResource = cursor.schema["x-kubernetes-embedded-resource"]): Declared | undefined {
    return isTyped(cursor.schema) ? new Declared(cursor, isResource ?? false) : undefined;
  }

  private constructor(
    /** The node as it is written. `schema` adds the fields that every resource has. */
    readonly cursor: SchemaCursor,
    readonly isResource: boolean,
  ) {
    this.schema = isResource ? withResourceFields(cursor.schema) : cursor.schema;
    const element = elementCursor(cursor);
    this.element = element && Declared.of(element);
    this.type = this.#findType();
  }

  field(name: string): Declared | undefined {
    if (!this.#fields.has(name)) {
      const schema = ownValue(this.schema.properties, name);
      this.#fields.set(name, schema && Declared.of(fieldCursor(this.cursor, name, schema)));
    }
    return this.#fields.get(name);
  }

  /** The keyword that sets `largestSize`, if any does. */
  get boundKeyword(): BoundKeyword | undefined {
    if (this.element) return this.schema.type === "array" ? "maxItems" : "maxProperties";
    if (this.type === STRING && this.schema.maxLength === undefined && this.schema.enum?.length) return undefined;
    return this.type === STRING || this.type === BYTES || this.type === DYN ? "maxLength" : undefined;
  }

  /** The most elements or bytes that a value can have. The server gives numbers, booleans and objects a size of 0. */
  get largestSize(): number {
    const keyword = this.boundKeyword;
    if (keyword === undefined) {
      if (this.type !== STRING) return this.#timeFormat?.most ?? 0;
      const sizes = (this.schema.enum ?? []).map((value) => (typeof value === "string" ? utf8(value).length : 0));
      return sizes.reduce((a, b) => Math.max(a, b), 0);
    }
    const bound = this.schema[keyword];
    const bytesPerUnit = keyword === "maxLength" && this.type !== BYTES ? 4 : 1;
    if (bound !== undefined) return Math.max(0, Number(bound)) * bytesPerUnit;
    if (this.element === undefined) return MAX_CONTENT_BYTES;
    // An item needs a comma, and an entry a key as well.
    return Math.floor(MAX_CONTENT_BYTES / (this.element.fewestBytes + (keyword === "maxItems" ? 1 : 6)));
  }

  /** The length of the shortest JSON that is valid here. */
  get fewestBytes(): number {
    return (this.#fewestBytes ??= this.#countFewestBytes());
  }

  get #timeFormat(): ReturnType<typeof TIME_FORMATS.get> {
    return this.schema.type === "string" ? TIME_FORMATS.get(this.schema.format) : undefined;
  }

  #findType(): Type {
    const { schema, element } = this;
    if (schema["x-kubernetes-int-or-string"]) return DYN;
    if (element) return schema.type === "array" ? listOf(element.type) : mapOf(STRING, element.type);
    if (schema.type === "string" && schema.format === "byte") return BYTES;
    return (
      this.#timeFormat?.type ?? ownValue(SCALARS, schema.type ?? "") ?? { name: "object", params: [], object: this }
    );
  }

  #countFewestBytes(): number {
    if (this.type === BOOL) return 4;
    if (this.type === INT || this.type === DOUBLE || this.type === DYN) return 1;
    let bytes = this.#timeFormat?.fewest ?? 2;
    for (const name of new Set(this.type.object ? this.schema.required : [])) {
      const field = this.field(name);
      if (field && (field.schema.default ?? null) === null) bytes += utf8(name).length + field.fewestBytes + 4;
    }
    return bytes;
  }
}
