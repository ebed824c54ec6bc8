// Makes values that a schema accepts. Each node is validated as soon as it is made, and is changed until it passes.
import { isJsonObject, type JsonObject, type JsonValue } from "../core/json.js";
import type { MaybeJson } from "../core/json-diff.js";
import { EACH, type FieldPath } from "../core/path.js";
import { keyText } from "../runtime/conversion/item-names.js";
import { mapKeysOf, type SchemaLayout } from "../runtime/conversion/layout.js";
import { containerErrors, valueProblem } from "../runtime/conversion/validate-values.js";
import { memberOf, sortedJson, withMember } from "../runtime/conversion/values.js";
import type { Schema } from "../schema/crd.js";
import { EMBEDDED, INT_OR_STRING, LIST_TYPE, PRESERVE, VALIDATIONS } from "../schema/keywords.js";
import type { Random } from "./random.js";
import { someJson, someKey, someScalar } from "./scalars.js";

const TRIES = { scalar: 30, container: 4, repairs: 60 };

/** A node that has failed this often, and never succeeded, is not tried again. */
const HOPELESS = 12;

const EMBEDDED_IDENTITY = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } };

interface Place {
  readonly path: FieldPath;
  /** The literals in the rules of this node and of those around it. */
  readonly hints: readonly JsonValue[];
  /** The odds that an optional field is given. */
  readonly density: number;
}

interface Attempts {
  readonly path: FieldPath;
  failures: number;
  hasSucceeded: boolean;
}

export function literalsIn({ [VALIDATIONS]: rules = [] }: Schema): JsonValue[] {
  const literals = rules.flatMap(({ rule }) => [...rule.matchAll(/'([^'\\]*)'|"([^"\\]*)"|\b(\d{1,9})\b/g)]);
  return literals.map(([, single, double, digits]) => single ?? double ?? Number(digits));
}

/** The fields that the object's own rules and junctors mention, or else all. */
function constrainedFields({ schema, fields }: SchemaLayout): string[] {
  const { allOf, anyOf, oneOf, not, [VALIDATIONS]: rules } = schema;
  const words = new Set(
    sortedJson({ allOf, anyOf, oneOf, not, rules: rules?.map(({ rule }) => rule) }).match(/[\w-]+/g),
  );
  const named = [...fields.keys()].filter((name) => words.has(name));
  return named.length > 0 ? named : [...fields.keys()];
}

export class ValueMaker {
  readonly #attempts = new Map<SchemaLayout, Attempts>();

  constructor(private readonly random: Random) {}

  /** The paths of the nodes for which no valid value was ever found. */
  get unmade(): FieldPath[] {
    return [...this.#attempts.values()].filter(({ hasSucceeded }) => !hasSucceeded).map(({ path }) => path);
  }

  /** `identity` has the object's `apiVersion`, `kind` and `metadata`, which the rules at the root can read. */
  makeObject(root: SchemaLayout, identity: JsonObject, density: number): JsonObject | undefined {
    // An object without its spec would test nothing.
    const required = [...(root.schema.required ?? []), "spec"];
    return this.#object(root, { path: [], hints: literalsIn(root.schema), density }, identity, required);
  }

  #make(layout: SchemaLayout, step: string | typeof EACH, parent: Place): MaybeJson {
    const place: Place = {
      ...parent,
      path: [...parent.path, step],
      hints: [...parent.hints, ...literalsIn(layout.schema)],
    };
    const attempts = this.#attempts.get(layout) ?? { path: place.path, failures: 0, hasSucceeded: false };
    this.#attempts.set(layout, attempts);
    if (!attempts.hasSucceeded && attempts.failures >= HOPELESS) return undefined;
    const value = this.#search(layout, place);
    if (value === undefined) attempts.failures++;
    else attempts.hasSucceeded = true;
    return value;
  }

  #search(layout: SchemaLayout, place: Place): MaybeJson {
    const { random } = this;
    const { schema } = layout;
    const isValid = (value: MaybeJson): boolean => value !== undefined && valueProblem(layout, value, []) === undefined;
    if (schema.nullable && random.chance(0.15) && isValid(null)) return null;
    const isContainer = (schema.type === "object" || schema.type === "array") && !schema.enum;
    for (let tries = 0; tries < (isContainer ? TRIES.container : TRIES.scalar); tries++) {
      if (isContainer) {
        const value =
          schema.type === "array"
            ? this.#list(layout, place)
            : this.#object(layout, place, schema[EMBEDDED] ? EMBEDDED_IDENTITY : {});
        if (value !== undefined) return value;
        continue;
      }
      const hasType = schema.type !== undefined || schema[INT_OR_STRING] || schema.enum;
      const value = hasType ? someScalar(schema, place.hints, random, tries > 0) : someJson(random);
      if (isValid(value)) return value;
    }
    return [schema.example, schema.default].find(isValid);
  }

  /** Lists within lists get fewer items, or a large API's objects would have megabytes. */
  #count(min: number | bigint = 0, max: number | bigint = Infinity, { path }: Place): number {
    const depth = path.filter((step) => step === EACH).length;
    return Math.min(Number(min) + this.random.below(Math.max(2, 4 - depth)), Number(max));
  }

  #list(layout: SchemaLayout, place: Place): MaybeJson {
    const { schema, element } = layout;
    const count = this.#count(schema.minItems, schema.maxItems, place);
    const keys = mapKeysOf(schema);
    const items = new Map<string | number, JsonValue>();
    for (let tries = 0; element && items.size < count && tries < count * 4; tries++) {
      const item = this.#make(element, EACH, place);
      if (item === undefined) break;
      items.set(keys.length > 0 ? keyText(keys, item) : schema[LIST_TYPE] === "set" ? sortedJson(item) : tries, item);
    }
    const list = [...items.values()];
    return containerErrors(layout, list, false).length === 0 ? list : undefined;
  }

  #withEntries({ schema, element }: SchemaLayout, place: Place, object: JsonObject): JsonObject {
    if (!element) return object;
    if (schema[PRESERVE] && !isJsonObject(schema.additionalProperties))
      return this.random.chance(place.density) ? { ...object, undeclared: someJson(this.random) } : object;
    let filled = object;
    for (let index = this.#count(schema.minProperties, schema.maxProperties, place); index > 0; index--) {
      const key = someKey(this.random);
      filled = withMember(filled, Object.hasOwn(filled, key) ? `k${index}` : key, this.#make(element, EACH, place));
    }
    return filled;
  }

  #object(
    layout: SchemaLayout,
    place: Place,
    fixed: JsonObject,
    required = layout.schema.required ?? [],
  ): JsonObject | undefined {
    const { random } = this;
    const makeField = (name: string): MaybeJson => this.#make(layout.fields.get(name) as SchemaLayout, name, place);
    let object = fixed;
    for (const name of layout.fields.keys()) {
      if (Object.hasOwn(fixed, name) || !(required.includes(name) || random.chance(place.density))) continue;
      const value = makeField(name);
      if (value === undefined && required.includes(name)) return undefined;
      object = withMember(object, name, value);
    }
    object = this.#withEntries(layout, place, object);

    const errorsIn = (value: JsonObject): number =>
      containerErrors(layout, value, place.path.length === 0).length +
      Math.max(0, Number(layout.schema.minProperties ?? 0) - Object.keys(value).length);
    let errors = errorsIn(object);
    const names = errors === 0 ? [] : constrainedFields(layout).filter((name) => !Object.hasOwn(fixed, name));
    for (let repairs = 0; errors > 0 && names.length > 0 && repairs < TRIES.repairs; repairs++) {
      const name = random.pick(names) ?? "";
      // A rule may want a field gone, or equal to another.
      const sibling = random.chance(0.15) ? memberOf(object, random.pick(names) ?? "") : undefined;
      const isCopy = sibling !== undefined && valueProblem(layout.fields.get(name), sibling, []) === undefined;
      const value = isCopy ? sibling : !required.includes(name) && random.chance(0.5) ? undefined : makeField(name);
      const changed = withMember(object, name, value);
      const left = value === undefined && required.includes(name) ? Infinity : errorsIn(changed);
      if (left <= errors) [object, errors] = [changed, left];
    }
    return errors === 0 ? object : undefined;
  }
}
