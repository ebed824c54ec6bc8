import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseApi } from "../../../src/compiler/parse/index.js";
import { ParseMemory } from "../../../src/compiler/parse/memory.js";
import { AS_LISTED } from "../../../src/core/order.js";
import { openHost } from "../../../src/host/open-host.js";
import { generate } from "../../../src/index.js";
import { project, ROOT, widget } from "../../support/project.js";

const CLIENT_NODE = (name) => `import("@kubernetes/client-node").V1${name}`;
const KUBERNETES_TYPES = (name) =>
  `import("kubernetes-types/${name === "ObjectMeta" || name === "Condition" ? "meta" : "core"}/v1.js").${name}`;

function projectWith(type, comment = "") {
  const cwd = project(widget(`interface Spec { ${comment} field: ${type} }`));
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  return cwd;
}

async function schemaOf(type, comment) {
  const { crds, diagnostics } = await generate({ cwd: projectWith(type, comment), write: false });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.field;
}

describe.each([
  ["@kubernetes/client-node", CLIENT_NODE],
  ["kubernetes-types", KUBERNETES_TYPES],
])("from %s", (_package, named) => {
  test("a pod template has the formats, quantities, list types and defaults of the Go type", async () => {
    const { metadata, spec } = (await schemaOf(named("PodTemplateSpec"))).properties;
    expect(Object.keys(metadata.properties)).toEqual([
      "annotations",
      "finalizers",
      "generateName",
      "labels",
      "name",
      "namespace",
      "ownerReferences",
    ]);
    expect(spec.properties.containers).toMatchObject({
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["name"],
    });
    expect(spec.properties.containers.items.properties).toMatchObject({
      ports: {
        items: { properties: { containerPort: { type: "integer", format: "int32" }, protocol: { default: "TCP" } } },
      },
      resources: {
        properties: {
          limits: { additionalProperties: { "x-kubernetes-int-or-string": true, pattern: expect.any(String) } },
        },
      },
      envFrom: {
        items: {
          properties: { secretRef: { "x-kubernetes-map-type": "atomic", properties: { name: { default: "" } } } },
        },
      },
      livenessProbe: {
        properties: { httpGet: { properties: { host: { description: expect.stringContaining('set "Host" in') } } } },
      },
    });
    expect(spec.properties.containers.items.properties.name).not.toHaveProperty("default");
  });

  test("fields have their wire names, and apiVersion is a plain string", async () => {
    const { apiVersion, spec } = (await schemaOf(named("LimitRange"))).properties;
    expect(apiVersion).toEqual({ type: "string", description: expect.any(String) });
    expect(spec.properties.limits.items.properties.default.additionalProperties).toHaveProperty(
      "x-kubernetes-int-or-string",
    );
  });

  test("the facts survive Pick and indexed access", async () => {
    const picked = await schemaOf(
      `Partial<Pick<${named("ContainerPort")}, "containerPort">>`,
      "/** @noDescriptions */",
    );
    expect(picked).toEqual({ type: "object", properties: { containerPort: { type: "integer", format: "int32" } } });
    expect((await schemaOf(`${named("ResourceRequirements")}["limits"]`)).additionalProperties).toHaveProperty(
      "pattern",
    );
  });

  test("a condition has the constraints of crdgen's own", async () => {
    const withoutProse = async (type) => (await schemaOf(type, "/** @noDescriptions */")).properties;
    expect(await withoutProse(named("Condition"))).toEqual(await withoutProse("Condition"));
  });
});

test("KubernetesObject has the three fields of an object", async () => {
  const { properties } = await schemaOf('import("@kubernetes/client-node").KubernetesObject');
  expect(properties).toMatchObject({
    apiVersion: { type: "string" },
    metadata: { properties: { labels: { type: "object" } } },
  });
});

test("a type that the table lacks stops the run", async () => {
  const cwd = projectWith('import("kubernetes-types/resource/v1alpha2.js").ResourceClaimSpec');
  expect((await generate({ cwd, write: false })).diagnostics).toContainEqual(
    expect.objectContaining({ severity: "error", code: "unknown-kubernetes-type", file: "api/v1/widget.ts" }),
  );
});

test.each([
  CLIENT_NODE("Toleration"),
  `Partial<${CLIENT_NODE("Toleration")}>`,
  'import("@kubernetes/client-node").KubernetesObject',
])("for %s, only a handful of the package's files are parsed", async (type) => {
  const { sources, diagnostics } = await parseApi(
    openHost({ cwd: projectWith(type) }),
    ["api"],
    AS_LISTED,
    new ParseMemory(),
  );
  expect(diagnostics).toEqual([]);
  expect(sources.length).toBeLessThan(15);
});
