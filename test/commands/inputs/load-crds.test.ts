import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { loadCrds, loadDistinctCrds } from "../../../src/commands/inputs/load-crds.js";
import { openHost } from "../../../src/host/open-host.js";
import { kite, kiteWith } from "../../support/diff.js";
import { project, widget } from "../../support/project.js";

const KITE = JSON.stringify(kite());

async function load(files, paths = ["."], loader = loadCrds) {
  const diagnostics = [];
  const loaded = await loader(openHost({ cwd: project(files) }), paths, diagnostics);
  return { loaded, kinds: loaded.map(({ crd }) => crd.spec.names.kind), diagnostics };
}

it("reads files and sources together, and passes over other kinds", async () => {
  const files = { "crds/all.yaml": `\ufeffkind: Service\r\n---\r\n---\r\n${KITE}`, ...widget("interface Spec {}") };
  const { loaded, kinds, diagnostics } = await load(files, ["api", "crds"]);
  expect([kinds, diagnostics]).toEqual([["Kite", "Widget"], []]);
  expect(loaded.map(({ locate }) => locate(["spec", "names"]))).toMatchObject([
    { file: "crds/all.yaml", line: 4 },
    { file: "api/v1/widget.ts", line: 1 },
  ]);
});

it.each(["kite.test.ts", "install.ts"])("takes a folder of CRD files for one, though it has %s", async (name) => {
  expect(await load({ "kite.json": KITE, [name]: "export {};" })).toMatchObject({ kinds: ["Kite"], diagnostics: [] });
});

it("reports sources that have no kind, or an error", async () => {
  expect((await load({ "a.ts": "export {};" })).diagnostics).toMatchObject([{ code: "no-kinds" }]);
  const { kinds, diagnostics } = await load({ ...widget("interface Spec { a: symbol }"), "kite.json": KITE });
  expect([kinds, diagnostics]).toMatchObject([[], [{ severity: "error", file: "api/v1/widget.ts", line: 2 }]]);
});

it("reports a path that cannot be read", async () => {
  const cwd = project({ "kite.json": KITE });
  symlinkSync("loop", join(cwd, "loop"));
  const diagnostics = [];
  await loadCrds(openHost({ cwd }), ["missing", "kite.json/below", "loop"], diagnostics);
  expect(diagnostics.map(({ code }) => code)).toEqual(Array(3).fill("unreadable-input"));
});

it.each([
  ["apiVersion must be apiextensions.k8s.io/v1", { ...kite(), apiVersion: "apiextensions.k8s.io/v1beta1" }],
  ["spec must be a map", { ...kite(), spec: null }],
  ["shortNames must be a list", kite({ names: { shortNames: "k" } })],
  ["versions[0].schema must be a map", kite({ versions: [{ schema: undefined }] })],
  ["served must be true or false", kite({ versions: [{ served: "false" }] })],
  ["selectableFields[0] must be a map", kite({ versions: [{ selectableFields: [null] }] })],
  ["spec.minimum must be a number", kiteWith({ minimum: "1" })],
  ["spec.items must be a map", kiteWith({ items: [{}] })],
  ["required[0] must be text", kiteWith({ required: [true] })],
  ["properties.a must be a map", kiteWith({ properties: { a: null } })],
  ["[0].rule must be text", kiteWith({ "x-kubernetes-validations": [{ message: "m" }] })],
])("refuses a CRD whose %s", async (needs, crd) => {
  const { kinds, diagnostics } = await load({ "a.json": JSON.stringify(crd) });
  expect(kinds).toEqual([]);
  expect(diagnostics).toMatchObject([
    { code: "malformed-crd", file: "a.json", message: expect.stringContaining(needs) },
  ]);
});

it("reads null as absent, except in data", async () => {
  const spec = { pattern: null, enum: [null], properties: { default: { title: null, default: { a: null } } } };
  const { loaded } = await load({ "a.json": JSON.stringify(kiteWith(spec)) });
  expect(loaded[0].crd).toEqual(kiteWith({ enum: [null], properties: { default: { default: { a: null } } } }));
});

it("counts equal copies of a CRD once", async () => {
  const result = await load({ "a.json": KITE, "b.json": KITE }, ["."], loadDistinctCrds);
  expect(result).toMatchObject({ kinds: ["Kite"], diagnostics: [] });
});
