import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { check as isFormatted } from "prettier";
import { describe, expect, test } from "vitest";
import { printYaml } from "../../../src/emit/yaml/print.js";
import { generate, importCrds } from "../../../src/index.js";
import { crdgen, project, ROOT, schemaOf } from "../../support/project.js";

const text = { type: "string" };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const list = (items, rest = {}) => ({ type: "array", items, ...rest });
const version = (name, root, rest = {}) => ({
  name,
  served: true,
  storage: name === "v1",
  schema: { openAPIV3Schema: root },
  ...rest,
});

function crdOf(spec, { kind = "Widget", root = object({ spec }), versions = [version("v1", root)], ...rest } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.example.com` },
    spec: { group: "example.com", scope: "Namespaced", names: { kind, plural }, versions, ...rest },
  };
}

/** Gives the result, and each file's text by its path within the group's folder. */
async function importing(crds, { files, inputs = ["crds.yaml"], ...options } = {}) {
  const cwd = project({ "crds.yaml": [crds].flat().map(printYaml).join("---\n"), ...files });
  const result = await importCrds({ cwd, files: inputs, into: "api", ...options });
  const read = ({ file }) => [file.replace("api/example.com/", ""), readFileSync(join(cwd, file), "utf8")];
  return { ...result, cwd, sources: Object.fromEntries(result.files.map(read)) };
}

async function sourcesOf(crds) {
  const { sources, diagnostics } = await importing(crds);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return sources;
}

const typesOf = async (fields) => (await sourcesOf(crdOf(object(fields))))["v1/widget.ts"];
const namesIn = (source) => [...source.matchAll(/^export \w+ (\w+)/gm)].map(([, name]) => name);
const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");

describe("the types", () => {
  test("read as if a person had written them", async () => {
    const reference = object({ key: text, name: text }, { required: ["name"] });
    const port = object(
      { number: { type: "integer", format: "int32", minimum: 0, exclusiveMinimum: true, default: 80 } },
      { description: "ServicePort is one way in." },
    );
    const spec = object(
      {
        mode: { ...text, enum: ["Slow", "Fast"], description: "How to run.\n\nIt can be changed." },
        ports: list(port, { maxItems: 8 }),
        hosts: list({ ...text, maxLength: 253 }),
        keySecretRef: { ...reference, "x-kubernetes-map-type": "atomic" },
        tokenSecretRef: { ...reference, nullable: true },
        "example.com/limits": { type: "object", additionalProperties: { type: "integer" } },
      },
      { required: ["mode"], "x-kubernetes-validations": [{ rule: "has(self.ports)", message: "needs ports" }] },
    );
    const source = (await sourcesOf(crdOf(spec, { scope: "Cluster" })))["v1/widget.ts"];
    expect(source).toMatchInlineSnapshot(`
      "import type { Int32, Integer, Resource } from "crdgen";

      /**
       * @group example.com
       * @scope Cluster
       */
      export interface Widget extends Resource {
        spec?: WidgetSpec;
      }

      /** @rule { rule: "has(self.ports)", message: "needs ports" } */
      export interface WidgetSpec {
        "example.com/limits"?: Record<string, Integer>;

        /** @items.maxLength 253 */
        hosts?: string[];

        /** @mapType atomic */
        keySecretRef?: SecretRef;

        /**
         * How to run.
         *
         * It can be changed.
         */
        mode: "Slow" | "Fast";

        /** @maxItems 8 */
        ports?: ServicePort[];

        tokenSecretRef?: SecretRef | null;
      }

      export interface SecretRef {
        key?: string;
        name: string;
      }

      /** ServicePort is one way in. */
      export interface ServicePort {
        /**
         * @default 80
         * @exclusiveMinimum 0
         */
        number?: Int32;
      }
      "
    `);
    expect(await isFormatted(source, { parser: "typescript" })).toBe(true);
  });

  test.each([
    ...["Int32", "Int64", "Integer", "Time", "Bytes", "Quantity", "IntOrString", "Json", "RawExtension", "ObjectMeta"],
    ...["Condition[]", "LabelSelector", "LocalObjectReference", "Record<string, Json>", '"a" | "b" | null', '1 | "a"'],
  ])("use %s where the schema is exactly its own", async (type) => {
    const types = 'import type { LabelSelector, LocalObjectReference } from "crdgen";';
    expect(await typesOf({ field: await schemaOf(type, { types }) })).toContain(`{\n  field?: ${type};\n}\n`);
  });

  test.each([
    ["Condition[]", "@noDescriptions"],
    ["Record<string, ObjectReference>", "@noDescriptions"],
    ["LabelSelector", '@description ""\n   * @noDescriptions'],
    ["LocalObjectReference | null", "Whom to ask.\n   * @noDescriptions"],
  ])("use %s where the schema is its own without the descriptions", async (type, comment) => {
    const types = 'import type { LabelSelector, LocalObjectReference, ObjectReference } from "crdgen";';
    const source = await typesOf({ field: await schemaOf(type, { types, before: `/**\n   * ${comment}\n */` }) });
    expect(source).toContain(comment);
    expect(source).toContain(`field?: ${type};`);
    expect(namesIn(source)).toEqual(["Widget", "WidgetSpec"]);
  });

  test.each([
    [["adminToken", "userToken", "tokenOfGuest"], ["a", "b"], "Token"],
    [["primary", "replica", "backupReplica"], ["host", "port"], "HostPort"],
    [["tokenRef", "passwordRef"], ["key", "name"], "KeyNameRef"],
    [["source", "target"], ["a", "b", "c", "d"], "EntryWithA"],
  ])("name a shape that %j use for what they all share", async (uses, fields, name) => {
    const shape = object(Object.fromEntries(fields.map((field) => [field, text])));
    const owners = ["client", "server", "proxy"];
    const source = await typesOf(Object.fromEntries(uses.map((use, at) => [owners[at], object({ [use]: shape })])));
    for (const use of uses) expect(source).toContain(`${use}?: ${name};`);
  });

  test("do not name a shared shape after one of its owners, or one of its descriptions", async () => {
    const keys = (description) => list(object({ key: text }, { description }));
    const source = await typesOf({
      client: object({ tls: object({ ca: text }), maps: keys("MapKeySelector is a key of a map.") }),
      server: object({ tls: object({ ca: text }), secrets: keys("SecretKeySelector is a key of a secret.") }),
    });
    expect(source).toContain("tls?: CommonTLS;");
    expect(source).toContain("export interface KeySelector {");
  });

  test("declare a Condition of their own where its descriptions are not ours", async () => {
    const condition = await schemaOf("Condition");
    const status = { ...condition.properties.status, description: "Theirs." };
    const source = await typesOf({ all: list({ ...condition, properties: { ...condition.properties, status } }) });
    expect(namesIn(source)).toEqual(["Widget", "WidgetSpec", "Condition"]);
  });

  test.each([
    ["@atMostOneOf a, b", "{ a?: string; b?: string }"],
    ["@pattern ^a\n   * @pattern b$", "string"],
    ["@enum a, a", "string"],
    ['@description "TODO: keep this"', "string"],
    ["@pattern a*\\/b", "string"],
    ["@values.items.maxLength 3", "Record<string, string[]>"],
    ['@type ""\n   * @intOrString', "IntOrString"],
  ])("say %j with tags", async (tags, type) => {
    const source = await typesOf({ field: await schemaOf(type, { before: `/**\n * ${tags}\n */` }) });
    expect(source).toContain(tags);
    expect(source).not.toContain("@schema");
  });

  test.each([
    [{ type: "integer", minimum: 0.5 }, "minimum: 0.5"],
    [{ ...text, minLength: 2, maxLength: 1 }, "maxLength: 1, minLength: 2"],
    [{ ...text, enum: ["a", null], nullable: true }, "enum: [a, null], nullable: true"],
    [{ type: "object", additionalProperties: true }, "additionalProperties: true"],
    [object({ a: text }, { required: ["a", "gone"] }), "required: [gone]"],
    [object({ a: text }, { oneOf: [{ required: ["a"] }] }), "oneOf: [{ required: [a] }]"],
  ])("keep @schema for what no tag can say: %j", async (field, raw) => {
    expect(await typesOf({ field })).toContain(`@schema { ${raw} }`);
  });

  test("have names that differ from each other, from globals and from crdgen's", async () => {
    const shape = (name) => object({ [name]: text });
    const source = await typesOf({
      client: object({ retry: shape("a"), tls: shape("b") }),
      server: object({ retry: shape("c") }),
      records: list(shape("d")),
      duration: shape("e"),
      "-": shape("f"),
    });
    expect(namesIn(source).join(" ")).toBe(
      "Widget WidgetSpec WidgetValue Client ClientRetry ClientTLS WidgetDuration WidgetRecord Server ServerRetry",
    );
  });

  test.each([
    ["Record", "RecordKind"],
    ["Resource", "ResourceKind"],
    ["AllowList", "AllowListKind"],
    ["my-kind", "MyKind"],
    ["\u212a8", "K8"],
  ])("call the kind %s %s", async (kind, name) => {
    const [source] = Object.values(await sourcesOf(crdOf(text, { kind, root: object({ items: list(text) }) })));
    expect(source).toContain(`interface ${name} extends Resource<string, "${kind}">`);
  });

  test("share a shape between kinds, and between versions only if the kind is the same in both", async () => {
    const root = (extra) => object({ spec: object({ owner: object({ team: text }), ...extra }) });
    const versions = [version("v1", root()), version("v1beta1", root()), version("v1alpha1", root({ old: text }))];
    const sources = await sourcesOf([
      crdOf(text, { versions }),
      crdOf(text, { kind: "Gear", root: root({ b: text }) }),
    ]);
    expect(Object.fromEntries(Object.entries(sources).map(([file, source]) => [file, namesIn(source)]))).toEqual({
      "v1/gear.ts": ["Gear", "GearSpec"],
      "v1/shared.ts": ["Owner"],
      "v1/widget.ts": ["Widget", "WidgetSpec"],
      "v1alpha1/widget.ts": ["Widget", "WidgetSpec", "Owner"],
      "v1beta1/widget.ts": ["Widget"],
    });
  });

  test("depend neither on the order of the input nor on Prettier's configuration", async () => {
    const crds = ["Widget", "Gear"].map((kind) => crdOf(object({ a: object({ b: text, c: text }) }), { kind }));
    const reversed = (_, value) =>
      value.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const files = { "all.json": JSON.stringify({ kind: "List", items: crds.toReversed() }, reversed) };
    const other = await importing([], { files: { ...files, ".prettierrc": "semi: false" }, inputs: ["all.json"] });
    expect(other.sources).toEqual(await sourcesOf(crds));
  });
});

describe("the round trip", () => {
  test("gives back the very bytes of a file that crdgen generated", async () => {
    const file = join(ROOT, "example/config/crd/bases/backup.example.com_backupplans.yaml");
    const { cwd } = await importing([], { inputs: [file] });
    expect((await generate({ cwd, write: false })).crds[0].text).toBe(readFileSync(file, "utf8"));
  });

  test("leaves out what a cluster added", async () => {
    const crd = crdOf(text);
    const annotations = { "kubectl.kubernetes.io/last-applied-configuration": "{}" };
    const names = { ...crd.spec.names, singular: "widget", listKind: "WidgetList" };
    const dump = {
      ...crd,
      metadata: { ...crd.metadata, annotations, uid: "1", resourceVersion: "2", generation: 3, managedFields: [{}] },
      spec: { ...crd.spec, names, conversion: { strategy: "None" } },
      status: { storedVersions: ["v1"] },
    };
    expect(await sourcesOf(dump)).toEqual(await sourcesOf(crd));
  });

  test("holds for a root without a type, and for a conversion webhook", async () => {
    const service = { namespace: "a", name: "b", path: "/convert", port: 443 };
    const webhook = { conversionReviewVersions: ["v1"], clientConfig: { service } };
    const root = { "x-kubernetes-preserve-unknown-fields": true };
    const sources = await sourcesOf(crdOf(text, { root, conversion: { strategy: "Webhook", webhook } }));
    expect(sources["v1/widget.ts"]).toMatch(/@conversion \{[^]*@schema \{ type: null \}/);
  });

  test("reports a loss at its line, and writes nothing unless it is allowed", async () => {
    const crd = crdOf(object({ a: { ...text, "x-descriptors": "secret" } }));
    const lossy = await importing(crd);
    const line = printYaml(crd).split("x-descriptors")[0].split("\n").length;
    expect(lossy).toMatchObject({ outcome: "failed", diagnostics: [{ code: "import-loss", file: "crds.yaml", line }] });
    expect(existsSync(join(lossy.cwd, "api"))).toBe(false);
    expect((await importing(crd, { allow: ["import-loss"] })).sources["v1/widget.ts"]).toContain("a?: string;");
  });

  test("allows a fault of the CRD on its kind, and says so", async () => {
    const result = await importing(crdOf(text, { conversion: { strategy: "Webhook" } }));
    expect(result).toMatchObject({ ok: true, diagnostics: [{ code: "allow-needed", line: 1 }] });
    expect(result.sources["v1/widget.ts"]).toMatch(/@allow bad-conversion\n \*\/\nexport interface Widget /);
    expect((await generate({ cwd: result.cwd })).diagnostics).toEqual([]);
  });

  test.each([
    ["no comment", {}],
    ["a comment of one line", { description: "A switch." }],
    ["a block", { description: "A switch.\n\nIt has no fields." }],
  ])("allows a fault of a field with %s there, and nowhere else", async (_name, described) => {
    const result = await importing(crdOf(object({ a: text, metadata: { type: "object", ...described }, c: text })));
    expect(result.sources["v1/widget.ts"].match(/@allow [\w-]+[\s*/]+\w+/g)).toEqual([
      expect.stringMatching(/^@allow pruned-empty[\s*/]+metadata$/),
    ]);
    expect((await generate({ cwd: result.cwd })).diagnostics).toEqual([]);
  });

  test("allows each field that versions lose, unless a later step adds the webhook", async () => {
    const versions = [version("v1", object({ a: text })), version("v2", object({ a: text, b: text, c: text }))];
    const crd = crdOf(text, { versions: versions.map((each, index) => ({ ...each, storage: index === 0 })) });
    const plain = await importing(crd);
    expect(plain.sources["v2/widget.ts"].match(/@allow version-loses-data/g)).toHaveLength(2);
    expect((await generate({ cwd: plain.cwd })).diagnostics).toEqual([]);
    expect((await importing(crd, { conversion: "external" })).sources["v2/widget.ts"]).not.toContain("@allow");
  });

  test("holds for a CRD that serves no version", async () => {
    const sources = await sourcesOf(crdOf(text, { versions: [version("v1", object({}), { served: false })] }));
    expect(sources["v1/widget.ts"]).toContain("@unserved");
  });

  test("a schema that is nested too deeply for generate is refused", async () => {
    const deep = Array.from({ length: 120 }).reduce((inner) => object({ a: inner }), text);
    expect(errorsOf(await importing(crdOf(deep)))).toMatchObject([{ code: "not-importable", file: "crds.yaml" }]);
  });
});

describe("bad input", () => {
  test.each([
    ["a group that is a path", { group: "../../x.y" }],
    ["a version that is a path", { versions: [version("../v1", object({}))] }],
    ["a kind that is code", { kind: "A {}; const b" }],
    ["short names that are no list", { names: { kind: "Widget", plural: "widgets", shortNames: 5 } }],
    ["columns that are no list", { versions: [version("v1", object({}), { additionalPrinterColumns: "a" })] }],
    ["no version", { versions: [] }],
    ["a rule that is no text", { root: object({}, { "x-kubernetes-validations": [{ message: 5 }] }) }],
    ["a list without items", { root: object({ a: { type: "array" } }) }],
  ])("%s is refused at its place", async (_, spec) => {
    const result = await importing(crdOf(text, spec), { allow: ["import-loss"] });
    expect(result.outcome).toBe("aborted");
    expect(errorsOf(result)[0]).toMatchObject({ file: "crds.yaml", line: expect.any(Number) });
    expect(existsSync(join(result.cwd, "api"))).toBe(false);
  });

  test("one kind may be given twice only if both say the same", async () => {
    expect((await importing([crdOf(text), crdOf(text)])).crds).toEqual(["widgets.example.com"]);
    expect(errorsOf(await importing([crdOf(text), crdOf(list(text))]))).toMatchObject([{ code: "conflicting-crds" }]);
  });

  test("files without a CRD are refused", async () => {
    expect(errorsOf(await importing({ kind: "ConfigMap" }))).toMatchObject([{ code: "no-crds" }]);
  });

  test("a link that leads nowhere is not replaced", async () => {
    const cwd = project({ "crd.yaml": printYaml(crdOf(text)) });
    mkdirSync(join(cwd, "api/example.com/v1"), { recursive: true });
    symlinkSync("gone.ts", join(cwd, "api/example.com/v1/widget.ts"));
    expect(errorsOf(await importCrds({ cwd, files: ["."], into: "api" }))).toMatchObject([{ code: "file-exists" }]);
  });
});

test("--force does not take the shared types from the kinds of an earlier run", async () => {
  const pair = (kinds, fields) => kinds.map((kind) => crdOf(object({ target: object(fields) }), { kind }));
  const { cwd, sources } = await importing(pair(["Ant", "Bee"], { host: text }));
  writeFileSync(join(cwd, "more.yaml"), pair(["Bee", "Cat"], { port: text }).map(printYaml).join("---\n"));
  const again = (options) => importCrds({ cwd, files: ["more.yaml"], into: "api", force: true, ...options });

  expect(errorsOf(await again())).toMatchObject([
    { code: "shared-types-in-use", message: expect.stringMatching(/used by ant\.ts\.$/) },
  ]);
  expect(readFileSync(join(cwd, "api/example.com/v1/shared.ts"), "utf8")).toBe(sources["v1/shared.ts"]);
  expect(await again({ allow: ["shared-types-in-use"] })).toMatchObject({ ok: true });
});

test("the command reads standard input, and replaces a file only with --force", async () => {
  const cwd = project();
  const file = "api/example.com/v1/widget.ts";
  const run = (...flags) => crdgen(cwd, ["import", "-", "-o", "api", ...flags], { input: printYaml(crdOf(text)) });
  expect(await run()).toMatchObject({ status: 0, stdout: `1 CRD imported, 1 file changed in ${dirname(file)}.\n` });

  writeFileSync(join(cwd, file), "// mine");
  expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
  expect(readFileSync(join(cwd, file), "utf8")).toBe("// mine");
  const forced = await run("--force", "--format", "json");
  expect(JSON.parse(forced.stdout)).toMatchObject({ ok: true, files: [{ file, action: "updated" }] });
});
