// Random rows of writes must end on a kind with two versions as they do on its twin with one. TWIN_SEED and TWIN_WRITES
// choose other rows, and TWIN_REPORT names a file for the outcomes.
import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { installKites, installTwin } from "../support/twin/cluster.js";
import { converterOf, VERSIONS } from "../support/twin/kind.js";
import { playRow } from "../support/twin/play.js";

const FIRST_SEED = Number(process.env.TWIN_SEED ?? 1);
const WRITES = Number(process.env.TWIN_WRITES ?? 600);
const ROWS_AT_ONCE = 4;

async function play(kites, firstSeed, writes, isEnough = () => false) {
  const twin = await installTwin();
  const outcomes = [];
  for (let seed = firstSeed; outcomes.length < writes && !outcomes.some(isEnough); seed += ROWS_AT_ONCE) {
    const rows = Array.from({ length: ROWS_AT_ONCE }, (_, index) => playRow(kites, twin, seed + index));
    outcomes.push(...(await Promise.all(rows)).flat());
  }
  return outcomes;
}

const isDifferent = ({ outcome }) => outcome === "different";

test.for(VERSIONS)("stored as %s, each write ends as on the twin, or is refused", { timeout: 0 }, async (storage) => {
  const firstSeed = FIRST_SEED + VERSIONS.indexOf(storage) * 100_000;
  const outcomes = await play(await installKites(storage), firstSeed, WRITES / VERSIONS.length);
  if (process.env.TWIN_REPORT)
    appendFileSync(
      process.env.TWIN_REPORT,
      outcomes.map((each) => `${JSON.stringify({ storage, ...each })}\n`).join(""),
    );
  expect(outcomes.filter(isDifferent)).toEqual([]);
  // A guard that refused everything would pass the first check.
  expect(outcomes.filter(({ outcome }) => outcome === "equal").length).toBeGreaterThan(0.9 * outcomes.length);
});

const SAVED = "crdgen/saved-values";
const edited = (object, pattern, replacement) => JSON.parse(JSON.stringify(object).replace(pattern, replacement));

/** Each spoils the object that a conversion is given, or the one that it gives. */
const FAULTS = {
  "forgets the saved values": { after: (object) => edited(object, SAVED, "crdgen/ignored") },
  "forgets one saved field of a list's items": { before: (object) => edited(object, /\\"\.protocol\\"/g, '\\".x\\"') },
  "takes a null that the server left for a removal": { before: (object) => edited(object, /"(box|spec)":null,?/g, "") },
  "drops a saved status": { before: (object) => edited(object, /\\"\.status\\"/g, '\\".x\\"') },
};

test.for(Object.keys(FAULTS))("finds a webhook that %s", async (name) => {
  const { before = (object) => object, after = (object) => object } = FAULTS[name];
  const kites = await installKites("v1beta1", { guard: false });
  const converter = converterOf(kites.crd);
  kites.use({ ...converter, convert: (object, ...rest) => after(converter.convert(before(object), ...rest)) });
  const isLoss = (each) => isDifferent(each) && each.problems.some((text) => text.includes(" is undefined, not "));
  expect((await play(kites, 1, 1000, isLoss)).some(isLoss)).toBe(true);
});
