import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { diff } from "../../../src/index.js";
import { json, kite, kiteWith } from "../../support/diff.js";
import { apiState, FIELDS } from "../../support/many-changes.js";
import { project } from "../../support/project.js";

/** What release 0.1 wrote for the first two states. */
const RELEASED = readFileSync(new URL("baseline-0.1.yaml", import.meta.url), "utf8");

const NULLABLE = { type: "string", nullable: true };
const STATES = { "0.yaml": apiState(0), "1.yaml": apiState(1), "2.yaml": apiState(2) };
const run = (cwd, options) => diff({ cwd, old: "0.yaml", new: "1.yaml", baseline: "b.yaml", strict: true, ...options });
const failingFields = ({ diagnostics }) => [...new Set(diagnostics.map(({ path }) => path?.split(".")[1]))];

test("it holds values and no wording, and accepts no change that goes further", async () => {
  const cwd = project(STATES);
  await run(cwd, { updateBaseline: true });
  const { changes } = parse(readFileSync(join(cwd, "b.yaml"), "utf8"));
  expect(changes.filter((entry) => "message" in entry)).toEqual([]);
  expect(changes.find(({ path }) => path === "spec.bound")).toMatchObject({
    old: { maxLength: 100 },
    new: { maxLength: 64 },
  });
  const same = await run(cwd);
  expect([same.diagnostics, same.notes]).toEqual([[], []]);
  expect(failingFields(await run(cwd, { new: "2.yaml" })).sort()).toEqual([...Object.keys(FIELDS), undefined].sort());
});

test("documentation and order do not count, but the last digit of a large number does", async () => {
  const declared = (field) => json(kiteWith({ type: "object", properties: { a: field } }));
  const choice = (description, ...values) =>
    declared({ type: "integer", description, enum: values }).replace("777", "9007199254740993");
  const cwd = project({
    "0.yaml": declared({ type: "string" }),
    "1.yaml": choice("One.", 1, 777),
    "reworded.yaml": choice("Another.", 777, 1),
    "2.yaml": choice("One.", 1, 9007199254740992),
  });
  await run(cwd, { updateBaseline: true });
  expect([(await run(cwd, { new: "reworded.yaml" })).ok, (await run(cwd, { new: "2.yaml" })).ok]).toEqual([
    true,
    false,
  ]);
});

test("a file of release 0.1 accepts what it did, and is brought up to date on request", async () => {
  const cwd = project({ ...STATES, "b.yaml": RELEASED });
  expect(await run(cwd)).toMatchObject({ diagnostics: [], notes: [expect.stringContaining("records messages")] });
  expect(failingFields(await run(cwd, { new: "2.yaml" }))).toEqual(
    expect.arrayContaining(["bound", "limited", "rule"]),
  );
  await run(cwd, { updateBaseline: true });
  expect(parse(readFileSync(join(cwd, "b.yaml"), "utf8")).changes).toHaveLength(parse(RELEASED).changes.length);
  expect((await run(cwd)).notes).toEqual([]);
});

test("a null that is lost between versions does not excuse the loss of the field", async () => {
  const version = (name, a) => ({ name, spec: { type: "object", properties: { a } } });
  const skewed = (stored) => json(kite({ versions: [version("v1", stored), version("v2", NULLABLE)] }));
  const cwd = project({
    "0.yaml": json(kite({ names: { kind: "Reel", plural: "reels" } })),
    "1.yaml": skewed({ type: "string" }),
    "2.yaml": skewed(),
  });
  await run(cwd, { updateBaseline: true });
  expect((await run(cwd)).ok).toBe(true);
  expect((await run(cwd, { new: "2.yaml" })).diagnostics).toMatchObject([{ code: "version-loses-data" }]);
});
