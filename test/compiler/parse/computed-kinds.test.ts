// No kind vanishes, however it is written.
import { expect, test } from "vitest";
import { generateFrom } from "../../support/project.js";

const HEADER = `import type { Resource } from "crdgen";
type Simplify<T> = { [K in keyof T]: T[K] } & {};
type Base = Resource<"example.com/v1">;
type Body = { spec: { a?: string } };
`;

async function outcomeOf(source, files = {}) {
  const { crds, diagnostics } = await generateFrom({
    "api/v1/kinds.ts": `${HEADER}export interface Other extends Base { spec: { n: 1 } }\n${source}`,
    ...files,
  });
  const kinds = crds.map(({ crd }) => crd.spec.names.kind).filter((kind) => kind !== "Other");
  return { kinds, codes: diagnostics.map(({ severity, code }) => `${severity} ${code}`) };
}

test.each([
  "export type Kite = Simplify<Base & Body>;",
  "export interface Kite extends Simplify<Base>, Body {}",
  "type If<T> = T extends object ? Base & T : never; export type Kite = If<Body>;",
  "declare function read(): Promise<Base & Body>; export type Kite = Awaited<ReturnType<typeof read>>;",
  'declare const base: Base; const kite = { ...base, spec: { a: "" } }; export type Kite = typeof kite;',
  "export type Kite = NonNullable<(Base & Body) | null>;",
  "export type Kite = Extract<(Base & Body) | { other: 1 }, Body>;",
  "export type Kite = [Base & Body][0];",
  'interface All { kite: Base & Body } export type Kite = All["kite"];',
  "interface All { kite: Base & Body } export type Kite = All[keyof All];",
  "/** @resource */ export type Kite = (Base & Body) | (Base & { spec: { b: 1 } });",
  "export interface Kite extends Base, Body {} export interface KiteList extends Base { items: Kite[] }",
  "export interface Kite extends Base, Body {} export type Any = Kite | Other;",
  "export interface Kite extends Base, Body {} export type Flat = Simplify<Kite>;",
])("Kite is the one kind in: %s", async (source) => {
  expect(await outcomeOf(source)).toEqual({ kinds: ["Kite"], codes: [] });
});

test("an AllowList with items is a kind where there is no Allow", async () => {
  expect(await outcomeOf("export interface AllowList extends Base { items: string[] }")).toEqual({
    kinds: ["AllowList"],
    codes: [],
  });
});

test.each([
  "export type Kite = (Base & Body) | (Base & { spec: { b: 1 } });",
  "export type Kite = Simplify<Base & (Body | { spec: { b: 1 } })>;",
  "export type Kite = Simplify<Other & { status: { n: 1 } }>;",
  'export type Kite = Omit<Other, "spec"> & Body;',
  'export class Kite implements Resource<"example.com/v1", "Kite"> { spec?: { n: 1 } }',
  'import type { Shared } from "not-installed"; export interface Kite extends Shared, Body {}',
  'export * from "./missing.js";',
])("a type that may be a kind stops the run: %s", async (source) => {
  expect(await outcomeOf(source)).toEqual({ kinds: [], codes: ["error possible-kind"] });
});

test("so does a version that only leaves a field out of another", async () => {
  const source = 'import type * as v1 from "../v1/kinds.js"; export type Other = Omit<v1.Other, "spec">;';
  expect((await outcomeOf("", { "api/v2/kinds.ts": source })).codes).toEqual(["error possible-kind"]);
});

test.each([
  "export interface Patch extends Partial<Other> {}",
  'export type Stored = Omit<Other, "metadata"> & { metadata: { name: string } };',
  'export type Filled = Omit<Other, "spec"> & Required<Pick<Other, "spec">>;',
  'export interface Row extends Pick<Other, "spec"> { id: string }',
  'export interface OtherList extends Omit<Other, "spec"> { items: Other[] }',
  'export interface Cached extends Omit<Named, "spec"> { age: number }',
  'import type { EventEmitter } from "node:events"; export interface Bus extends EventEmitter {}',
  'export * from "./crds.js"; export * from "./script.js";',
  'export type Part = Omit<Other, "spec"> & Body; export interface Named { part: Part }',
])("a helper does not: %s", async (source) => {
  const named = 'export interface Named extends Resource<"example.com/v1", "Named">, Body {}';
  expect(await outcomeOf(`${named}\n${source}`, { "api/v1/script.js": "" })).toEqual({ kinds: ["Named"], codes: [] });
});
