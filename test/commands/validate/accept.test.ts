import { expect, test } from "vitest";
import { parse } from "yaml";
import { LIMITS } from "../../../src/core/limits.js";
import { validate } from "../../../src/index.js";
import { json, kite } from "../../support/diff.js";
import { project } from "../../support/project.js";

const object = (properties) => ({ type: "object", properties });
const SPEC = object({
  size: { type: "integer" },
  parts: { type: "array", items: object({}) },
  odd: { type: "string", pattern: "(" },
  other: { type: "string", pattern: "(" },
});
const CRD = kite({ versions: [{ spec: SPEC }, { name: "v2", spec: object({ a: SPEC, b: SPEC }) }] });
const resource = (spec, rest) => ({
  apiVersion: "example.com/v1",
  kind: "Kite",
  metadata: { name: "k" },
  spec,
  ...rest,
});

function run(objects, options) {
  const cwd = project({ "crd.json": json(CRD), "a.json": json(resource({}), ...objects) });
  return validate({ cwd, crds: ["crd.json"], files: ["a.json"], ...options });
}
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test.for([
  ["undeclared-field", resource({ parts: [{ a: 1 }, { a: 2 }] }), resource({ parts: [{ b: 1 }] })],
  ["undeclared-field", resource({ "a.b/*": 1 }), resource({ "a.b/c": 1 })],
  ["verdict-unknown", resource({ odd: "a" }), resource({ other: "a" })],
  ["unserved-kind", resource({}, { kind: "Reel" }), resource({}, { kind: "Tail" })],
  ["misspelt-group", resource({}, { apiVersion: "exmaple.com/v1" }), resource({}, { apiVersion: "exmaple.com/v2" })],
])("the entry in the fix of %s accepts it, and not the next", async ([code, first, next]) => {
  const [{ fix }] = (await run([first])).diagnostics;
  const accept = [parse(/\{ code: .* \}/.exec(fix)[0])];
  expect(await run([first], { accept })).toMatchObject({ ok: true, diagnostics: [] });
  expect(codes(await run([first, next], { accept }))).toEqual([code]);
});

test("an entry does not accept what the server would refuse in any case", async () => {
  const { diagnostics } = await run([resource({ size: "a" })], { accept: [{ code: "schema-violation" }] });
  expect(diagnostics).toMatchObject([{ code: "schema-violation", fix: expect.not.stringContaining("accept") }]);
});

test("one accepted loss leaves the other that the same write has", async () => {
  const accept = [{ code: "version-loses-data", path: "spec.a" }];
  const { diagnostics } = await run([resource({ a: {}, b: {} }, { apiVersion: "example.com/v2" })], { accept });
  expect(diagnostics).toMatchObject([{ path: "spec.b", message: expect.stringContaining("drops spec.b,") }]);
});

test("more accepted or allowed findings than are listed hide no other", async () => {
  const parts = [...Array(LIMITS.diagnostics + 1).fill({ a: 1 }), { b: 1 }];
  const accept = [{ code: "undeclared-field", path: "spec.parts[*].a" }];
  expect(codes(await run([resource({ parts })], { accept }))).toEqual(["undeclared-field"]);
  expect(codes(await run([resource({ parts, size: "a" })], { allow: ["undeclared-field"] }))).toEqual([
    "schema-violation",
  ]);
});
