import { expect, test } from "vitest";
import { checkCrd } from "../../src/apiserver/check/check-crd.js";
import { FILE_VOCABULARY } from "../../src/apiserver/check/vocabulary.js";
import { isError } from "../../src/core/finding.js";
import { CRDS, release, request } from "../support/cluster.js";
import { AREAS, randomCrd } from "../support/random-crd/mutations.js";

const COUNT = Number(process.env.CRDGEN_CHECK_CASES ?? 1000);
const FIRST_SEED = Number(process.env.CRDGEN_CHECK_SEED ?? 1);

async function serverRefusal(crd) {
  try {
    const { status, body } = await request("POST", `${CRDS}?dryRun=All&fieldValidation=Strict`, crd);
    return status === 201 ? undefined : body.message;
  } catch (error) {
    // The server hangs up on selectable fields whose schema it cannot read, and 1.30 on a rule whose value has no type.
    const cause = release === "1.30" ? "x-kubernetes-validations" : "selectableFields";
    if (error.code === "ECONNRESET" && JSON.stringify(crd).includes(cause)) return "it hung up";
    throw error;
  }
}

test(`check and the server agree on ${COUNT} random CRDs`, { timeout: 120_000 + COUNT * 200 }, async () => {
  const verdicts = [];
  const disagreements = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
    const { crd, areas } = randomCrd(seed);
    const [server, findings] = await Promise.all([serverRefusal(crd), checkCrd(crd, FILE_VOCABULARY, release)]);
    const error = findings.find(isError);
    verdicts.push({ areas, accepted: server === undefined });
    if ((server === undefined) === (error === undefined)) continue;
    const says = error ? `only check refuses ${error.at.join(".")}: ${error.message}` : `only the server: ${server}`;
    disagreements.push(`seed ${seed} (${areas}): ${says}`);
  }
  const accepted = verdicts.filter((each) => each.accepted).length;
  console.log(`${COUNT - disagreements.length} of ${COUNT} agree; the server accepted ${accepted}.`);
  expect(disagreements.join("\n")).toBe("");

  // Agreement says little unless each area has cases on both sides.
  expect(Math.min(accepted, COUNT - accepted)).toBeGreaterThan(COUNT / 4);
  const sidesOf = (area) => new Set(verdicts.filter(({ areas }) => areas.includes(area)).map((each) => each.accepted));
  expect(AREAS.filter((area) => sidesOf(area).size < 2)).toEqual([]);
});
