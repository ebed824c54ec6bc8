// The programs of docs/reference/conversion.md, and the types that they get from a generated module.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compiles, linkPackages, succeeds } from "../../support/package.js";
import { crdgen, project, ROOT } from "../../support/project.js";

const PAGE = readFileSync(join(ROOT, "docs/reference/conversion.md"), "utf8");

const kiln = (tags, spec) => `import type { Int32, Resource } from "crdgen";
  /** @group pottery.example.com ${tags} */
  export interface Kiln extends Resource { spec: Spec }
  interface Spec { ${spec} }`;

const shelves = (fields) => `
  /** @listType map @listMapKey id */
  shelves?: { id: string; ${fields} }[];`;

const MISTAKES = `import { defineConversion } from "crdgen/runtime";
  import { kilns } from "./conversion.js";
  import { Kiln } from "./generated/crds.js";

  export function mistakes(json: string) {
    const { crd } = Kiln;
    // @ts-expect-error: there is no such version
    defineConversion({ crd, hub: "v2", spokes: { v1beta1: {}, v1alpha1: {} } });
    // @ts-expect-error: a spoke is missing
    defineConversion({ crd, hub: "v1", spokes: { v1beta1: {} } });
    defineConversion({ crd, hub: "v1", spokes: { v1beta1: {}, v1alpha1: {
      toHub(source, target) {
        // @ts-expect-error: the field is the hub's
        source.spec?.celsius;
        // @ts-expect-error: even a required field may be missing
        source.spec.heat;
        // @ts-expect-error: the value has another type
        target.spec = { minutes: "1" };
        target.spec = { glaze: "Ash", shelves: source.spec?.shelves?.map(({ count }) => ({ pots: count })) };
      },
    } } });
    const old = kilns.convert({ apiVersion: "pottery.example.com/v1", kind: "Kiln", spec: { celsius: 1 } }, "v1alpha1");
    // @ts-expect-error: the result has the type of its version
    old.spec.celsius;
    const untyped = defineConversion({ crd: JSON.parse(json), hub: "v1", spokes: { v2: { toHub(source, target) { target.spec = source.spec; } } } });
    return [old.spec.heat + 1, untyped.convert(JSON.parse(json), "v2").spec];
  }`;

test("the page's programs compile and run, and its annotation is a real one", async () => {
  const programs = [...PAGE.matchAll(/^```ts\n\/\/ (\S+)\n([^]*?)^```/gm)].map(([, name, code]) => [name, code]);
  expect(programs).toHaveLength(PAGE.match(/^```ts/gm).length);
  const cwd = project({
    ...Object.fromEntries(programs),
    "mistakes.ts": MISTAKES,
    "package.json": '{ "type": "module" }',
    "crdgen.yaml": "conversion: external\noutputs:\n  module: { out: generated }\n",
    "api/v1/kiln.ts": kiln(
      "@storageVersion",
      `celsius: Int32; minutes?: Int32; glaze?: "Ash" | "Salt"; ${shelves("pots?: Int32; wash?: boolean")}`,
    ),
    "api/v1beta1/kiln.ts": kiln("", `celsius: Int32; minutes?: Int32; ${shelves("pots?: Int32")}`),
    "api/v1alpha1/kiln.ts": kiln("", `heat: Int32; hours?: Int32; ${shelves("count?: Int32")}`),
    "show.js": `import { kilns } from "./conversion.js";
      const spec = { celsius: 1, minutes: 90, glaze: "Ash", shelves: [{ id: "top", wash: true }] };
      const { metadata } = kilns.convert({ apiVersion: "pottery.example.com/v1", kind: "Kiln", spec }, "v1alpha1");
      console.log(metadata.annotations["crdgen/saved-values"]);`,
  });
  linkPackages(cwd, "@types/node");
  expect(await crdgen(cwd, ["generate"])).toMatchObject({ status: 0 });
  await compiles(cwd, "--module", "nodenext", "--types", "node", "mistakes.ts", ...programs.map(([name]) => name));
  await succeeds(cwd, process.execPath, "check.js");
  const shown = JSON.parse(/^```json\n(.*)/m.exec(PAGE)[1]);
  expect(JSON.parse(await succeeds(cwd, process.execPath, "show.js"))).toEqual(shown);
});
