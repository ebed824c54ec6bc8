import { describe, expect, test } from "vitest";
import { defaultPlural } from "../../../src/compiler/markers/effects/plural.js";
import { generateFrom } from "../../support/project.js";

const IMPORT = 'import type { Resource } from "crdgen";';
const kind = (tags = "", name = "Pot", body = "spec?: string") =>
  `${IMPORT}\n/** @group example.com ${tags} */\nexport interface ${name} extends Resource { ${body} }`;

async function crdsOf(files, options) {
  const { crds, diagnostics } = await generateFrom(files, options);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return crds.map(({ crd }) => crd);
}

const versionsOf = (crds) =>
  crds.flatMap(({ spec }) => spec.versions.map(({ name }) => `${spec.group}/${name} ${spec.names.kind}`));

test("what is a kind", async () => {
  const crds = await crdsOf({
    "api/v1/doc.ts": "// +groupName=example.com\nexport {};",
    "api/v1/all.ts": `${IMPORT}
      export interface Base<S> extends Resource { spec: S }
      export type Mug = Base<string>;
      export type Cup = Resource & { size?: string };
      /** @resource */ export class Jug {}
      export type Beaker = Cup;
      type WithStatus<T> = T & { status?: string };
      export type Bowl = WithStatus<Resource & { size?: string }>;
      export interface Dish extends Required<Resource> {}
      /** @scope Cluster */ export interface Dish { size?: string }
      export type Patch = Partial<Cup>;
      export interface CupList extends Resource { items: Cup[] }
      export interface WishList extends Resource {}
      export interface Named extends Resource { kind: "Vase" }
      interface Hidden extends Resource {}
      export interface Helper { cache: Map<string, Hidden> }`,
    "api/index.ts": 'export * from "./v1/all.js"; export type { Cup as Again } from "./v1/all.js";',
    "api/v1/a.test.ts": kind(),
    "api/node_modules/x/v1/a.ts": kind(),
    "api/internal/a.ts": `// +kubebuilder:skip\n\n${kind()}`,
  });
  expect(crds.map(({ spec }) => spec.names.kind)).toEqual(["Bowl", "Cup", "Dish", "Jug", "Mug", "Vase", "WishList"]);
});

test("a folder's markers hold though only one of its files is an input", async () => {
  const files = {
    "api/next/doc.ts": "// +groupName=example.com\n// +versionName=v2\n// +kubebuilder:validation:Optional\n",
    "api/next/pot.ts": `${IMPORT} export interface Pot extends Resource { a: string; /** @required */ b: string }`,
  };
  const crds = await crdsOf(files, { paths: ["api/next/pot.ts"] });
  expect(versionsOf(crds)).toEqual(["example.com/v2 Pot"]);
  expect(crds[0].spec.versions[0].schema.openAPIV3Schema.required).toEqual(["b"]);
});

test("the root's own fields are plain, and required only when marked", async () => {
  const body = `apiVersion: "example.com/v1"; /** @required */ kind: "Pot";
    /** @schema { properties: { name: { type: string, maxLength: 9 } } } */ metadata: { name: string }`;
  const [crd] = await crdsOf({ "api/pot.ts": kind("", "PotV1", body) });
  expect(crd.spec.versions[0].schema.openAPIV3Schema).toEqual({
    type: "object",
    required: ["kind"],
    properties: {
      apiVersion: { type: "string" },
      kind: { type: "string" },
      metadata: { type: "object", properties: { name: { type: "string", maxLength: 9 } } },
    },
  });
});

test("a silent version agrees, a skipped one says nothing, and a derived one inherits no kind marker", async () => {
  const [{ spec }] = await crdsOf({
    "api/v1/pot.ts": kind("@storageVersion @scope Cluster"),
    "api/v2/pot.ts":
      'import type { Pot as Old } from "../v1/pot.js";\n/** @group example.com @plural jars */ export interface Pot extends Old {}',
    "api/v3/pot.ts": kind("@skipVersion @storageVersion @scope Namespaced", "Pot", "bad: bigint"),
  });
  expect([spec.scope, spec.names.plural]).toEqual(["Cluster", "jars"]);
  expect(spec.versions.map(({ name, storage }) => [name, storage])).toEqual([
    ["v1", true],
    ["v2", false],
  ]);
});

test("a kind with no served version gets a warning", async () => {
  expect(await generateFrom({ "api/v1/a.ts": kind("@unserved") })).toMatchObject({
    ok: true,
    diagnostics: [{ code: "no-served-version" }],
  });
});

test("a null in @schema takes a keyword out", async () => {
  const [crd] = await crdsOf({ "api/v1/a.ts": kind("@schema { type: null }") });
  expect(Object.keys(crd.spec.versions[0].schema.openAPIV3Schema).sort()).toEqual([
    "properties",
    "x-kubernetes-preserve-unknown-fields",
  ]);
});

test.each([
  'import type { Base } from "@lib/base"; export interface Pan extends Base {}',
  'import type { Pot } from "./a.js"; export interface Pan extends Omit<Pot, "spec"> { spec: { a: string } }',
  'export * from "./gone.js";',
])("a kind that may be hidden in %s stops the run", async (source) => {
  expect((await generateFrom({ "api/v1/a.ts": kind(), "api/v1/b.ts": source })).diagnostics).toMatchObject([
    { code: "possible-kind" },
  ]);
});

test.each(["/*\n+groupName=example.com\n+groupGoName=Example\n*/", "// @group example.com"])(
  "%j is a folder's comment",
  async (comment) => {
    const crds = await crdsOf({ "api/v1/a.ts": `${comment}\n${IMPORT} export interface Pot extends Resource {}` });
    expect(versionsOf(crds)).toEqual(["example.com/v1 Pot"]);
  },
);

describe("mistakes", () => {
  test.each([
    ["missing-group", { "api/v1/a.ts": `${IMPORT} export interface Pot extends Resource {}` }, "no group"],
    ["bad-name", { "api/my_types/a.ts": kind() }, "my_types"],
    ["bad-name", { "api/a.ts": `${IMPORT} export interface Pot extends Resource<"../../etc/v1"> {}` }, "../../etc"],
    ["bad-marker-value", { "api/v1/a.ts": kind("@plural ../pots") }, "../pots"],
    ["identity-conflict", { "api/v1/a.ts": kind(), "api/v1/doc.ts": "/** @group example.org */" }, "api/v1/doc.ts:1"],
    ["duplicate-kind", { "api/v1/a.ts": kind(), "api/v1/b.ts": kind() }, "api/v1/a.ts:3"],
    ["duplicate-plural", { "api/v1/a.ts": kind(), "api/v1/b.ts": kind("@plural pots", "Pan") }, "Pan and Pot"],
    [
      "version-conflict",
      { "api/v1/a.ts": kind("@storageVersion @label a=1"), "api/v2/a.ts": kind("@label a=2") },
      "api/v2/a.ts:2",
    ],
    ["storage-version", { "api/v1/a.ts": kind(), "api/v2/a.ts": kind() }, "none is"],
    [
      "storage-version",
      { "api/v1/a.ts": kind("@storageVersion"), "api/v2/a.ts": kind("@storageVersion") },
      "more than one",
    ],

    ["no-kinds", { "api/v1/a.ts": "export interface Pot {}" }, "api"],
    ["unreadable-input", { "other/a.ts": "" }, "no such file"],
    ["syntax-error", { "api/v1/a.ts": kind("", "Pot", "a: ;") }, "Type expected"],
    [
      "unresolved-type",
      { "api/v1/a.ts": kind(), "api/v1/b.ts": "export interface Pan extends Resource {}" },
      "base of Pan",
    ],
    ["misplaced-marker", { "api/v1/a.ts": `${kind()}\n/** @storageVersion */ export interface Pan {}` }, "not a kind"],
    [
      "misplaced-marker",
      { "api/v1/a.ts": kind("", "Pot", "metadata: { /** @maxLength 3 */ namespace: string }") },
      "own metadata",
    ],
    [
      "unsupported-type",
      {
        "api/v1/a.ts": kind(),
        "api/v2/b.ts": 'export {}; declare module "../v1/a.js" { interface Pot { more: string } }',
      },
      "only other files",
    ],
  ])("%s: %#", async (code, files, mention) => {
    expect(await generateFrom(files)).toMatchObject({
      outcome: "aborted",
      crds: [],
      diagnostics: [{ code, message: expect.stringContaining(mention) }],
    });
  });
});

test("plurals are controller-gen's, odd ones included", () => {
  const plurals = {
    Policy: "policies",
    Gateway: "gateways",
    Ingress: "ingresses",
    SalesPerson: "salespeople",
    Shelf: "shelves",
    Endpoints: "endpoints",
    Repo: "repoes",
    Redis: "redis",
    ExternalDNS: "externaldnses",
    Dns: "dnsdnses",
    Chairman: "chairmen",
    Human: "humans",
    Database: "databases",
    Metadata: "metadata",
    Octopus: "octupuses",
  };
  expect(Object.fromEntries(Object.keys(plurals).map((name) => [name, defaultPlural(name)]))).toEqual(plurals);
});
