import { expect, test } from "vitest";
import { diagnosticsOf, specOf } from "../../../support/project.js";

const USE = `import type { Port } from "../../lib/index.js"; interface Spec { port: Port }`;
const index = (...names) => names.map((name) => `export * from "./${name}.js";`).join("\n");

test("a name is found behind several index files that lead back to one another", async () => {
  const spec = await specOf(USE, {
    "lib/index.ts": index("other", "middle"),
    "lib/other.ts": `${index("index")} export type Host = string;`,
    "lib/middle.ts": index("index", "port"),
    "lib/port.ts": "export type Port = boolean;",
  });
  expect(spec.properties.port).toEqual({ type: "boolean" });
});

test("a name that two files export is ambiguous", async () => {
  const found = await diagnosticsOf(USE, {
    "lib/index.ts": index("a", "b"),
    "lib/a.ts": "export type Port = string;",
    "lib/b.ts": "export type Port = boolean;",
  });
  expect(found).toMatchObject([{ message: expect.stringContaining('more than one "export *"') }]);
});

test.each([
  ["does not resolve", {}, /"\.\/b\.js" does not resolve/],
  ["has a syntax error", { "lib/b.ts": "export type = {" }, /expected/],
])("a file that %s may hold the name, and is reported", async (_, files, message) => {
  const found = await diagnosticsOf(USE, { "lib/index.ts": index("a", "b"), "lib/a.ts": "export {};", ...files });
  expect(found.map((each) => each.message).join("\n")).toMatch(message);
});
