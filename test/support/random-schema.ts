// Random structural schemas that the server accepts, with every keyword that bears on a resource, and small edits to them.
import { defaultFindings } from "../../src/apiserver/check/default-value.js";
import { STRING_FORMATS } from "../../src/apiserver/formats/known.js";
import { FULL_ENGINE } from "./full-engine.js";
import { fittingValue, NUMBERS, WORDS } from "./random-resource.js";

const NAMES = ["a", "b", "c", "kind", "metadata", "x-y", "x.y", "0", "constructor", "__proto__"];
const PATTERNS = ["^[a-z]+$", "b", "^\\pL*$", "(?i)^A", "^[[:alpha:]]{0,3}\\z", "^.$", "^(a|b)*$"];
const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const INTEGER_OR_STRING = { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, { type: "string" }] };

const RULES = {
  string: ["size(self) != 2", "self != 'b'", "self == oldSelf"],
  integer: ["self % 2 == 0", "self + 1 > 0", "self >= oldSelf"],
  number: ["self < 2.5", "self == oldSelf"],
  boolean: ["self", "self || !oldSelf"],
  array: ["size(self) != 1", "size(self) >= size(oldSelf)"],
};

const several = (d, choices) => [...new Set([d.pick(choices), d.pick(choices), d.pick(choices)])];

/** Whether a rule can see a value of this schema. */
function hasRuleType({ type, items, additionalProperties }) {
  const inner = items ?? additionalProperties;
  return type !== undefined && (typeof inner !== "object" || hasRuleType(inner));
}

function numberLimits(d) {
  return {
    ...d.maybe(0.3, { minimum: d.pick([0, 1, -1.5, 0.5, -(2n ** 63n)]), exclusiveMinimum: d.chance(0.3) }),
    ...d.maybe(0.3, { maximum: d.pick([3, 2.5, 100, 2n ** 53n + 1n]), exclusiveMaximum: d.chance(0.3) }),
    ...d.maybe(0.15, { multipleOf: d.pick([2, 3, 0.1, 0.5, 1.5]) }),
    ...d.maybe(0.15, { enum: several(d, NUMBERS) }),
  };
}

function stringLimits(d) {
  if (d.chance(0.25)) return { format: d.pick([...STRING_FORMATS, "unheard-of"]) };
  return {
    ...d.maybe(0.25, { minLength: d.below(3) }),
    ...d.maybe(0.25, { maxLength: 1 + d.below(3) }),
    ...d.maybe(0.25, { pattern: d.pick(PATTERNS) }),
    ...d.maybe(0.2, { enum: several(d, WORDS) }),
  };
}

/** What a junctor may say about a value of this schema. */
function constraint(d, schema) {
  if (schema.type === "string") return stringLimits(d);
  if (schema.type === "array") return { minItems: d.below(3), ...d.maybe(0.5, { items: constraint(d, schema.items) }) };
  if (schema.type !== "object") return numberLimits(d);
  const name = d.pick(Object.keys(schema.properties ?? {}).filter((key) => key !== "metadata"));
  if (name === undefined) return { maxProperties: d.below(3) };
  const member = d.chance(0.3) ? { not: {} } : constraint(d, schema.properties[name]);
  return { ...d.maybe(0.6, { required: [name] }), ...d.maybe(0.6, { properties: { [name]: member } }) };
}

function junctor(d, schema) {
  const [a, b] = [constraint(d, schema), constraint(d, schema)];
  return d.pick([{ anyOf: [a, b] }, { oneOf: [a, b] }, { allOf: [a] }, { not: a }, { anyOf: [a, { not: b }] }]);
}

function scalar(d) {
  return d.pick([
    { type: "string", ...stringLimits(d) },
    { type: "string", ...stringLimits(d) },
    { type: "integer", ...numberLimits(d), ...d.maybe(0.3, { format: d.pick(["int32", "int64"]) }) },
    { type: "number", ...numberLimits(d) },
    { type: "boolean" },
  ]);
}

function list(d, depth, hasOld) {
  const bounds = { type: "array", maxItems: 2 + d.below(3), ...d.maybe(0.2, { minItems: 1 }) };
  if (d.chance(0.25)) return { ...bounds, "x-kubernetes-list-type": "set", items: scalar(d) };
  if (d.chance(0.5)) return { ...bounds, ...d.maybe(0.1, { [PRESERVE]: true }), items: schemaOf(d, depth, false) };
  const items = struct(d, depth, hasOld);
  Object.assign(items.properties, { id: { type: "string" }, port: { type: "integer", default: 1 } });
  items.required = [...(items.required ?? []), "id"];
  const keys = d.pick([["id"], ["id", "port"]]);
  return { ...bounds, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys, items };
}

function struct(d, depth, hasOld) {
  const names = several(d, d.chance(0.7) ? NAMES.slice(0, 3) : NAMES);
  const properties = [];
  for (const name of names) properties.push([name, schemaOf(d, depth, hasOld)]);
  const { a, b } = Object.fromEntries(properties);
  const rules = a && b && hasRuleType(a) && hasRuleType(b) ? [{ rule: "has(self.a) || !has(self.b)" }] : [];
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...d.maybe(0.4, { required: [d.pick(names)] }),
    ...d.maybe(0.1, { minProperties: 1 }),
    ...d.maybe(0.15, { [PRESERVE]: true }),
    ...d.maybe(0.4, { "x-kubernetes-validations": rules }),
  };
}

function shape(d, depth, hasOld) {
  const roll = depth === 0 ? d.below(10) : d.below(22);
  if (roll < 7) return scalar(d);
  if (roll < 8) return { ...INTEGER_OR_STRING, ...d.maybe(0.3, { pattern: "^[a-z]$", minimum: 0 }) };
  if (roll < 9) return d.pick([{ [PRESERVE]: true }, { type: "object", additionalProperties: d.chance(0.8) }]);
  if (roll < 10) return { type: "object", [PRESERVE]: true, "x-kubernetes-embedded-resource": true };
  if (roll < 15) return list(d, depth - 1, hasOld);
  if (roll < 17) return { type: "object", maxProperties: 3, additionalProperties: schemaOf(d, depth - 1, hasOld) };
  return struct(d, depth - 1, hasOld);
}

/** `hasOld` says whether a rule here may use oldSelf. */
export function schemaOf(d, depth, hasOld = false) {
  const schema = shape(d, depth, hasOld);
  if (schema.type && d.chance(0.2)) Object.assign(schema, junctor(d, schema));
  if (d.chance(0.15)) schema.nullable = true;
  const rule = d.pick(RULES[schema.type] ?? []);
  const isPlain = hasRuleType(schema) && !(schema.type === "string" && schema.format);
  if (rule && isPlain && (hasOld || !rule.includes("oldSelf")) && d.chance(0.25))
    schema["x-kubernetes-validations"] = [{ rule }];
  const value = d.chance(0.2) ? fittingValue(d, schema) : undefined;
  return value !== undefined && isValidDefault(schema, value) ? { ...schema, default: value } : schema;
}

const isValidDefault = (schema, value) => defaultFindings(schema, value, { engine: FULL_ENGINE }).length === 0;

const STRUCTURE = /^(?:type|properties|items|additionalProperties|x-kubernetes-(?:int|embedded|list))/;
const without = (object, key) => Object.fromEntries(Object.entries(object).filter(([each]) => each !== key));

/** One edit, somewhere in the schema. */
export function editedSchema(d, schema) {
  const { type, properties = {}, required = [] } = schema;
  const names = Object.keys(properties);
  const withField = (name, field) => ({ ...schema, properties: { ...properties, [name]: field } });
  const keywords = Object.keys(schema).filter((keyword) => !STRUCTURE.test(keyword) && type);
  const children = ["items", "additionalProperties"].filter((keyword) => typeof schema[keyword] === "object");
  const rules = (RULES[type] ?? []).filter(
    (rule) => !rule.includes("oldSelf") && hasRuleType(schema) && !schema.format,
  );
  const limits = { string: stringLimits, integer: numberLimits, number: numberLimits }[type];
  return d.pick([
    () => schemaOf(d, 1),
    () => ({ ...schema, nullable: true }),
    ...(type ? [() => ({ ...schema, ...junctor(d, schema) })] : []),
    ...(type === "object" && !schema.additionalProperties ? [() => ({ ...schema, [PRESERVE]: true })] : []),
    ...(limits ? Array(3).fill(() => ({ ...schema, ...limits(d) })) : []),
    ...rules.map((rule) => () => ({ ...schema, "x-kubernetes-validations": [{ rule }] })),
    ...keywords.map((keyword) => () => without(schema, keyword)),
    ...children.map((keyword) => () => ({ ...schema, [keyword]: editedSchema(d, schema[keyword]) })),
    ...names.map((name) => () => withField(name, editedSchema(d, properties[name]))),
    ...(names.length > 0
      ? [
          () => withField(d.pick(NAMES.slice(0, 3)), schemaOf(d, 0)),
          () => ({ ...schema, properties: without(properties, d.pick(names)) }),
          () => ({ ...schema, required: [...new Set([...required, d.pick(names)])] }),
        ]
      : []),
  ])();
}

/** Its version `seed` takes anything, which is how an invalid object comes to be stored. */
export function randomCrd(d, group) {
  const [spec, status] = [struct(d, 2, true), struct(d, 1, true)];
  const scale = { specReplicasPath: ".spec.a", statusReplicasPath: ".status.a", labelSelectorPath: ".status.b" };
  const name = { type: "string", maxLength: 12 };
  const openAPIV3Schema = {
    type: "object",
    properties: { spec, status, ...d.maybe(0.3, { metadata: { type: "object", properties: { name } } }) },
    ...d.maybe(0.3, { required: ["spec"] }),
    ...d.maybe(0.2, { "x-kubernetes-validations": [{ rule: "!self.metadata.name.endsWith('7')" }] }),
  };
  const subresources = { ...d.maybe(0.7, { status: {} }), ...d.maybe(0.1, { scale }) };
  const anything = { openAPIV3Schema: { type: "object", [PRESERVE]: true } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: d.pick(["Namespaced", "Cluster"]),
      names: { kind: "Widget", plural: "widgets" },
      versions: [
        { name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, subresources },
        { name: "seed", served: true, storage: false, schema: anything },
      ],
    },
  };
}
