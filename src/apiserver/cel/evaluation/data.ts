// Upstream: apiserver/pkg/cel/common/valuesunstructured.go UnstructuredToVal, unstructuredMap
//
// Converts a resource's JSON to CEL values.
import {
  isJsonList,
  isJsonNumber,
  isJsonObject,
  isWhole,
  type JsonObject,
  type JsonValue,
  ownValue,
  sameJson,
  showJson,
} from "../../../core/json.js";
import { DEFAULT_RELEASE, type Release } from "../../../core/release.js";
import { escapeName } from "../../../schema/cel-names.js";
import type { Schema } from "../../../schema/crd.js";
import { valueSchemaOf } from "../../../schema/walk.js";
import { isTyped, withResourceFields } from "../../seen-by-rules.js";
import { caught, EvaluationError, fail, Undecided } from "../problems.js";
import { unescapeName } from "../typing/field-names.js";
import { DataList, MistypedList } from "./data-lists.js";
import { parseDate, parseLooseDuration, parseTimestamp } from "./time-text.js";
import { untypedValue } from "./untyped-data.js";
import { fitsInt, type List, Mapping, type Value } from "./values.js";

export function toValue(
  data: JsonValue,
  schema: Schema,
  release = DEFAULT_RELEASE,
  isResource = schema["x-kubernetes-embedded-resource"],
): Value {
  const type = schema["x-kubernetes-int-or-string"] ? intOrString(data) : schema.type;
  if (data === null && schema.nullable) return null;
  if (type === "string" && typeof data === "string") return schema.type ? fromString(data, schema.format) : data;
  if (type === "integer" && isJsonNumber(data) && isWhole(data) && fitsInt(BigInt(data))) return BigInt(data);
  if (type === "number" && isJsonNumber(data)) return Number(data);
  if (type === "boolean" && typeof data === "boolean") return data;
  if (type === "array" && isJsonList(data)) return toList(data, schema, release);
  if (type === "object" && isJsonObject(data)) {
    return new DataObject(data, isResource ? withResourceFields(schema) : schema, release);
  }
  if (type === undefined) throw new Undecided("it reads a value that has no type");
  return fail(`${showJson(data)} is not of type ${type}`);
}

const intOrString = (data: JsonValue): Schema["type"] => (typeof data === "string" ? "string" : "integer");

function fromString(text: string, format: string | undefined): Value {
  const refuse = (): never => fail(`${JSON.stringify(text)} is not of format ${format}`);
  switch (format) {
    case "duration":
      return parseLooseDuration(text) ?? refuse();
    case "date":
      return parseDate(text) ?? refuse();
    case "date-time":
      return parseTimestamp(text) ?? parseTimestamp(`${text}Z`) ?? refuse();
    case "byte":
      // The schema wants standard base64, but a rule reads it with the alphabet for URLs.
      return /^[\w\r\n-]*={0,2}$/.test(text) ? Buffer.from(text, "base64url") : refuse();
    default:
      return text;
  }
}

function toList(data: readonly JsonValue[], schema: Schema, release: Release): List {
  const items = caught(() => data.map((item) => toValue(item, schema.items ?? {}, release)));
  return items instanceof EvaluationError
    ? new MistypedList(data, items.message)
    : new DataList(items, schema, release, data);
}

/** Converts a field when it is first read, because most rules read few. */
export class DataObject extends Mapping {
  readonly size: number;
  readonly #read = new Map<string, Value | undefined>();
  /** The schema of a map's values. It is not set for an object with named fields. */
  readonly #valueSchema: Schema | undefined;

  constructor(
    override readonly data: JsonObject,
    private readonly schema: Schema,
    private readonly release: Release,
  ) {
    super();
    this.size = Object.keys(data).length;
    this.#valueSchema = valueSchemaOf(schema);
  }

  keys(): Value[] {
    const names = Object.keys(this.data);
    if (this.#valueSchema) return names;
    return names.filter((name) => this.#isTyped(name)).map((name) => escapeName(name) ?? name);
  }

  get(key: Value): Value | undefined {
    if (typeof key !== "string") return fail("a key must be a string");
    if (!this.#read.has(key)) this.#read.set(key, this.#convert(key));
    const value = this.#read.get(key);
    return value instanceof DataList ? value.afresh() : value;
  }

  /** For another mapping of this size. No rule can read a field without a type, but it counts here. */
  hasSameFields(other: Mapping, equal: (a: Value | undefined, b: Value | undefined) => boolean): boolean {
    return Object.entries(this.data).every(([name, data = null]) => {
      if (this.#valueSchema || this.#isTyped(name)) return equal(this.get(name), other.get(name));
      const isDeclared = ownValue(this.schema.properties, name) !== undefined;
      if (!(other instanceof DataObject)) return isDeclared && equal(untypedValue(data), other.get(name));
      const theirs = ownValue(other.data, name);
      return theirs === undefined ? !isDeclared : sameJson(data, theirs);
    });
  }

  #isTyped(name: string): boolean {
    const schema = ownValue(this.schema.properties, name);
    return schema !== undefined && isTyped(schema);
  }

  #convert(key: string): Value | undefined {
    const name = this.#valueSchema ? key : unescapeName(key);
    const data = ownValue(this.data, name);
    const schema = this.#valueSchema ?? ownValue(this.schema.properties, name);
    const isAbsent = data === undefined || (data === null && !this.#valueSchema);
    return isAbsent || schema === undefined ? undefined : toValue(data, schema, this.release);
  }
}
