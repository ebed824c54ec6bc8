import { expect, test, vi } from "vitest";
import { readBack } from "../../../src/commands/verify/read-back.js";
import { generate, verify } from "../../../src/index.js";
import { generateFrom, project, widget } from "../../support/project.js";

const fault = vi.hoisted(() => ({ spoil: (text) => text }));

vi.mock("../../../src/emit/yaml/scalars.js", async (original) => {
  const scalars = await original();
  return { ...scalars, printScalars: (values) => scalars.printScalars(values).map((text) => fault.spoil(text)) };
});

const TYPES = `interface Spec {
  "10"?: string; "9"?: string; __proto__?: string; on?: "no";
  /** @maximum 1e18 @minimum -4611686018427387904 */
  size?: number }`;

test.each([
  ["is right", (text) => text, 0],
  ["has lost its quotes", (text) => text.replace(`- "no"`, "- no"), 1],
  ["has its keys in another order", (text) => text.replace(/( {2}group: .*\n)([^]*)/, "$2$1"), 1],
  ["has keys that are numbers in JavaScript's order", (text) => text.replace(/"10":([^]*)"9":/, '"9":$1"10":'), 1],
  ["has a second document", (text) => `${text}---\na: 1\n`, 1],
])("a file that %s", async (_, change, count) => {
  const [{ name, text, crd }] = (await generateFrom(widget(TYPES))).crds;
  expect(readBack([{ crd }], [{ name, text: change(text) }]).map(({ code }) => code)).toEqual(
    Array(count).fill("print-mismatch"),
  );
});

test("verify fails for a printer that is steady and wrong", async () => {
  fault.spoil = (text) => text.replace(/^"no"$/, "no");
  const cwd = project(widget(TYPES));
  await generate({ cwd });
  expect(await verify({ cwd, runs: 1 })).toMatchObject({
    outcome: "failed",
    diagnostics: [{ code: "print-mismatch" }],
  });
});
