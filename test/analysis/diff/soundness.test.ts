import { expect, it } from "vitest";
import { compareCrds } from "../../../src/analysis/diff/compare-crds.js";
import { patternIncludes } from "../../../src/analysis/diff/schema/pattern-inclusion.js";
import { admit } from "../../../src/apiserver/admission/admit.js";
import { compilePattern } from "../../../src/apiserver/admission/pattern.js";
import { checkCrd } from "../../../src/apiserver/check/check-crd.js";
import { FILE_VOCABULARY } from "../../../src/apiserver/check/vocabulary.js";
import { isError } from "../../../src/core/finding.js";
import { dice } from "../../support/dice.js";
import { kiteWith } from "../../support/diff.js";
import { FULL_ENGINE } from "../../support/full-engine.js";
import { fittingValue, jsonText, mutated } from "../../support/random-resource.js";
import { randomRuledSchemas, randomSpec } from "../../support/random-rules.js";
import { editedSchema, schemaOf } from "../../support/random-schema.js";

const PAIRS = 1000;
const RULED_SCHEMAS = 120;
const RESOURCES = 16;

/** The spec as the server would store it, or nothing if it would refuse it. */
function store(crd, spec, oldSpec) {
  const resource = (spec) => ({ apiVersion: "example.com/v1", kind: "Kite", metadata: { name: "k" }, spec });
  const request = { crd, version: crd.spec.versions[0], object: resource(spec), old: oldSpec && resource(oldSpec) };
  const { findings, stored } = admit(request, FULL_ENGINE);
  return findings.length === 0 ? { spec: stored().spec } : undefined;
}

const isInstallable = async (crd) => !(await checkCrd(crd, FILE_VOCABULARY)).some(isError);

function keeps(whole, part) {
  if (typeof part !== "object" || part === null) return whole === part;
  return typeof whole === "object" && whole !== null && Object.keys(part).every((key) => keeps(whole[key], part[key]));
}

it("when nothing is breaking, what was valid stays valid and loses no data", { timeout: 60_000 }, async () => {
  const d = dice(1);
  const seen = { compatible: 0, resources: 0 };
  const witnessed = new Set();
  for (let pair = 0; pair < PAIRS; pair++) {
    const one = schemaOf(d, 2);
    const other = editedSchema(d, d.chance(0.5) ? one : editedSchema(d, one));
    const [old, now] = d.chance(0.5) ? [one, other] : [other, one];
    const [before, after] = [kiteWith(old), kiteWith(now)];
    const changes = await compareCrds(before, after);
    const breaking = changes.filter(({ level }) => level === "breaking");
    // Sampling is the dear part, so a breaking change is sampled only until its rule has been seen to matter.
    if (breaking.length > 1 || witnessed.has(breaking[0]?.code)) continue;
    if (!(await isInstallable(before)) || !(await isInstallable(after))) continue;
    const samples = Array.from({ length: RESOURCES }, () =>
      d.chance(0.3) ? mutated(d, fittingValue(d, old)) : fittingValue(d, old),
    );
    const valid = [];
    const harmed = [];
    // The server takes 3.0000000001 for an integer, and then fails any rule on it.
    for (const sample of samples.filter((each) => !jsonText([each]).includes("3.0000000001"))) {
      const stored = store(before, sample);
      if (stored?.spec === undefined) continue;
      valid.push(stored.spec);
      if (!keeps(store(after, stored.spec), stored)) harmed.push(stored.spec);
    }
    if (breaking.length === 0) expect(harmed, jsonText({ old, now })).toEqual([]);
    if (breaking.length === 0 && changes.length > 0 && valid.length > 0) {
      seen.compatible++;
      seen.resources += valid.length;
    }
    if (harmed.length > 0) witnessed.add(breaking[0].code);
  }
  // The test would notice the loss of any of these rules, since each was once the only one to object to a real harm.
  expect([...witnessed]).toEqual(
    expect.arrayContaining([
      ...["bound-narrowed", "condition-added", "enum-narrowed", "field-removed", "format-changed", "null-refused"],
      ...["pattern-changed", "required-added", "rule-added", "type-narrowed", "unknown-fields-dropped"],
    ]),
  );
  expect(seen.compatible).toBeGreaterThan(PAIRS / 5);
  expect(seen.resources).toBeGreaterThan(PAIRS / 2);
});

it("when no rule is called breaking, each create and update that passed still passes", async () => {
  const { pick } = dice(3);
  const seen = { proven: 0, retyped: 0, refused: 0, updates: 0 };
  for (let round = 0; round < RULED_SCHEMAS; round++) {
    const [old, ...variants] = randomRuledSchemas(pick);
    const before = kiteWith(old);
    const valid = Array.from({ length: RESOURCES }, () => store(before, randomSpec(pick, old))?.spec).filter(Boolean);
    if (valid.length === 0) continue;
    const updates = valid.map((spec) => [spec, pick(valid)]).filter((request) => store(before, ...request));
    for (const now of variants) {
      const after = kiteWith(now);
      const changes = await compareCrds(before, after);
      const says = (words) => changes.some(({ message }) => message.includes(words));
      if (says("whose type changed")) seen.retyped++;
      if (changes.some(({ level }) => level === "breaking")) {
        seen.refused++;
        continue;
      }
      const isTransition = JSON.stringify(now).includes("oldSelf");
      const requests = [...valid.map((spec) => [spec]), ...(isTransition ? updates : [])];
      const harmed = requests.find((request) => !store(after, ...request));
      expect(harmed, JSON.stringify({ old, now })).toBeUndefined();
      if (says("rule passes all")) seen.proven++;
      if (isTransition) seen.updates += updates.length;
    }
  }
  expect(seen.proven).toBeGreaterThan(RULED_SCHEMAS);
  expect(seen.refused).toBeGreaterThan(RULED_SCHEMAS);
  expect(seen.updates).toBeGreaterThan(RULED_SCHEMAS);
  expect(seen.retyped).toBeGreaterThan(0);
});

it("calls a pattern wider exactly when no text tells against it", () => {
  const { pick } = dice(2);
  const atom = () => pick(["a", "b", "[ab]", ".", "[^a]", "[Aa]", "(a|b$)", "(^a)"]) + pick(["", "", "*", "?", "+"]);
  const pattern = () => pick(["", "^"]) + atom() + pick(["", atom(), `|${atom()}`]) + pick(["", "$"]);
  const longer = (texts) => ["", ...texts.flatMap((text) => [..."abA\nx"].map((char) => text + char))];
  const texts = longer(longer(longer(longer([""]))));
  const matcher = (source) => compilePattern(source).pattern;
  const verdicts = Array.from({ length: 200 }, () => {
    const [wide, narrow] = [pattern(), pattern()];
    const expected = texts.every((text) => !matcher(narrow).test(text) || matcher(wide).test(text));
    expect(patternIncludes(wide, narrow), `${wide} over ${narrow}`).toBe(expected);
    return expected;
  });
  expect(new Set(verdicts).size).toBe(2);
});
