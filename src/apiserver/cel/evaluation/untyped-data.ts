// Upstream: cel-go/common/types/provider.go NativeToValue
//
// The resource's data as CEL reads plain JSON: no format makes a time, no name is escaped, and null is a value.
import {
  isJsonList,
  isJsonNumber,
  isJsonObject,
  isWhole,
  type JsonObject,
  type JsonValue,
  ownValue,
} from "../../../core/json.js";
import { Boxed, fitsInt, List, Mapping, type Value } from "./values.js";

export function untypedValue(data: JsonValue): Value {
  if (isJsonNumber(data)) return isWhole(data) && fitsInt(BigInt(data)) ? BigInt(data) : Number(data);
  if (isJsonList(data)) return new UntypedList(data);
  return isJsonObject(data) ? new UntypedObject(data) : data;
}

const converted = new WeakMap<Boxed, Value>();

/** Changes only the resource's own objects and lists. */
export function withoutSchema(value: Value): Value {
  if (!(value instanceof Boxed) || value.data === undefined) return value;
  const untyped = converted.get(value) ?? untypedValue(value.data);
  converted.set(value, untyped);
  return untyped;
}

class UntypedList extends List {
  constructor(override readonly data: readonly JsonValue[]) {
    super(data.map(untypedValue));
  }
}

class UntypedObject extends Mapping {
  readonly size: number;
  readonly #read = new Map<string, Value>();

  constructor(override readonly data: JsonObject) {
    super();
    this.size = Object.keys(data).length;
  }

  keys(): Value[] {
    return Object.keys(this.data);
  }

  get(key: Value): Value | undefined {
    if (typeof key !== "string") return undefined;
    const data = ownValue(this.data, key);
    if (data !== undefined && !this.#read.has(key)) this.#read.set(key, untypedValue(data));
    return this.#read.get(key);
  }
}
