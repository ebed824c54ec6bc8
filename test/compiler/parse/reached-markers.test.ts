// Each marker that a kind's types reach is applied or reported.
import { describe, expect, test } from "vitest";
import { specDespite } from "../../support/despite.js";
import { diagnosticsOf } from "../../support/project.js";

const TAG = "/** @maxLength 7 */";
const TYPES = `
  ${TAG} type Name = string;
  interface Named { ${TAG} a: string }
  declare const named: Named;`;

async function outcomeOf(type, types) {
  const { spec, diagnostics } = await specDespite(`interface Spec {\nfield: ${type} }\n${types}`);
  return { field: spec.properties.field, diagnostics };
}

test.each([
  ["Named & { a: string }", ""],
  ["{ a: string } & Named", ""],
  ["string & Name", ""],
  ["Name & string", ""],
  ["string[] & Name[]", ""],
  ["ReturnType<typeof f>", "declare function f(): Name;"],
  ["ReturnType<typeof f>", `function f() { return { ${TAG} a: "" }; }`],
  ["Awaited<Promise<Name & { brand?: never }>>", ""],
  ["Awaited<ReturnType<typeof f>>", "declare function f(): Promise<Promise<Name>>;"],
  ["Parameters<(a: Name) => void>[0]", ""],
  ["Parameters<typeof f>", `declare function f(${TAG} a: string): void;`],
  ["typeof named", ""],
  ["typeof c", "const c = { ...named, b: 1 };"],
  ["typeof c", 'const c = { a: "" as Name };'],
  ["C", `class C { ${TAG} a = ""; }`],
  ["C", 'class C { a = "" as Name; }'],
  [`{ ${TAG} [K in "a"]: string }`, ""],
  [
    "Defined<Partial<Named>>",
    `type Defined<T> = { [K in keyof T]-?: Without<Partial<T>[K]> };
     type Without<V> = V extends undefined ? never : V;`,
  ],
  ["List[number]", "/** @items.maxLength 7 */ type List = string[];"],
])("a tag holds in %s %s", async (type, types) => {
  const { field, diagnostics } = await outcomeOf(type, `${types}${TYPES}`);
  expect(JSON.stringify(field)).toContain('"maxLength":7');
  expect(diagnostics).toEqual([]);
});

test.each(["Record<Name, number>", "{ [key: Name]: number }", "Record<Exclude<Name | undefined, undefined>, number>"])(
  "a tag holds for the keys of %s",
  async (type) => {
    const { field, diagnostics } = await outcomeOf(type, TYPES);
    expect(field["x-kubernetes-validations"]).toMatchObject([{ rule: "self.all(k, k.size() <= 7)" }]);
    expect(diagnostics).toEqual([]);
  },
);

test.each([
  ["typeof it", "declare const c: { it: Record<Name, number> }; const { it } = c;"],
  [
    "typeof it",
    `declare function box<T>(): { it: T }; const boxed = box<Name>();
     declare const c: { it: (typeof boxed)["it"] }; const { it } = c;`,
  ],
  ["typeof a", "const { a } = named;"],
  ["typeof first", "declare const list: [Name]; const [first] = list;"],
  ["typeof c", "declare const list: Name[]; const c = list.map((name) => [name]);"],
  ["typeof ns", "namespace ns { export declare const name: Name; }"],
  ["`x-${Name}`", ""],
  ["typeof named.a", ""],
  ["typeof c", 'const c = { ...named, a: "" };'],
  ["typeof c", `const c = [{ a: "" }, { ${TAG} a: "" }];`],
  ["typeof c", "declare function box<T>(): { it: T }; const c = box<Name>();"],
  ["typeof c", `declare function box<T>(): { it: T }; const c = box<{ ${TAG} [K in "a"]: string }>();`],
  ['Omit<Open, "b">', "interface Open extends Named { b: 1; [key: string]: unknown }"],
])("a tag is reported in %s %s", async (type, types) => {
  const { diagnostics } = await outcomeOf(type, `${types}${TYPES}`);
  expect(diagnostics).toMatchObject([
    { severity: "error", code: "markers-dropped", line: 3, message: expect.stringContaining("@maxLength") },
  ]);
});

describe("of two aliases of one type, the tag that holds", () => {
  const types = `
    /** @maxLength 3 */ type Short = string;
    /** @maxLength 9 */ type Long = string;
    type Path<T> = T extends \`\${infer _Head extends "a"}/\` ? Short : Long;
    type Counted<T> = T extends { n: infer _N extends number } ? Short : Long;
    type Element<T> = T extends readonly (infer U)[] ? U : never;
    type Twice<T> = T extends { a: infer U; b: infer U } ? U : never;`;

  test.each([
    ['Path<"a/">', 3],
    ['Path<"b/">', 9],
    ["Counted<{ n: 1 }>", 3],
    ['Counted<{ n: "1" }>', 9],
    ["Element<[Short, Short]>", 3],
    ["Element<[Short, Long]>", 9],
    ["Twice<{ a: Long; b: Short }>", 9],
    ["[Long, ...Short[]][1]", 3],
    ["[...Short[], Long][0]", 9],
  ])("in %s is that of the one tsc takes", async (type, maxLength) => {
    expect(await outcomeOf(type, types)).toEqual({ field: { type: "string", maxLength }, diagnostics: [] });
  });

  test("is not that of a list's items, where something else is inferred", async () => {
    const more = `interface Has<T> { extra: T } interface List extends Array<Short> { extra: Long }
      type Extra<T> = T extends Has<infer U> ? U : never;`;
    const { field, diagnostics } = await outcomeOf("Extra<List>", types + more);
    expect(field).toEqual({ type: "string" });
    expect(diagnostics.map(({ code }) => code)).toContain("markers-dropped");
  });
});

test.each([
  '{ [K in Exclude<keyof Fields, "other">]: Fields[K] }',
  '{ [K in Exclude<keyof Fields, "other">]: Fields[K] | null }',
  'Merge<Omit<Fields, "other" | "b">, Pick<Fields, "b">>',
])("the markers about a field follow it into %s", async (type) => {
  const types = `
    interface Fields { /** @optional */ a: string; /** @required */ b?: string; /** @ignore */ c: () => void; other: 1 }
    type Merge<A, B> = { [K in keyof A | keyof B]: K extends keyof B ? B[K] : K extends keyof A ? A[K] : never };`;
  const { field } = await outcomeOf(type, types);
  expect([Object.keys(field.properties), field.required]).toEqual([["a", "b"], ["b"]]);
});

test.each([
  ['class C implements Named { a = "" }', ["markers-dropped"]],
  ['class C implements Named { /** @maxLength 3 */ a = "" }', []],
  ['/** @rule self.a != "" */ interface Ruled {} class C implements Ruled { a = "" }', ["markers-dropped"]],
])("a class does not get the tags of what it implements: %s", async (source, codes) => {
  expect((await outcomeOf("C", source + TYPES)).diagnostics.map(({ code }) => code)).toEqual(codes);
});

test("a list whose key a helper makes optional loses its list type, and says so", async () => {
  const types = `
    interface Ports { /** @listType map @listMapKey name */ ports: { name: string }[] }
    type Deep<T> = T extends object ? { [K in keyof T]?: Deep<T[K]> } : T;`;
  const { field, diagnostics } = await outcomeOf("Deep<Ports>", types);
  expect(Object.keys(field.properties.ports).sort()).toEqual(["items", "type"]);
  const dropped = { code: "markers-dropped", message: expect.stringContaining('key "name"') };
  expect(diagnostics).toMatchObject([dropped, dropped]);
  expect((await outcomeOf("Partial<Ports>", types)).field.properties.ports["x-kubernetes-list-type"]).toBe("map");
});

describe("where there is room for one value", () => {
  const types = `
    /** @default x */ type X = string;
    /** @default "x" */ type SameX = string;
    /** @default y */ type Y = string;
    /** @default y */ type OverX = X;
    interface HasX { /** @default x */ a?: string }
    interface HasY { /** @default y */ a?: string }
    /** @mapType atomic */ interface Atomic { a?: string }
    /** @mapType granular */ interface Granular { b?: string }`;

  test.each([
    "interface Spec { a?: X & Y }",
    "type Spec = HasX & HasY",
    "type Spec = HasY & HasX",
    "type Spec = { a?: X } & { a?: Y }",
    "interface Spec extends HasX, HasY {}",
    "interface Spec extends Atomic, Granular {}",
    "interface Spec { /** @default x */ a?: string } interface Spec { /** @default y */ a?: string }",
  ])("equals that differ are reported: %s", async (source) => {
    expect(await diagnosticsOf(source + types)).toMatchObject([
      { code: "markers-dropped", message: expect.stringContaining("only one of them can apply") },
    ]);
  });

  test.each([
    "interface Spec { a?: X & SameX }",
    "interface Spec { a?: OverX }",
    "interface Spec { a?: OverX & Y }",
    "interface Spec { /** @default z */ a?: X & Y }",
    "interface Spec extends HasX { /** @default y */ a?: string }",
    "/** @mapType atomic */ interface Spec extends Atomic, Granular {}",
  ])("agreeing or overriding is not: %s", async (source) => {
    expect(await diagnosticsOf(source + types)).toEqual([]);
  });
});

test.each([
  ["{ /** @required */ a?: string }", "{ a: string | undefined }", ["a"]],
  ["{ /** @required */ a?: string }", "{ /** @optional */ a: string }", ["a"]],
  ["{ /** @optional */ a: string }", "{ a: string }", ["a"]],
  ["{ /** @optional */ a: string }", "{ a?: string }", undefined],
])("%s & %s requires the same in both orders", async (left, right, required) => {
  for (const type of [`${left} & ${right}`, `${right} & ${left}`])
    expect((await outcomeOf(type, "")).field.required).toEqual(required);
});

test("@optional on a mapped member holds for each field", async () => {
  const { field } = await outcomeOf("{ /** @optional */ [K in keyof Named]: Named[K] }", TYPES);
  expect(field).toEqual({ type: "object", properties: { a: { type: "string", maxLength: 7 } } });
});
