// Random CRDs that the server nearly always accepts.
export const FIELD_NAMES = ["name", "size", "port", "kind", "metadata", "a-b", "x.y", "items", "constructor"];

const SCALARS = [
  { type: "string" },
  { type: "string", minLength: 1, maxLength: 8 },
  { type: "string", enum: ["a", "abc"] },
  { type: "string", pattern: "^[a-c]+$", maxLength: 20 },
  { type: "string", format: "date-time" },
  { type: "integer" },
  { type: "integer", format: "int32", minimum: 0, maximum: 10 },
  { type: "number", minimum: 0, exclusiveMinimum: true },
  { type: "boolean" },
  { "x-kubernetes-int-or-string": true },
  { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, { type: "string" }] },
  { "x-kubernetes-int-or-string": true, allOf: [{ anyOf: [{ type: "integer" }, { type: "string" }] }] },
  { "x-kubernetes-preserve-unknown-fields": true },
];

const RULES = {
  string: ["self.size() < 100", "self != 'b'", "self.startsWith('a')", "self.matches('^a')"],
  integer: ["self >= 0", "self % 2 == 0", "self != 7"],
  number: ["self > 0.0", "self < 100"],
  boolean: ["self || !self"],
  array: ["self.size() < 3", "size(self) >= 0"],
  object: ["true", "self == self"],
};

export const ruleFor = (dice, { type }) => ({ rule: dice.pick(RULES[type] ?? RULES.object) });

/** A value that has the schema's shape, and is mostly valid. */
export function valueFor(dice, schema) {
  if (Array.isArray(schema?.enum) && schema.enum.length > 0) return dice.copyOf(...schema.enum);
  switch (schema?.type) {
    case "string":
      return schema.format === "date-time" ? "2024-02-29T12:00:00Z" : dice.copyOf("a", "abc");
    case "boolean":
      return dice.chance(0.5);
    case "array":
      return dice.times(0, 2, () => valueFor(dice, schema.items));
    case "object":
      return objectFor(dice, schema);
    default:
      return dice.copyOf(2, 4);
  }
}

function objectFor(dice, schema) {
  const required = Array.isArray(schema.required) ? schema.required : [];
  const fields = Object.entries(schema.properties ?? {}).filter(
    ([name]) => required.includes(name) || dice.chance(0.5),
  );
  return {
    ...(schema.additionalProperties && { key: valueFor(dice, schema.additionalProperties) }),
    ...Object.fromEntries(fields.map(([name, field]) => [name, valueFor(dice, field)])),
    ...(schema["x-kubernetes-embedded-resource"] && { apiVersion: "v1", kind: "Pod" }),
  };
}

function struct(dice, depth) {
  const names = [...new Set(dice.times(1, 3, () => dice.pick(FIELD_NAMES)))];
  const required = dice.some(names);
  return {
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, randomSchema(dice, depth - 1)])),
    ...(required.length > 0 && { required }),
    ...(dice.chance(1 / 8) && { anyOf: names.map((name) => ({ required: [name] })) }),
    ...(dice.chance(1 / 8) && { "x-kubernetes-map-type": dice.copyOf("atomic", "granular") }),
  };
}

function keyedList(dice, depth) {
  const items = struct(dice, depth);
  items.properties.id = { type: dice.copyOf("string", "integer") };
  if (dice.chance(0.5)) items.required = [...(items.required ?? []), "id"];
  else items.properties.id.default = valueFor(dice, items.properties.id);
  return { type: "array", items, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["id"], maxItems: 5 };
}

function embeddedResource(dice, depth) {
  const text = () => ({ type: "string" });
  const metadata = {
    type: "object",
    properties: {
      name: text(),
      labels: { type: "object", additionalProperties: text() },
      finalizers: { type: "array", items: text() },
    },
  };
  const properties = { apiVersion: text(), kind: text(), metadata, spec: randomSchema(dice, depth - 1) };
  const content = dice.chance(1 / 3) ? { "x-kubernetes-preserve-unknown-fields": true } : { properties };
  return { type: "object", "x-kubernetes-embedded-resource": true, ...content };
}

const CONTAINERS = [
  struct,
  struct,
  keyedList,
  embeddedResource,
  (dice, depth) => ({ type: "array", items: randomSchema(dice, depth - 1), maxItems: 10 }),
  (dice, depth) => ({ type: "object", additionalProperties: randomSchema(dice, depth - 1), maxProperties: 10 }),
  (dice) => ({ type: "array", items: dice.copyOf(...SCALARS), "x-kubernetes-list-type": "set" }),
];

export function randomSchema(dice, depth) {
  const schema = depth > 0 && !dice.chance(1 / 3) ? dice.pick(CONTAINERS)(dice, depth) : dice.copyOf(...SCALARS);
  if (dice.chance(1 / 6)) schema.default = valueFor(dice, schema);
  if (dice.chance(1 / 12) && schema.type && !schema.format) {
    schema["x-kubernetes-validations"] = [ruleFor(dice, schema)];
  }
  return schema;
}

function version(dice, name) {
  const spec = struct(dice, 3);
  Object.assign(spec.properties, { replicas: { type: "integer" }, color: { type: "string" } });
  const status = { type: "object", properties: { replicas: { type: "integer" } } };
  const metadata = {
    type: "object",
    ...(dice.chance(1 / 3) && { properties: { name: { type: "string", maxLength: 9 } } }),
  };
  const properties = { apiVersion: { type: "string" }, kind: { type: "string" }, metadata, spec, status };
  const scale = { specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas" };
  return {
    name,
    served: true,
    storage: false,
    schema: { openAPIV3Schema: { type: "object", properties } },
    subresources: { ...(dice.chance(0.5) && { status: {} }), ...(dice.chance(1 / 3) && { scale }) },
    ...(dice.chance(1 / 3) && {
      additionalPrinterColumns: [{ name: "Color", type: "string", jsonPath: ".spec.color" }],
    }),
    ...(dice.chance(1 / 5) && { selectableFields: [{ jsonPath: ".spec.color" }] }),
    ...(dice.chance(1 / 8) && { deprecated: true, deprecationWarning: "Use another version." }),
  };
}

export function webhookConversion(dice) {
  const clientConfig = dice.copyOf({ url: "https://hook.invalid/convert" }, { service: { name: "a", namespace: "b" } });
  return { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig } };
}

export function soundCrd(dice) {
  const versions = [version(dice, "v1")];
  if (dice.chance(1 / 4))
    versions.push(dice.chance(0.5) ? version(dice, "v2") : { ...dice.copyOf(versions[0]), name: "v2" });
  dice.pick(versions).storage = true;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "kites.example.com" },
    spec: {
      group: "example.com",
      scope: dice.copyOf("Namespaced", "Cluster"),
      names: { kind: "Kite", plural: "kites" },
      versions,
      ...(dice.chance(1 / 6) && { conversion: webhookConversion(dice) }),
    },
  };
}
