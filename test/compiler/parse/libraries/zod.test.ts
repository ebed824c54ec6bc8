// How a schema is found, followed and reported. random-zod.test.ts holds each call's meaning to zod's own.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { explain } from "../../../../src/index.js";
import { readSpec } from "../../../support/libraries.js";
import { CLI, project, ROOT, run, widget } from "../../../support/project.js";
import { compileProject } from "../../../support/real-project.js";

const ZOD = 'import { z } from "zod";';
const SHORT = { type: "string", maxLength: 3 };
const withSchema = (schema, declared = "", files = {}) =>
  readSpec(`${ZOD} type Spec = z.infer<typeof S>; const S = ${schema};\n${declared}`, files);
const withField = (field, declared, files) => withSchema(`z.object({ ${field} })`, declared, files);

describe("a schema is found", () => {
  const S = "const S = z.object({ a: z.string().max(3) });";

  test.each([
    ['import * as z from "zod";', "z.output<typeof S>"],
    ['import z from "zod3";', "z.TypeOf<typeof S>"],
    ['import { z } from "zod/v4"; import type { infer as Of } from "zod";', "Of<typeof S>"],
    ['import { z } from "../../lib/named.js";', "z.infer<typeof S>"],
    ['import * as z from "../../lib/all.js";', "z.infer<typeof S>"],
    [ZOD, '(typeof S)["_output"]'],
    [ZOD, "typeof S._input"],
    [`${ZOD} type Schema = typeof S; type Of<T extends z.ZodType> = z.infer<T>;`, "Of<Schema>"],
    [`${ZOD} const all = z.object({ get inner() { return S; } });`, "z.infer<typeof all.shape.inner>"],
    [`${ZOD} const make = () => S;`, "z.infer<ReturnType<typeof make>>"],
  ])("after %s as %s", async (imports, type) => {
    const files = { "lib/named.ts": 'export { z } from "zod";', "lib/all.ts": 'export * from "zod";' };
    const { fields, codes } = await readSpec(`${imports} ${S} type Spec = ${type};`, files);
    expect([fields, codes]).toEqual([{ a: SHORT }, []]);
  });

  test("in zod/mini", async () => {
    const { spec, codes } = await readSpec(`import * as z from "zod/mini"; type Spec = z.infer<typeof S>;
      const S = z.extend(z.object({ a: z.optional(z.string().check(z.maxLength(3))) }), { b: z._default(z.int(), 1) });`);
    expect([spec, codes]).toEqual([
      { type: "object", properties: { a: SHORT, b: { type: "integer", default: 1 } } },
      [],
    ]);
  });

  test("as a whole kind", async () => {
    const { root } = await compileProject(
      {
        "api/kite.ts": `${ZOD} const VERSION = "example.com/v1";
          const S = z.object({ apiVersion: z.literal(VERSION), kind: z.literal("Kite"),
            metadata: z.object({ name: z.string().max(3), labels: z.record(z.string(), z.string()).optional() }),
            spec: z.object({ a: z.int().default(1) }) });
          /** @resource */ export type Kite = z.infer<typeof S>;`,
      },
      { node_modules: join(ROOT, "node_modules") },
    );
    expect(root.properties).toMatchObject({
      metadata: { properties: { name: SHORT } },
      spec: { properties: { a: { default: 1 } } },
    });
  });

  test("behind TypeScript's own derived types, with which tsc agrees", async () => {
    const { fields, diagnostics } = await compileProject(
      widget(`${ZOD} type T = z.infer<typeof S>; type U = z.infer<typeof either>;
        const S = z.object({ a: z.string().max(3), n: z.int().default(1), o: z.array(z.object({ a: z.string().max(3) })).optional() });
        const either = z.discriminatedUnion("t", [z.object({ t: z.literal("a"), a: S.shape.a }), z.object({ t: z.literal("b") })]);
        interface More extends T { b: string }
        interface Spec { omit: Omit<T, "o">; part: Partial<T>; one: T["a"]; item: NonNullable<T["o"]>[number];
          more: More; both: T & { b: string }; member: Extract<U, { t: "a" }> }`),
      { node_modules: join(ROOT, "node_modules") },
    );
    expect(diagnostics).toEqual([]);
    const properties = { a: SHORT, n: { type: "integer", default: 1 } };
    expect(fields.omit).toEqual({ type: "object", required: ["a"], properties });
    expect(fields).toMatchObject({
      part: { properties },
      one: SHORT,
      item: { properties: { a: SHORT } },
      more: { properties },
      both: { properties },
      member: { properties: { a: SHORT } },
    });
  });

  test("without reading zod's files", async () => {
    const { sources } = await withField("a: z.string()");
    expect(sources.filter((path) => path.endsWith("/zod/v4/core/core.d.ts"))).toEqual([]);
  });
});

test.each([
  ["a: label(1 + 2)", "const label = (most: number, least = 0) => least ? z.never() : z.string().max(most);"],
  [
    "a: label({ most: 3 })",
    "function label({ most }: { most: number }) { const text = z.string(); return text.max(most); }",
  ],
  ["a: lib.bounded(z.string())", 'import * as lib from "../../lib/index.js";'],
  ["...common", "const common = { a: z.string().max(LIMITS[0].most) }, LIMITS = [{ most: 3 }] as const;"],
  ["...base.shape", "const base = z.object({ a: z.string().max(Size.Small, translate()) }); enum Size { Small = 3 }"],
  ["a", "const { a } = z.object({ a: z.string().check(short) }).shape, short = z.maxLength(3);"],
  ["a: name", 'import name from "../../lib/index.js";'],
  ["[KEY]: list.element", 'const KEY = "a", list = z.array(z.string().max(3, { message: translate() }));'],
])("{ %s } is followed", async (field, declared) => {
  const files = {
    "lib/index.ts": `${ZOD} export function bounded(text: z.ZodString) { return text.max(3); }
 export default z.string().max(3);`,
  };
  const { fields, codes } = await withField(field, declared, files);
  expect([fields, codes]).toEqual([{ a: SHORT }, []]);
});

test("an enum comes from a list, an object or another enum, in its written order", async () => {
  const { fields, codes } = await withField(
    `a: z.enum(Object.keys(BY_NAME)), b: z.union(MODES.map((each) => z.literal(each))), c: z.nativeEnum(Mode),
     d: z.enum(modes.options).default(modes.enum.a), e: z.string().regex(new RegExp(\`^(\${MODES.join("|")})$\`, "i"))`,
    'const MODES = ["b", "a"] as const, BY_NAME = { b: run(), a: run() }, modes = z.enum(MODES); enum Mode { B = "b", A = "a" }',
  );
  const mode = { type: "string", enum: ["b", "a"] };
  expect(codes).toEqual([]);
  expect(fields).toEqual({
    a: mode,
    b: mode,
    c: mode,
    d: { ...mode, default: "a" },
    e: { type: "string", pattern: "(?i)^(b|a)$" },
  });
});

test("an enum's values go by their names", async () => {
  const { fields } = await withField(
    'a: mode.default(mode.enum.Fast), b: mode.exclude(["Fast"])',
    'enum Mode { Fast = "fast", Slow = "slow" } const mode = z.enum(Mode), all: Mode[] = [];',
  );
  expect(fields).toMatchObject({ a: { default: "fast" }, b: { enum: ["slow"] } });
});

test("an object and a union give a union with the object's fields", async () => {
  const member = (name) => `z.object({ type: z.literal("${name}"), ${name}: z.int() })`;
  const { spec, codes } = await withSchema(
    `z.object({ a: z.string().max(3) }).and(z.union([${member("b")}, ${member("c")}]))`,
  );
  expect([Object.keys(spec.properties), spec.required, codes]).toEqual([["a", "b", "c", "type"], ["a", "type"], []]);
});

test("the comment above a file's first constant is that constant's", async () => {
  const files = { "api/v1/name.ts": `${ZOD}\n\n/** @maxLength 3 */\nexport const name = z.string();` };
  expect(await withField("a: name", 'import { name } from "./name.js";', files)).toMatchObject({
    fields: { a: SHORT },
    codes: [],
  });
});

test.each([
  ["{ ...ruled.shape }", "", "markers-dropped"],
  ["{ a: z.string() }", "/** @resource */ const other = z.object({});", "misplaced-marker"],
])("a constant's tag is not lost in %s %s", async (fields, other, code) => {
  const declared = `/** @rule self.a != "" */ const ruled = z.object({ a: z.string().max(3) });\n${other}`;
  expect((await withSchema(`z.object(${fields})`, declared)).diagnostics).toMatchObject([{ code }]);
});

test("a type that is computed from a schema keeps its checks, or is reported", async () => {
  const { fields, diagnostics } =
    await readSpec(`${ZOD} const S = z.object({ n: z.int().default(3) }), parsed = S.parse({});
    type Base = z.infer<typeof S>; type Deep<T> = T extends object ? { [K in keyof T]?: Deep<T[K]> } : T;
    type Out<T> = T extends z.ZodType<infer U> ? U : never;
    interface Spec { a: Deep<Base>; b: Out<typeof S>; c: typeof parsed }`);
  expect(fields.a.properties.n).toEqual({ type: "integer", default: 3 });
  expect(diagnostics.map(({ code }) => code)).toEqual(["schema-value-unread", "schema-value-unread"]);
});

test("verify takes a schema's word where an annotation hides its type", async () => {
  const { diagnostics } = await compileProject(
    widget(`${ZOD} type Spec = z.infer<typeof S>; const shape: z.ZodRawShape = { a: z.string() };
      const loose: z.ZodType<{ a?: string | null; b?: string }> = z.object({ a: z.literal("a") });
      const S = z.object({ loose, raw: z.object(shape), /** @allow schema-value-unread */ caught: z.string().catch("a") });`),
    { node_modules: join(ROOT, "node_modules") },
  );
  expect(diagnostics).toEqual([]);
});

test("comments add to the chain, on a property and on a constant", async () => {
  const { fields, codes, cwd } = await withField(
    `/** Its own. @maxLength 5 @minLength 2 */ a: name.max(3).describe("Lost."), b: name, c: name.describe("Told."),
     d: z.array(z.object({ k: z.string() })).max(9).meta({ "x-kubernetes-list-map-keys": ["k"], "x-kubernetes-list-type": "map" })`,
    "/** A name. @pattern ^a */\nconst name = z.string();",
  );
  const name = { type: "string", pattern: "^a" };
  expect(codes).toEqual([]);
  expect(fields).toMatchObject({
    a: { ...name, description: "Its own.", maxLength: 3, minLength: 2 },
    b: { ...name, description: "A name." },
    c: { ...name, description: "Told." },
    d: { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"] },
  });
  const { kinds } = await explain({ cwd, target: "Widget/v1.spec.a" });
  expect(JSON.stringify(kinds)).toMatch(
    /"name":"maxLength","value":3,"file":"api\/v1\/widget.ts","line":2,"column":1\d\d/,
  );
});

test.each([
  ["get next() { return S.optional(); }", ["recursive-type 1"]],
  ["/** @maxDepth 2 */ get next() { return S.optional(); }", []],
  ["/** @maxDepth 2 */ next: z.lazy(() => S).optional()", []],
])("{ %s } contains itself", async (field, expected) => {
  const { fields, codes } = await withField(`${field}, a: z.string().max(3)`);
  expect(codes).toEqual(expected);
  if (codes.length === 0) expect(fields.next.properties.a).toEqual(SHORT);
});

describe("what is not read is an error at its call", () => {
  test.each([
    ["z.string()\n.refine(() => true)", "runs code"],
    ["z.string()\n.kubernetesName()", "not a call that crdgen reads"],
    ["z.string()\n.max(Number(process.env.MOST))", "is computed"],
    ["z.string()\n.max(most)", "not a const"],
    ["z.string()\n.default(() => String(Date.now()))", "is computed"],
    ["z.string()\n.regex(/^(?!a)/)", "RE2 lacks a lookahead"],
    ["z.string()\n.regex(/(a)\\1/)", "RE2 lacks a backreference"],
    ["z.string()\n.includes('a', { position: 1 })", "option position"],
    ["z.string()\n.transform(Number)", "changes the value"],
    ["z.string()\n.meta({ 'x-kubernetes-list-typ': 'set' })", "x-kubernetes-list-typ"],
    ["z.string().nullable()\n.default(null)", "never fills in"],
    ["z.object({ b: z.int().default(1) })\n.default({})", "without the default of b"],
    ["z\n.coerce.number()", "coerces"],
    ["z\n.union([z.string(), z.number()])", "only whole numbers"],
    ["z.number().or(z.null())\n.or(z.string())", "only whole numbers"],
    ["z\n.enum(changed)", "changed after it is made"],
    ["\nmade()", "is computed"],
  ])("%j", async (schema, cause) => {
    const declared = 'let most = 3; const changed = ["a"]; changed.push("b"); declare function made(): z.ZodString;';
    const { diagnostics } = await withField(`a: ${schema}`, declared);
    expect(diagnostics).toMatchObject([
      { code: "schema-value-unread", line: 3, message: expect.stringContaining(cause) },
    ]);
    expect((await withField(`/** @allow schema-value-unread */ a: ${schema}`, declared)).codes).toEqual([]);
  });

  const CHECKED = "z.string().max(9).refine(() => true)";

  test.each([
    [`/** @rule self != "" */ a: ${CHECKED}`, 0],
    [`/** @rule self != "" */ a: ${CHECKED}.refine(() => true)`, 1],
    [`/** @rule self.all(s, s != "") */ a: z.array(${CHECKED}).max(9)`, 0],
    [`/** @rule has(self.b) */ a: z.object({ b: ${CHECKED} })`, 1],
    [`a: ${CHECKED}.meta({ "x-kubernetes-validations": [{ rule: "self != ''" }] })`, 0],
    ["/** @maxItems 3 */ a: z.array(z.string().max(Number(process.env.MOST)))", 1],
    ["/** @rule has(self.b) */ a: z.object({ b: z.int() }).deepPartial()", 1],
    ["a: ruled", 0],
    ["a: ruled.refine(() => true)", 1],
    ["a: allowed", 0],
    ["/** @maxLength 3 */ a: z.string().max(Number(process.env.MOST))", 0],
    ['/** @rule self != "" */ a: z.string().default(() => String(Date.now()))', 1],
  ])("{ %s } leaves %i", async (field, count) => {
    const declared = `/** @rule self != "" */ const ruled = ${CHECKED};\n/** @allow schema-value-unread */ const allowed = ${CHECKED};`;
    const { codes } = await withField(field, declared);
    expect(codes.filter((code) => !code.startsWith("unused-allow"))).toEqual(
      Array(count).fill("schema-value-unread 1"),
    );
  });

  test("z.input reads a transform, but no check after it", async () => {
    const read = (schema) => readSpec(`${ZOD} type Spec = z.input<typeof S>; const S = z.object({ a: ${schema} });`);
    expect(await read("z.string().max(3).transform(Number).default(1)")).toMatchObject({
      fields: { a: SHORT },
      codes: [],
    });
    expect((await read("z.string().trim().max(3)")).codes).toEqual(["schema-value-unread 1"]);
    expect((await read("z.string().transform(Number).pipe(z.int())")).codes).toEqual(["schema-value-unread 1"]);
  });

  test.each([
    "a: z.array(/** @maxLength 3 */ z.string())",
    "a: z.string() /** @maxLength 3 */ .optional()",
    "a: z.string(), // +kubebuilder:validation:MaxLength=3\n b: z.string()",
    "/** @maxLength 3 */ ...{ a: z.string() }",
  ])("the tag in { %s } belongs to nothing", async (field) => {
    expect((await withField(field)).codes).toEqual(["misplaced-marker 1"]);
  });

  test("a function that never ends is refused", async () => {
    const cwd = (await withField("a: z.string()")).cwd;
    const overlay = widget(
      `${ZOD} type Spec = z.infer<typeof S>; const f = (n) => f(n + 1), S = z.object({ a: f(0) });`,
    );
    expect((await explain({ cwd, overlay, target: "Widget" })).diagnostics).toMatchObject([{ code: "limit-exceeded" }]);
  });
});

test("another library's value gives its shape, and is reported if it may say more", async () => {
  const library = `export interface Schema<T> { output: T } export type InferOutput<S> = S extends Schema<infer T> ? T : never;
    export function string(...checks: unknown[]): Schema<string>;`;
  const { fields, diagnostics } = await compileProject({
    ...widget(`import * as v from "valibot"; const plain = v.string(), checked = v.string({ most: 3 });
      interface Spec { a: v.InferOutput<typeof plain>;\nb: v.InferOutput<typeof checked> }`),
    "node_modules/valibot/index.d.ts": library,
  });
  expect(fields).toEqual({ a: { type: "string" }, b: { type: "string" } });
  expect(diagnostics).toMatchObject([{ code: "schema-value-unread", line: 4 }]);
});

test("an API without a schema library does not load the reader", async () => {
  const hooks = `export const load = (url, context, next) => (console.log(url), next(url, context));`;
  const main = `import { register } from "node:module"; register("./hooks.mjs", import.meta.url);
    const { generate } = await import(${JSON.stringify(join(CLI, "../../dist/index.js"))}); await generate({ write: false });`;
  const cwd = project({ ...widget("interface Spec { a: string }"), "hooks.mjs": hooks, "main.mjs": main });
  const { stdout } = await run(process.execPath, ["main.mjs"], { cwd });
  expect(stdout.match(/libraries\/.*|regexpp/g)).toEqual(["libraries/inferred.js", "libraries/inference.js"]);
});
