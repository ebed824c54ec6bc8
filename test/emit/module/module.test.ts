import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { generate } from "../../../src/index.js";
import { AWKWARD_STRINGS } from "../../support/awkward-strings.js";
import { compiles, linkPackages } from "../../support/package.js";
import { project, write } from "../../support/project.js";

const IMPORTS = 'import type { Condition, Int32, Int64, Json, Resource } from "crdgen";\n';
const kind = (name, group, rest = "") =>
  `${IMPORTS}export interface Type extends Resource<"${group}/v1", "${name}"> { spec: { a: string ${rest} } }`;

/** Generates, and loads the module in a folder where no package can be found. */
async function generated(files, out = "generated") {
  const cwd = project({ "package.json": '{ "type": "module" }', ...files });
  const { crds, diagnostics } = await generate({ cwd, conversion: "external", outputs: { module: { out } } });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const text = readFileSync(join(cwd, out, "crds.ts"), "utf8");
  const tsconfigRaw = { compilerOptions: { verbatimModuleSyntax: true } };
  write(cwd, { "loaded.js": transformSync(text, { loader: "ts", tsconfigRaw }).code });
  const exports = { ...(await import(pathToFileURL(join(cwd, "loaded.js")).href)) };
  linkPackages(cwd);
  return { cwd, text, exports, crds: crds.map(({ crd }) => crd) };
}

const TWO_VERSIONS = {
  "api/v1/kite.ts": `${IMPORTS}
    /** @group example.com @storageVersion @scope Cluster */
    export interface Kite extends Resource {
      spec: {
        /** @default 2 */
        size?: Int32;
        plain?: string;
        /** @default null-able */
        owner?: string | null;
        /** @default {} */
        tail?: { /** @default 1 */ length?: number };
        frame?: { /** @default wood */ "made.of"?: "wood" | "steel" };
        ports?: readonly { /** @default TCP */ protocol?: string }[];
        lines?: Record<string, { /** @default true */ taut?: boolean }>;
        pair?: [number, number];
        shape?: { type: "box"; cells: number } | { type: "delta"; span: number };
        flown?: Date;
        extra?: Json;
        anything?: unknown;
      };
      status?: { conditions?: Condition[] };
    }`,
  "api/v1beta1/kite.ts": `${IMPORTS}
    /** @group example.com */
    export interface Kite extends Resource {
      spec: { /** @default 3 */ size?: Int32; /** @default old */ dropped?: string };
    }`,
};

describe("values", () => {
  test("a kind's constant has its names, its versions and the CRD of its file", async () => {
    const { exports, crds } = await generated(TWO_VERSIONS);
    const names = { group: "example.com", kind: "Kite", plural: "kites", scope: "Cluster" };
    expect(exports).toEqual({ Kite: { ...names, versions: ["v1", "v1beta1"], storageVersion: "v1", crd: crds[0] } });
  });

  test("users' text stays text, and a 64-bit number keeps every digit", async () => {
    const texts = [...AWKWARD_STRINGS, '*/ `${process.exit(1)}` " } as const; //', "\u2028\u2029\x85", "__proto__"];
    const fields = `; /** @default 9223372036854775807 */ big?: Int64;
      ${[...new Set(texts)].map((text) => `${JSON.stringify(text).replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)}?: { /** @default 1 */ n?: number }`).join(";\n")}`;
    const { cwd, exports, crds } = await generated({ "api/v1/a.ts": kind("Kite", "example.com", fields) });
    const { properties } = exports.Kite.crd.spec.versions[0].schema.openAPIV3Schema.properties.spec;
    expect(properties.big.default).toBe(9223372036854775807n);
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(texts));
    expect(exports.Kite.crd).toEqual(crds[0]);
    await compiles(cwd, "--noEmit", "--module", "nodenext", "generated/crds.ts");
  });
});

describe("types", () => {
  test("each kind gets a name, and is imported however it is exported", async () => {
    const body = (name) => `extends Resource<"example.com/v1", "${name}"> { spec: { a: string } }`;
    const files = {
      "api/a/v1/a.ts": kind("Cluster", "a-b.example.com"),
      "api/b/v1/a.ts": kind("Cluster", "a.b.example.com"),
      "api/v1/object.ts": kind("Object", "example.com"),
      "api/v1/lower.ts": kind("string", "example.com"),
      "api/v1/it's dashed.ts": kind("My-Kind", "example.com"),
      "api/v1/module.mts": kind("TypedCrd", "example.com"),
      "api/v1/default.ts": `${IMPORTS}export default interface A ${body("ByDefault")}`,
      "api/v1/renamed.ts": `${IMPORTS}interface A ${body("Renamed")}\nexport type { A as B };`,
      "api/v1/nested.ts": `${IMPORTS}export namespace a.b { export interface C ${body("Nested")} }`,
      "api/v1/class.ts": "/** @resource @group example.com */ export class Classy { spec!: { a: string } }",
    };
    const { cwd, exports } = await generated(files, "api");
    const names = Object.keys(exports).sort();
    expect(names.join(" ")).toBe(
      "ByDefault Classy Cluster_a$b_example_com Cluster_a_b_example_com My$Kind Nested Object Renamed TypedCrd string_",
    );
    const uses = names.map(
      (name) => `({ spec: { a: "" } }) satisfies crds.${name};
        // @ts-expect-error: it is a string
        ({ spec: { a: 1 } }) satisfies crds.${name};`,
    );
    write(cwd, { "program.ts": ['import type * as crds from "./api/crds.js";', ...uses].join("\n") });
    await compiles(cwd, "--noEmit", "--module", "nodenext", "program.ts");
    expect((await generate({ cwd, outputs: { module: { out: "api" } } })).ok).toBe(true);
  });

  const PROGRAM = `import { apiResource, type ClientObject, createValidator, defineConversion, type JsonObject } from "crdgen/runtime";
    import type { Kite as Own } from "./api/v1/kite.js";
    import { Kite } from "./generated/crds.js";

    Kite.storageVersion satisfies "v1";
    apiResource(Kite, "v1beta1").apiVersion satisfies "example.com/v1beta1";
    // @ts-expect-error: there is no such version
    apiResource(Kite, "v2");
    ({ spec: { dropped: "" } }) satisfies ClientObject<typeof Kite, "v1beta1">;

    defineConversion({
      crd: Kite.crd,
      hub: "v1",
      spokes: {
        v1beta1: {
          toHub(source, target) {
            target.spec = { ...target.spec, plain: source.spec?.dropped ?? "" };
            // @ts-expect-error: only the hub has it
            source.spec?.plain;
          },
        },
      },
    });

    const { admit } = await createValidator(Kite.crd);
    const kite: Kite = { spec: {} };
    const { ok, value, problems } = admit(kite, { old: kite });
    problems[0]?.path satisfies string | undefined;
    // @ts-expect-error: a refused object may be anything
    value.spec.size;
    if (ok) {
      const { spec } = value;
      spec.size satisfies number;
      spec.owner satisfies string | null;
      spec.tail.length satisfies number;
      spec.frame && (spec.frame["made.of"] satisfies "wood" | "steel");
      spec.ports?.map(({ protocol }) => protocol.length);
      Object.values(spec.lines ?? {}).map(({ taut }) => taut satisfies boolean);
      spec.pair satisfies [number, number] | undefined;
      spec.shape?.type === "box" && (spec.shape.cells satisfies number);
      spec.flown satisfies string | undefined;
      spec.extra satisfies Own["spec"]["extra"];
      value.status satisfies Own["status"];
      value.apiVersion satisfies "example.com/v1";
      // @ts-expect-error: it has no default
      spec.plain.length;
      // @ts-expect-error: a default does not replace a null
      spec.owner.length;
      // @ts-expect-error: a default inside it does not make it present
      spec.frame["made.of"];
      // @ts-expect-error: only the server knows it
      value.metadata.uid;
    }

    for (const result of [admit(JSON.parse("{}")), admit({} as unknown), admit({ apiVersion: String(1) })]) {
      if (!result.ok) continue;
      result.value.spec.size satisfies number;
      // @ts-expect-error: it may be of either version
      result.value.spec.tail;
      if (result.value.apiVersion === "example.com/v1") result.value.spec.tail.length satisfies number;
      // @ts-expect-error: the storage version prunes it, default and all
      else result.value.spec.dropped.length;
    }
    const literal = admit({ apiVersion: "example.com/v1beta1", kind: "Kite", spec: {} });
    if (literal.ok) literal.value.spec.dropped satisfies string | undefined;

    for (const untyped of [await createValidator(JSON.parse("{}")), await createValidator({})]) {
      const result = untyped.admit(kite);
      if (result.ok) result.value satisfies JsonObject, ({ any: "thing" }) satisfies typeof result.value;
    }`;

  test.for([
    ["--module", "nodenext", "--declaration", "--emitDeclarationOnly", "--verbatimModuleSyntax"],
    ["--module", "preserve", "--noEmit", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess"],
  ])("a validator knows each version's type and its defaults, with %s %s", async (flags) => {
    const { cwd } = await generated({ ...TWO_VERSIONS, "program.ts": PROGRAM });
    await compiles(cwd, ...flags, "program.ts");
  });
});
