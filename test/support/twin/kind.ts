// A kind with two versions, and its twin, whose one version has the fields of both.
import { defineConversion } from "../../../src/runtime/index.js";

export const VERSIONS = ["v1", "v1beta1"];

const text = { type: "string", maxLength: 300_000 };
const integer = { type: "integer" };
const only = (version, schema) => ({ ...schema, only: version });
const object = (properties, rest) => ({ type: "object", properties, ...rest });
const keyed = (key, properties) => ({
  type: "array",
  items: object({ [key]: text, ...properties }, { required: [key] }),
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": [key],
});
const rules = (...texts) => ({ "x-kubernetes-validations": texts.map((rule) => ({ rule })) });

/** `only` names the one version that has a field. The rules are v1's. */
export const TWIN = object({
  spec: object(
    {
      a: text,
      replicas: integer,
      seconds: integer,
      g: only("v1", text),
      legacy: only("v1beta1", text),
      tier: only("v1", { ...text, default: "basic" }),
      owner: only("v1", { ...text, ...rules("self == oldSelf") }),
      least: integer,
      most: only("v1", integer),
      box: object({ x: text, y: only("v1", text), z: only("v1beta1", text) }),
      extra: only("v1", object({ p: text, q: text })),
      ports: keyed("name", { port: integer, protocol: only("v1", text), weight: only("v1beta1", integer) }),
      routes: { type: "array", items: object({ host: text, port: integer, cipher: only("v1", text) }) },
      pools: { type: "object", additionalProperties: object({ size: integer, zone: only("v1", text) }) },
    },
    rules("!has(oldSelf.owner) || has(self.owner)", "!has(self.least) || !has(self.most) || self.least <= self.most"),
  ),
  status: object({
    phase: text,
    approved: only("v1", { type: "boolean" }),
    note: only("v1beta1", text),
    conditions: keyed("type", { state: text, reason: only("v1", text) }),
  }),
});

export const isIn = (version, schema) => !version || (schema.only ?? version) === version;

/** The schema of a version, with the twin's names. Without a version, it is the twin's. */
function schemaIn(version, schema) {
  const { properties, items, additionalProperties: values } = schema;
  const fields = Object.entries(properties ?? {}).filter(([, field]) => isIn(version, field));
  return {
    ...schema,
    only: undefined,
    // An apply that removes the last field of an object leaves null, which the server then refuses. The twin takes it,
    // so that it still shows how the write should end.
    nullable: (!version && schema !== TWIN && (schema.type === "object" || schema.type === "array")) || undefined,
    ...(version === "v1beta1" && { "x-kubernetes-validations": undefined }),
    properties: properties && Object.fromEntries(fields.map(([name, field]) => [name, schemaIn(version, field)])),
    items: items && { ...schemaIn(version, items), nullable: undefined },
    additionalProperties: values && schemaIn(version, values),
  };
}

/** Leaves out the fields that a version lacks. */
export function visibleIn(version, value, schema = TWIN) {
  if (Array.isArray(value)) return value.map((item) => visibleIn(version, item, schema.items));
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).flatMap(([key, member]) => {
    const field = schema.properties?.[key] ?? schema.additionalProperties;
    return !field ? [[key, member]] : isIn(version, field) ? [[key, visibleIn(version, member, field)]] : [];
  });
  return Object.fromEntries(entries);
}

/** v1beta1 has `count` for `replicas`, and `timeout`, as in 5s, for `seconds`. */
export function spelledIn(version, body) {
  if (version === "v1" || !body.spec) return body;
  const { replicas, seconds, ...spec } = body.spec;
  return {
    ...body,
    spec: { ...spec, count: replicas, timeout: typeof seconds === "number" ? `${seconds}s` : seconds },
  };
}

/** `change` may alter the schema of each version. */
export function crdOf(group, storage, change = () => {}) {
  const versions = (storage ? VERSIONS : ["v1"]).map((name) => {
    const openAPIV3Schema = JSON.parse(JSON.stringify(schemaIn(storage && name, TWIN)));
    const { spec } = openAPIV3Schema.properties;
    if (name === "v1beta1") {
      const { replicas, seconds, ...fields } = spec.properties;
      spec.properties = { ...fields, count: replicas, timeout: { ...seconds, type: "string" } };
    }
    const version = {
      name,
      served: true,
      storage: name === (storage ?? "v1"),
      schema: { openAPIV3Schema },
      subresources: { status: {} },
    };
    change(spec, name, version);
    return version;
  });
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `kites.${group}` },
    spec: { group, scope: "Cluster", names: { kind: "Kite", plural: "kites" }, versions },
  };
}

export function converterOf(crd, spoke = {}) {
  const v1beta1 = {
    moves: { "spec.count": "spec.replicas" },
    toHub({ spec }, target) {
      if (spec?.timeout !== undefined) target.spec.seconds = parseInt(spec.timeout);
    },
    fromHub({ spec }, target) {
      if (spec?.seconds !== undefined) target.spec.timeout = `${spec.seconds}s`;
    },
    ...spoke,
  };
  return defineConversion({ crd, hub: "v1", spokes: { v1beta1 }, onWarning() {} });
}
