// A marker that a value misses stops the run, and one that the value has by another way does not.
import { describe, expect, test } from "vitest";
import { specDespite } from "../../support/despite.js";
import { diagnosticsOf } from "../../support/project.js";
import { randomType } from "../../support/random-type/builder.js";
import { tryTypes } from "../../support/random-type/trial.js";

const TYPES = `
  /** @maxLength 7 */ type Name = string;
  interface Named { /** @maxLength 7 */ a: string }
  /** @rule self.a != "" */ interface Ruled { a: string }
  interface Box<T extends Named> { it: T }
  declare const named: Named;
  declare const ruled: Ruled;`;

const found = (field, types = "") => diagnosticsOf(`interface Spec {\n${field} }\n${types}${TYPES}`);

test.each([
  ['field: Pick<typeof c, "b">', "const c = { ...ruled, b: 1 };", "@rule"],
  ['field: Omit<typeof c, "a">', "const inner = { ...ruled }; const c = { ...inner, b: 1 };", "@rule"],
  ["field: typeof c", 'const c = { a: "" } satisfies Named;', "@maxLength"],
  ["field: typeof c.it", 'const c = { it: { a: "" } } satisfies { it: Named };', "@maxLength"],
  ["field: Box<{ a: string }>", "", "@maxLength"],
  ["field: Box<{ /** @maxLength 8 */ a: string }>", "", "@maxLength"],
  ["field: typeof c", 'declare function id<T extends Named>(it: T): T; const c = id({ a: "" });', "@maxLength"],
  ["field: keyof Record<Name, 1> & string", "", "@maxLength"],
  ["field: C", 'class C implements Named { /** @maxLength 8 */ a = "" }', "@maxLength"],
  ["/** @rule self.a != 'b' */ field: Required<Ruled>", "", "@rule"],
])("%s %s loses a tag", async (field, types, tag) => {
  expect(await found(field, types)).toMatchObject([
    { code: "markers-dropped", severity: "error", message: expect.stringContaining(tag) },
  ]);
});

test.each([
  ["field: Box<Named>", ""],
  ["field: Box<More>", "interface More extends Named { b: 1 }"],
  ["field: Box<{ a: Name }>", ""],
  ['field: Box<{ a: "x" | "y" }>', ""],
  ["field: Box<{ /** @maxLength 3 */ a: string }>", ""],
  ["field: (typeof c)[number]", 'const c = ["a", "b"] as const satisfies readonly Name[];'],
  ["field: typeof c", "const c = named satisfies Named;"],
  ["field: keyof Named", ""],
  ["field: Keys<{ a: string }>", "interface Keys<T extends Named> { key: keyof T }"],
  ['field: Exclude<Mode, "a">', '// +k8s:enum\ntype Mode = "a" | "b";'],
  ['/** @rule self.a != "" */ field: Required<Ruled>', ""],
  ["field: Again", '/** @rule { rule: self.a != "", message: empty } */ type Again = Pick<Ruled, "a">;'],
  ["/** @mapType granular */ field: Partial<Atomic>", "/** @mapType atomic */ interface Atomic { a: string }"],
])("%s %s loses none", async (field, types) => {
  expect(await found(field, types)).toEqual([]);
});

describe("a derived type with a name", () => {
  const source = (allow) => `a: Short;\nb: Short[] }\n${allow} type Short = Pick<Ruled, "a">; interface Rest {`;

  test("is reported once, at its declaration", async () => {
    expect(await found(source(""))).toMatchObject([{ code: "markers-dropped", line: 5 }]);
  });

  test("is allowed there for all of its uses", async () => {
    expect(await found(source("/** @allow markers-dropped */"))).toEqual([]);
  });
});

test("a tag on a function's property is lost in an imported file too", async () => {
  const files = { "lib/f.ts": 'export function f() {}\n/** @maxLength 7 */\nf.a = "";' };
  const source = 'import { f } from "../../lib/f.js"; interface Spec { field: typeof f.a }';
  expect(await diagnosticsOf(source, files)).toMatchObject([{ code: "markers-dropped", line: 2 }]);
});

test("a member with only a setter is a field", async () => {
  const { spec, diagnostics } = await specDespite("interface Spec { /** @maxLength 7 */ set a(value: string) }");
  expect([spec.properties, diagnostics]).toEqual([{ a: { type: "string", maxLength: 7 } }, []]);
});

test("the random type whose rule was spread and picked away has no fault", async () => {
  const [{ faults, outcome }] = await tryTypes([randomType(803019)]);
  expect([outcome, faults]).toEqual(["generated", {}]);
});
