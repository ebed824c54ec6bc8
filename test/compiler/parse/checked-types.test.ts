// The types that are not plain, whose meaning comes from the checker.
import { describe, expect, test } from "vitest";
import { specDespite } from "../../support/despite.js";
import { diagnosticsOf, generateFrom, schemaOf, specOf, widget } from "../../support/project.js";

const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const string = { type: "string" };
const number = { type: "number" };
const strings = (...values) => ({ type: "string", enum: values });
const object = (properties, ...required) => ({ type: "object", properties, ...(required.length > 0 && { required }) });
const map = (additionalProperties) => ({ type: "object", additionalProperties });

const TO_INTERSECTION =
  "type All<T> = (T extends unknown ? (each: T) => void : never) extends (each: infer I) => void ? I : never;";
const LAST = "type Last<T> = All<T extends unknown ? () => T : never> extends () => infer R ? R : never;";

test.each([
  [
    "a namespace's own name before the file's",
    "ns.Outer",
    "type In = number; namespace ns { export type In = string } namespace ns { export interface Outer { a?: In } }",
    object({ a: string }),
  ],
  [
    "a merged interface",
    "A",
    "interface A { a: string } interface A { b?: number }",
    object({ a: string, b: number }, "a"),
  ],
  ["a merged enum", "E", 'enum E { B = "b" } enum E { A = "a" }', strings("b", "a")],
  ["a global", "G", "declare global { interface G { a?: string } }", object({ a: string })],
  ["an overlap", '{ a?: "x" | "y" } & { a: "y" | "z" }', "", object({ a: strings("y") }, "a")],
  ["an overlap with unknown", "{ a?: string } & { a: unknown }", "", object({ a: string }, "a")],
  ["two index signatures", 'Record<string, string> & Record<string, "a">', "", map(strings("a"))],
  ["a signature for symbols", "{ [key: string]: string; [key: symbol]: boolean }", "", map(string)],
  ["a mapped any", "Sizes<any>", "type Sizes<T> = { [K in keyof T]: number }", map(number)],
  ["a mapped RawExtension", "Sizes<RawExtension>", "type Sizes<T> = { [K in keyof T]: number }", map(number)],
  ["Json with a field", "Json & { a: string }", "", { ...object({ a: string }, "a"), [PRESERVE]: true }],
  ["a mapped tuple", "Required<[string, string?]>", "", { type: "array", items: string, minItems: 2, maxItems: 2 }],
  ["typeof", "typeof c", 'const c = { a: "x", n: 1 }', object({ a: string, n: number }, "a", "n")],
  [
    "a current library",
    "(typeof c)[number]",
    'const c = Object.values({ x: "b", y: "a" } as const)',
    strings("a", "b"),
  ],
  [
    "this",
    "B",
    'interface A { a?: string; b?: this["a"] } interface B extends A { a?: "x" }',
    object({ a: strings("x"), b: strings("x") }),
  ],
  [
    "a mixin",
    "InstanceType<typeof Mixed>",
    `class Base { a?: string }
     const mix = <B extends new (...args: any[]) => object>(base: B) => class extends base { n?: number };
     const Mixed = mix(Base); type Unused<T> = T extends (infer U)[] ? U : T;`,
    object({ a: string, n: number }),
  ],
  ["the tested type in its branch", "A extends object ? keyof A : never", "interface A { a: 1 }", strings("a")],
  ["written overloads", "ReturnType<F>", `type F = (() => "a") & (() => "b"); ${TO_INTERSECTION}`, strings("b")],
])("%s means what it does to tsc", async (_name, type, types, expected) => {
  expect(await schemaOf(type, { types })).toEqual(expected);
});

test.each([
  "typeof named",
  "typeof inline",
  "ReturnType<() => Mode>",
  'ReturnType<() => { it: "b" | "a" }>["it"]',
  'ReturnType<() => "b" | "a">',
  'Awaited<Promise<"b" | "a">>',
  'Awaited<"b" | "a">',
  'Parameters<(it: "b" | "a") => void>[0]',
  'Element<["b", "a"]>',
])("a union keeps its written order behind a value or a signature: %s", async (type) => {
  const types = `
    type Mode = "b" | "a"; declare const named: Mode; declare const inline: "b" | "a";
    type Element<T> = T extends (infer U)[] ? U : never;`;
  expect(await schemaOf(type, { types })).toEqual(strings("b", "a"));
});

describe("the checker's order", () => {
  const sides = `
    /** @rule has(self.a) */ interface A { /** @maxLength 3 */ n: string; a?: string }
    /** @rule has(self.b) */ interface B { /** @maxLength 9 */ n: string; b?: string }
    declare function f(): Pick<A | B, "n">; ${TO_INTERSECTION}`;

  test.each(["ReturnType<typeof f>", "All<A | B>", "keyof (A & B)"])("does not reach %s", async (type) => {
    const after = (first) =>
      specDespite(`interface Spec { a: keyof Pick<${first}, "n">; field: ${type} } ${sides}`).then(
        ({ spec }) => spec.properties.field,
      );
    expect(await after("B | A")).toEqual(await after("A | B"));
    expect(await after("B")).toEqual(await after("A"));
  });

  test("does not choose one member's bound for a field of both", async () => {
    const { spec } = await specDespite(`type Spec = ReturnType<typeof f>; ${sides}`);
    expect(spec.properties.n.maxLength).toBe(9);
  });

  test.each([
    ['Last<"a" | "b">', ""],
    ['ToTuple<"a" | "b">', "type ToTuple<T, L = Last<T>> = [T] extends [never] ? [] : [...ToTuple<Exclude<T, L>>, L];"],
    ['`x-${Last<"a" | "b">}`', ""],
    ["keyof A", 'interface A extends Record<Last<"a" | "b">, 1> {}'],
    ["keyof typeof c", 'declare const c: Record<Last<"a" | "b">, 1>;'],
    ["InstanceType<All<(new () => { a: 1 }) | (new () => { b: 1 })>>", ""],
    ['All<Get<"a"> | Get<"b">> extends Get<infer R> ? R : never', "type Get<R> = () => R;"],
  ])("is all that %s could come from, so it is refused", async (type, types) => {
    expect(await diagnosticsOf(`interface Spec { field: ${type} } ${types} ${TO_INTERSECTION} ${LAST}`)).toMatchObject([
      { code: "unsupported-type", message: expect.stringContaining("order of a union's members") },
    ]);
  });

  test.each([
    ["type", "interface G { a: string }", "interface G { a: number }"],
    ["optionality", "interface G { a: string }", "interface G { a?: string }"],
    ["bases", "interface G extends Record<'a', string> {}", "interface G extends Record<'a', 'x'> {}"],
  ])("does not choose between merged declarations that differ in %s", async (_name, ...parts) => {
    const files = parts.map((part, index) => [`api/v1/part${index}.ts`, `export {}; declare global { ${part} }`]);
    expect(await diagnosticsOf("interface Spec { field: G }", Object.fromEntries(files))).toMatchObject([
      { code: "unsupported-type", message: expect.stringContaining("declarations of a differ") },
    ]);
  });
});

describe("a declaration that only a sibling version imports", () => {
  const files = {
    "lib/shared.ts": 'export interface Shared { a?: string } export enum Mode { A = "a" }',
    "lib/plugin.ts": `export {};
      declare module "./shared.js" { interface Shared { b?: string } enum Mode { B = "b" } }
      declare global { interface Extra { c?: string } }`,
    "api/v2/setup.ts": 'import "../../lib/plugin.js";',
  };
  const source = (type) => `import type { Mode, Shared } from "../../lib/shared.js"; interface Spec { field: ${type} }`;

  test.each(["Shared", "keyof Shared", "Mode", "Extra", 'keyof typeof import("../../lib/shared.js")'])(
    "is an error in %s",
    async (type) => {
      const { diagnostics, crds } = await generateFrom({ ...widget(source(type)), ...files });
      expect(crds).toEqual([]);
      expect(diagnostics[0]).toMatchObject({ code: "unsupported-type", related: [{ file: "lib/plugin.ts" }] });
    },
  );

  test("counts once the kind's own file imports it", async () => {
    const spec = await specOf(`import "../../lib/plugin.js"; ${source("Shared")}`, files);
    expect(spec.properties.field).toEqual(object({ a: string, b: string }));
  });
});
