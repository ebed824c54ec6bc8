// Upstream: apiserver/pkg/cel/common/schemas.go SchemaDeclType
import { ownValue } from "../../../core/json.js";
import { DEFAULT_RELEASE, type Release } from "../../../core/release.js";
import type { Schema } from "../../../schema/crd.js";
import { elementCursor, fieldCursor, type SchemaCursor } from "../../../schema/walk.js";
import { SERVER_LIMITS } from "../../limits.js";
import { fewestBytesOf, isTyped, withResourceFields } from "../../seen-by-rules.js";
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

export type BoundKeyword = "maxItems" | "maxProperties" | "maxLength";

/** The string formats that rules see as times, with the most bytes that each takes in JSON. */
const TIME_FORMATS = new Map<string | undefined, { type: Type; most: number }>([
  ["duration", { type: DURATION, most: 32 }],
  ["date", { type: TIMESTAMP, most: 12 }],
  ["date-time", { type: TIMESTAMP, most: 32 }],
]);

const SCALARS: Readonly<Record<string, Type>> = { boolean: BOOL, integer: INT, number: DOUBLE, string: STRING };

/** The most bytes that fit in a request between one pair of brackets or quotes. */
export const MAX_CONTENT_BYTES = SERVER_LIMITS.requestBytes - 2;

/** A schema as rules see it: its type, and the sizes that costs are estimated from. */
export class Declared implements ObjectShape {
  readonly schema: Schema;
  readonly type: Type;
  /** The items of a list, or the values of a map. */
  readonly element: Declared | undefined;
  readonly #fields = new Map<string, Declared | undefined>();
  #fewestBytes: number | undefined;

  /** Returns undefined for a schema that rules cannot see. */
  static of(
    cursor: SchemaCursor,
    release = DEFAULT_RELEASE,
    isResource = cursor.schema["x-kubernetes-embedded-resource"],
  ): Declared | undefined {
    return isTyped(cursor.schema) ? new Declared(cursor, isResource ?? false, release) : undefined;
  }

  private constructor(
    /** The node as it is written. `schema` adds the fields that every resource has. */
    readonly cursor: SchemaCursor,
    readonly isResource: boolean,
    private readonly release: Release,
  ) {
    this.schema = isResource ? withResourceFields(cursor.schema, release) : cursor.schema;
    const element = elementCursor(cursor);
    this.element = element && Declared.of(element, release);
    this.type = this.#findType();
  }

  field(name: string): Declared | undefined {
    if (!this.#fields.has(name)) {
      const schema = ownValue(this.schema.properties, name);
      this.#fields.set(name, schema && Declared.of(fieldCursor(this.cursor, name, schema), this.release));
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
    return (this.#fewestBytes ??= fewestBytesOf(this.cursor.schema, this.isResource));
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
}
