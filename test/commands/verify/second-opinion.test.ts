import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { importResolver } from "../../../src/commands/verify/second-opinion/resolve-imports.js";
import { secondOpinion } from "../../../src/commands/verify/second-opinion/second-opinion.js";
import { compileCrds } from "../../../src/compiler/compile.js";
import { memoryHost } from "../../../src/host/memory-host.js";
import { openHost } from "../../../src/host/open-host.js";
import { project, ROOT, widget } from "../../support/project.js";

/** `plant` may change the schema of `spec` before the second opinion sees it. */
async function opinionOn(host, plant = () => undefined, judged = host) {
  const { crds, diagnostics } = await compileCrds(host, { paths: ["api"] });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const kinds = crds.flatMap(({ crd, resolved }) =>
    resolved.versions.map((version, index) => {
      const schema = structuredClone(crd.spec.versions[index].schema.openAPIV3Schema);
      plant(schema.properties.spec);
      return { kind: resolved.kind.value, version, schema };
    }),
  );
  return secondOpinion(judged, ["api"], kinds);
}

const messagesOf = ({ diagnostics }) => diagnostics.map(({ message }) => message.replace("Widget/v1 ", ""));
const messagesFor = async (types, plant) => messagesOf(await opinionOn(memoryHost(widget(types)), plant));

const SPEC = `interface Spec {
  name: string;
  size?: Int32;
  mode: "Fast" | "Safe";
  level: 1 | 2 | null;
  on: boolean;
  ports: { number: IntOrString }[];
  limits: Record<string, number>;
  target: { type: "Bucket"; bucket: string } | { type: "NFS"; server?: string };
}`;

describe("a planted fault", () => {
  test.each([
    ["spec.name", 3, "exists", "lacks it", (fields) => delete fields.name],
    ["spec.other", 1, "does not exist", "has it", (fields) => (fields.other = { type: "string" })],
    [
      "spec.name",
      3,
      "is required",
      "does not require it",
      (_, spec) => (spec.required = spec.required.filter((name) => name !== "name")),
    ],
    ["spec.size", 4, "is optional", "requires it", (_, spec) => spec.required.push("size")],
    ["spec.size", 4, "is of type integer", "has number", ({ size }) => (size.type = "number")],
    [
      "spec.name",
      3,
      "is of type string",
      "has any value",
      (fields) => (fields.name = { "x-kubernetes-preserve-unknown-fields": true }),
    ],
    ["spec.name", 3, "is never null", "is nullable", ({ name }) => (name.nullable = true)],
    ["spec.name", 3, "takes any string", 'takes "a"', ({ name }) => (name.enum = ["a"])],
    ["spec.mode", 5, 'takes "Fast", "Safe"', 'takes "Fast"', ({ mode }) => mode.enum.pop()],
    ["spec.mode", 5, 'takes "Fast", "Safe"', "takes any string", ({ mode }) => delete mode.enum],
    ["spec.level", 6, "takes 1, 2", "takes 1, 2, 3", ({ level }) => level.allOf[0].enum.push(3)],
    ["spec.level", 6, "may be null", "is not nullable", (fields) => (fields.level = { type: "integer", enum: [1, 2] })],
    ["spec.on", 7, "takes false, true", "takes true", ({ on }) => (on.enum = [true])],
    [
      "spec.ports[*].number",
      8,
      "is of type integer or string",
      "has string",
      ({ ports }) => (ports.items.properties.number = { type: "string" }),
    ],
    [
      "spec.limits[*]",
      9,
      "is of type number",
      "has string",
      ({ limits }) => (limits.additionalProperties.type = "string"),
    ],
    ["spec.limits[*]", 9, "exists", "lacks it", ({ limits }) => delete limits.additionalProperties],
    ["spec.target.bucket", 10, "is optional", "requires it", ({ target }) => target.required.push("bucket")],
    [
      "spec.target.type",
      10,
      'takes "Bucket", "NFS"',
      'takes "Bucket"',
      ({ target }) => target.properties.type.enum.pop(),
    ],
  ])("at %s, line %i: the type %s, and the schema %s", async (path, line, inType, inSchema, plant) => {
    const { diagnostics } = await opinionOn(memoryHost(widget(SPEC)), (spec) => plant(spec.properties, spec));
    const message = `Widget/v1 ${path}: tsc says that it ${inType}, but the schema ${inSchema}.`;
    expect(diagnostics).toMatchObject([
      { severity: "error", code: "schema-mismatch", file: "api/v1/widget.ts", line, path, message },
    ]);
  });

  test("is all that fails", async () => {
    expect(await opinionOn(memoryHost(widget(SPEC)))).toEqual({ diagnostics: [], comparedFields: 13, notCompared: [] });
  });

  test("in a field of one of crdgen's own types is reported at the user's field", async () => {
    const plant = ({ properties }) => delete properties.state.properties.reason;
    const { diagnostics } = await opinionOn(memoryHost(widget("interface Spec {\nstate: Condition }")), plant);
    expect(diagnostics).toMatchObject([{ file: "api/v1/widget.ts", line: 3, path: "spec.state.reason" }]);
  });
});

describe("a marker", () => {
  const MARKED = [
    ["/** @ignore */ a: string", ""],
    ["/** @required */ a?: string", ""],
    ["\n// +optional\na: string", ""],
    ["/** @nullable */ a: string", ""],
    ["/** @enum x */ a: 'x' | 'y'", ""],
    ["/** @format int32 */ a: number", ""],
    ["/** @intOrString */ a: string", ""],
    ["/** @schemaless */ a: { b: string }", ""],
    ["/** @items.enum x, y */ a: string[]", ""],
    ["/** @schema { properties: { c: { type: string } }, required: [c] } */ a: { b?: string }", ""],
    ["a: Box<Mode>", "interface Box<T> { in: T }\n// +kubebuilder:validation:Enum=x;y\ntype Mode = string;"],
    ["a: Mode", "/** One\u2028two.\n * @enum x, y */\ntype Mode = string;"],
    ["a: Open", '// +kubebuilder:validation:Type=""\ntype Open = { b: string };'],
    ["a: Record<string, Stamp>", "/** @type string */ interface Stamp { seconds: number }"],
    ["a: Own", "interface Base { /** @ignore */ b?: string; c: string }\ninterface Own extends Base { b: 'x' }"],
    ["a: { [K in keyof Base as Uppercase<K>]: Base[K] }", "interface Base { /** @ignore */ b?: string; c: string }"],
  ];

  test.each(MARKED)("explains a difference, but only if it is there: %j", async (field, types) => {
    const source = `interface Spec { ${field} }\n${types}`;
    const host = memoryHost(widget(source));
    expect(messagesOf(await opinionOn(host))).toEqual([]);
    // crdgen then names a place for the marker at which there is none.
    const unmarked = memoryHost(widget(source.replace(/[@+](?=\w)/g, " ")));
    expect(messagesOf(await opinionOn(host, undefined, unmarked))).not.toEqual([]);
  });

  test("explains only its own kind of difference", async () => {
    const plant = ({ properties: { a } }) => a.enum.push("z");
    expect(await messagesFor("interface Spec { /** @enum x */ a: 'x' | 'y' }", plant)).toEqual([
      'spec.a: tsc says that it takes "x", "y", but the schema takes "x", "z".',
    ]);
  });

  test("on a folder explains why its fields are optional", async () => {
    const files = { ...widget(SPEC), "api/v1/doc.ts": "// +kubebuilder:validation:Optional\n\nexport {};" };
    expect(messagesOf(await opinionOn(memoryHost(files)))).toEqual([]);
  });
});

test.each([
  ["Deep<{ n: Int32; at: Time; day: Date }>", "type Deep<T> = T extends object ? { [K in keyof T]?: Deep<T[K]> } : T;"],
  ["Deep<{ n?: Int32 }>", "type Deep<T> = { [K in keyof T]-?: Deep<T[K]> };"],
  ['Omit<C, "b">', 'class C { b = 1; get a(): string { return ""; } }'],
  ["{ a?: string } & { a: unknown }", ""],
  ["Readonly<unknown>", ""],
])("%s raises no alarm", async (type, types) => {
  expect(await messagesFor(`interface Spec { field: ${type} } ${types}`)).toEqual([]);
});

test("a schema may stop where a type contains itself, and nowhere else", async () => {
  const types =
    "interface Spec { /** @maxDepth 2 */ tree: Tree }\ninterface Tree { leaf: { a: string }; children?: Tree[] }";
  expect(await messagesFor(types)).toEqual([]);
  const plant = ({ properties: { tree } }) =>
    (tree.properties.leaf = { type: "object", "x-kubernetes-preserve-unknown-fields": true });
  expect(await messagesFor(types, plant)).toEqual([
    "spec.tree.leaf.a: tsc says that it exists, but the schema lacks it.",
  ]);
});

test("a type that tsc cannot work out is listed, and does not count as agreement or as a fault", async () => {
  const files = widget('import type { Part } from "./part.js";\ninterface Spec { a: Part }');
  const host = memoryHost({ ...files, "api/v1/part.ts": "export type Part = string;" });
  expect(await opinionOn(host, undefined, memoryHost(files))).toEqual({
    diagnostics: [],
    comparedFields: 1,
    notCompared: ["Widget/v1 spec.a"],
  });
});

describe("there is no false alarm", () => {
  test.each([...readdirSync(join(ROOT, "testdata")).map((name) => `testdata/${name}`), "example"])(
    "on %s",
    async (folder) => {
      const { diagnostics, comparedFields, notCompared } = await opinionOn(openHost({ cwd: join(ROOT, folder) }));
      expect([diagnostics, notCompared]).toEqual([[], []]);
      expect(comparedFields).toBeGreaterThan(5);
    },
  );

  test.each([
    ["type Spec = 1 extends number ? { a: 2 | 1 | 5; b: 1 } : never", []],
    ['interface Spec { a: NoInfer<{ b: "x" }> }', []],
    ["interface A { b: string }\ntype Spec = A extends { b: string; c?: 1 } ? { a: A } : never", ["Widget/v1 spec.a"]],
  ])("on a type that the checker wraps: %s", async (types, notCompared) => {
    expect(await opinionOn(memoryHost(widget(types)))).toMatchObject({ diagnostics: [], notCompared });
  });

  test.each([
    [
      '{ V1PodTemplateSpec as Pod, V1JSONSchemaProps as Props, V1LimitRangeItem as Limit, V1Lease as Lease } from "@kubernetes/client-node"',
      'limit: Limit; lease: Lease; flag: Pick<Props, "x_kubernetes_map_type" | "_enum">',
    ],
    [
      '{ PodTemplateSpec as Pod, Container } from "kubernetes-types/core/v1"; import type { Quantity as Amount } from "kubernetes-types/api/resource"',
      'cpu: Amount; limits: Record<string, Amount>; port: NonNullable<Container["ports"]>[number]["containerPort"]',
    ],
  ])("on Kubernetes' own types: %s", async (imports, fields) => {
    const cwd = project(
      widget(`import type ${imports};\ninterface Spec { /** @noDescriptions */ pod: Pod; ${fields} }`),
    );
    symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
    const opinion = await opinionOn(openHost({ cwd }));
    expect([messagesOf(opinion), opinion.notCompared]).toEqual([[], []]);
    expect(opinion.comparedFields).toBeGreaterThan(900);
  });
});

describe("an import", () => {
  const PACKAGE = {
    "common/package.json": '{ "name": "common", "type": "module", "exports": { "types": "./dist/index.d.ts" } }',
    "common/tsconfig.json": '{ "compilerOptions": { "composite": true, "rootDir": "src", "outDir": "dist" } }',
    "common/src/index.ts": "",
    "tsconfig.json": '{ "compilerOptions": { "module": "nodenext" }, "references": [{ "path": "common" }] }',
  };

  test.each([
    ["that has been built", { "common/dist/index.d.ts": "" }],
    ["that has not", {}],
  ])("of a referenced project %s leads to its sources", (_case, built) => {
    const cwd = project({ ...PACKAGE, ...built });
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(join(cwd, "common"), join(cwd, "node_modules/common"));
    const { resolvedFileName } = importResolver(openHost({ cwd }))("common", join(cwd, "api/v1/a.ts"));
    expect(resolvedFileName).toBe(join(cwd, "common/src/index.ts"));
  });

  test("follows the conditions in tsconfig.json", () => {
    const host = memoryHost({
      "tsconfig.json": '{ "compilerOptions": { "module": "preserve", "customConditions": ["source"] } }',
      "node_modules/p/package.json": '{ "exports": { "source": "./new.ts", "types": "./old.d.ts" } }',
      "node_modules/p/new.ts": "",
      "node_modules/p/old.d.ts": "",
    });
    expect(importResolver(host)("p", join(host.cwd, "api/a.ts")).resolvedFileName).toMatch(/new\.ts$/);
  });
});
