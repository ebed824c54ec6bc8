import { expect, it } from "vitest";
import { compareApis } from "../../../src/analysis/diff/compare-apis.js";
import { EACH } from "../../../src/core/path.js";
import { kite, kiteWith } from "../../support/diff.js";

const named = (kind, plural) => kite({ names: { kind, plural } });

it("matches CRDs by name and then by kind, in any order", async () => {
  const [ball, top, renamed] = [named("Ball", "balls"), named("Top", "tops"), named("Kite", "kiten")];
  const changes = await compareApis([kite(), ball], [top, renamed]);
  expect(changes.map(({ kind, code, crds }) => [kind, code, crds])).toEqual([
    ["Ball", "crd-removed", { before: ball }],
    ["Kite", "names-changed", { before: kite(), after: renamed }],
    ["Top", "crd-added", { after: top }],
  ]);
  expect(await compareApis([ball, kite()], [renamed, top])).toEqual(changes);
});

it("gives the field as a path, and the keyword's place on each side", async () => {
  const list = (items) => ({ type: "array", items: { type: "string", ...items } });
  const after = kite({
    versions: [
      { name: "v2", storage: false },
      { storage: true, spec: list({ maxLength: 1 }) },
    ],
  });
  const changes = await compareApis([kiteWith(list({ allOf: [{ maxLength: 2 }] }))], [after]);
  const items = (index) => ["spec", "versions", index, "schema", "openAPIV3Schema", "properties", "spec", "items"];
  expect(changes.find(({ code }) => code === "bound-narrowed")).toMatchObject({
    path: ["spec", EACH],
    wasAt: [...items(0), "allOf", 0, "maxLength"],
    at: [...items(1), "maxLength"],
  });
});

it.each([
  [{}, [false, false]],
  [{ allow: ["crd-removed", "crd-added"] }, [true, false]],
  [{ accept: [{ code: "crd-removed", kind: "Kite" }] }, [true, false]],
  [{ accept: [{ code: "crd-removed", kind: "Top" }] }, [false, false]],
])("marks what %j accepts, but never a harmless change", async (acceptance, accepted) => {
  const changes = await compareApis([kite()], [named("Top", "tops")], acceptance);
  expect(changes.map((change) => change.accepted)).toEqual(accepted);
});
