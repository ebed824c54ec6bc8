// Derives data/kubernetes-facts.json from a real API server's OpenAPI. With --check, fails if the file differs.
// The table is part of users' output: a change to it changes their bytes.
import { readFileSync, writeFileSync } from "node:fs";
import { startApiServer } from "../dist/testing/index.js";

const TABLE = new URL("../data/kubernetes-facts.json", import.meta.url);

const SCALARS_BY_REFERENCE = {
  Quantity: "Quantity",
  IntOrString: "IntOrString",
  Time: "Time",
  MicroTime: "Time",
  RawExtension: "RawExtension",
  JSON: "Json",
};
const SCALARS_BY_FORMAT = { int32: "Int32", int64: "Int64", byte: "Bytes", double: "number" };

const QUALIFIED_NAME = String.raw`@maxLength 316 @pattern ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`;

// Markers in the Go source that only controller-gen reads, so that the OpenAPI does not have them.
const CONTROLLER_GEN_ONLY = {
  "core.v1.PortStatus": { error: QUALIFIED_NAME },
  "networking.v1.IngressPortStatus": { error: QUALIFIED_NAME },
  "meta.v1.Condition": {
    message: "@maxLength 32768",
    observedGeneration: "@minimum 0",
    reason: "@minLength 1 @maxLength 1024 @pattern ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$",
    status: "@enum True, False, Unknown",
    type: QUALIFIED_NAME,
  },
};

// Zero defaults that the Go source states. Every other zero default is the OpenAPI generator's own addition.
const STATED_ZERO_DEFAULTS = [
  "autoscaling.v1.ScaleSpec.replicas",
  "core.v1.AzureDiskVolumeSource.readOnly",
  "core.v1.FileKeySelector.optional",
  "core.v1.GRPCAction.service",
  "core.v1.ReplicationControllerSpec.minReadySeconds",
];

// A default written as `+default=ref(Constant)` names a value of an enum, and controller-gen passes over it.
const REFERENCED_DEFAULTS = ["core.v1.AzureDiskVolumeSource.cachingMode", "core.v1.AzureDiskVolumeSource.kind"];

// Types that the packages have in a pod and this server does not: one from an older release, and one from 1.36. They hold
// only plain strings, so there is nothing to add.
const OTHER_RELEASES_TYPES = [
  ["v1.ClaimSource", { core: {} }],
  ["v1.PodSchedulingGroup", { core: {} }],
];

async function serverSchemas() {
  const flags = { "runtime-config": "api/all=true", "feature-gates": "AllAlpha=true,AllBeta=true" };
  const { cluster, stop } = await startApiServer({ flags });
  try {
    const get = async (path) => (await cluster.request({ method: "GET", path })).body;
    const { paths } = await get("/openapi/v3");
    const documents = await Promise.all(Object.values(paths).map(({ serverRelativeURL }) => get(serverRelativeURL)));
    const { major, minor } = await get("/version");
    return {
      version: `${major}.${minor}`,
      schemas: Object.assign({}, ...documents.map(({ components }) => components?.schemas)),
    };
  } finally {
    await stop();
  }
}

const referenceOf = (schema) => schema.$ref ?? schema.allOf?.[0].$ref;

function scalarOf(schema) {
  const element = schema.items ?? schema.additionalProperties;
  if (element) return scalarOf(element);
  const reference = referenceOf(schema);
  return reference ? SCALARS_BY_REFERENCE[reference.split(".").at(-1)] : SCALARS_BY_FORMAT[schema.format];
}

function topologyTags(schema) {
  const keys = schema["x-kubernetes-list-map-keys"];
  return [
    schema["x-kubernetes-list-type"] && `@listType ${schema["x-kubernetes-list-type"]}`,
    keys && `@listMapKey ${keys.join(", ")}`,
    schema["x-kubernetes-map-type"] && `@mapType ${schema["x-kubernetes-map-type"]}`,
  ];
}

function defaultTag(fieldName, schema) {
  const text = JSON.stringify(schema.default);
  const isAdded = ['""', "0", "false", "{}"].includes(text) && !STATED_ZERO_DEFAULTS.includes(fieldName);
  return text === undefined || isAdded || REFERENCED_DEFAULTS.includes(fieldName) ? undefined : `@default ${text}`;
}

/** `group.version.Type.field` for each field that is the key of some list. */
function listKeys(schemas) {
  const fields = Object.values(schemas).flatMap((schema) => Object.values(schema.properties ?? {}));
  const keysOf = (list) =>
    list["x-kubernetes-list-map-keys"]?.map(
      (key) => `${referenceOf(list.items).split(".").slice(-3).join(".")}.${key}`,
    ) ?? [];
  return new Set(fields.flatMap(keysOf));
}

function typeFacts(typeName, schema, localReference, keys) {
  // OpenAPI flattens an embedded LocalObjectReference, and only its field's text gives it away.
  const isReference = schema.properties?.name?.description === localReference.properties.name.description;
  const facts = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    [
      scalarOf(field),
      ...topologyTags(field),
      // An older package may have it as optional, and the server refuses a list whose key is.
      keys.has(`${typeName}.${name}`) && schema.required?.includes(name) && "@required",
      isReference && name === "name" ? '@default ""' : defaultTag(`${typeName}.${name}`, field),
      CONTROLLER_GEN_ONLY[typeName]?.[name],
    ],
  ]);
  const joined = [["", topologyTags(isReference ? localReference : schema)], ...facts].map(([name, parts]) => [
    name,
    parts.filter(Boolean).join(" "),
  ]);
  return Object.fromEntries(joined.filter(([, text]) => text !== ""));
}

const { version, schemas } = await serverSchemas();
const keys = listKeys(schemas);
const types = new Map(OTHER_RELEASES_TYPES);
for (const fullName of Object.keys(schemas).sort()) {
  const [group, apiVersion, name] = fullName.split(".").slice(-3);
  if (!/^v\d/.test(apiVersion) || schemas[fullName].type !== "object") continue;
  const facts = typeFacts(
    `${group}.${apiVersion}.${name}`,
    schemas[fullName],
    schemas["io.k8s.api.core.v1.LocalObjectReference"],
    keys,
  );
  types.set(`${apiVersion}.${name}`, { ...types.get(`${apiVersion}.${name}`), [group]: facts });
}
const rows = [...types.keys()].sort().map((key) => `${JSON.stringify(key)}:${JSON.stringify(types.get(key))}`);
const text = `{"kubernetes":"${version}","types":{\n${rows.join(",\n")}\n}}\n`;

if (!process.argv.includes("--check")) writeFileSync(TABLE, text);
else if (text !== readFileSync(TABLE, "utf8")) {
  console.error("data/kubernetes-facts.json is not what this server's OpenAPI gives.");
  process.exitCode = 1;
}
