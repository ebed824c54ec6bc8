// Each marker that a kind's types reach is applied or reported.
import { describe, expect, test } from "vitest";
import { diagnosticsOf, generateFrom, widget } from "../../support/project.js";

const TAG = "/** @maxLength 7 */";
const TYPES = `
  ${TAG} type Name = string;
  interface Named { ${TAG} a: string }
  declare const named: Named;`;

async function outcomeOf(type, types) {
  const { crds, diagnostics } = await generateFrom(widget(`interface Spec {\nfield: ${type} }\n${types}`));
  const { field } = crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties;
  return { field, diagnostics };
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
  ["List[number]", "/** @items.maxLength 7 */ type List = string[];"],
])("a tag holds in %s %s", async (type, types) => {
  const { field, diagnostics } = await outcomeOf(type, `${types}${TYPES}`);
  expect(JSON.stringify(field)).toContain('"maxLength":7');
  expect(diagnostics).toEqual([]);
});

test.each([
  ["Record<Name, number>", ""],
  ["{ [key: Name]: number }", ""],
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
    { severity: "warning", code: "markers-dropped", line: 3, message: expect.stringContaining("@maxLength") },
  ]);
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
      { code: "markers-dropped", message: expect.stringContaining("only one of them holds") },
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
