// No kind vanishes, however it is written.
import { expect, test } from "vitest";
import { generateFrom } from "../../support/project.js";

const HEADER = `import type { Resource } from "crdgen";
type Simplify<T> = { [K in keyof T]: T[K] } & {};
type Base = Resource<"example.com/v1">;
type Body = { spec: { a?: string } };
`;

async function outcomeOf(source) {
  const { crds, diagnostics } = await generateFrom({
    "api/v1/kinds.ts": `${HEADER}export interface Other extends Base { spec: { n: 1 } }\n${source}`,
  });
  const kinds = crds.map(({ crd }) => crd.spec.names.kind).filter((kind) => kind !== "Other");
  return { kinds, codes: diagnostics.map(({ code }) => code) };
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
])("a type that may be a helper is reported: %s", async (source) => {
  expect(await outcomeOf(source)).toEqual({ kinds: [], codes: ["possible-kind"] });
});
