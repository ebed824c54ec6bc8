// node bench/round-trips.js FILE..., after npm run build. Counts the exact round trips of each CRD that has several
// versions, with no function and no move, and prints what checkConversion says.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parseAllDocuments } from "yaml";
import { loadEngine } from "../dist/apiserver/engine.js";
import { defineConversion } from "../dist/runtime/index.js";
import { makeObjects } from "../dist/testing/cases.js";
import { checkConversion } from "../dist/testing/index.js";
import { Random } from "../dist/testing/random.js";
import { testedVersion } from "../dist/testing/version.js";

const OPTIONS = { runs: 200, seed: 1 };

const throughJson = (value) => JSON.parse(JSON.stringify(value));

function emptyConversion(crd) {
  const { versions } = crd.spec;
  const spokes = Object.fromEntries(versions.filter(({ storage }) => !storage).map(({ name }) => [name, {}]));
  return defineConversion({ crd, hub: versions.find(({ storage }) => storage).name, spokes, onWarning() {} });
}

/** Takes valid objects of each version to each other one and back. */
async function countTrips({ crd, convert }) {
  const { versions } = crd.spec;
  const engine = await loadEngine(versions.map(({ schema }) => schema.openAPIV3Schema));
  const random = new Random(OPTIONS.seed);
  const counts = { trips: 0, exact: 0, annotated: 0 };
  for (const from of versions) {
    const { objects } = makeObjects(testedVersion(crd, from, engine), OPTIONS.runs, random);
    for (const to of versions.filter((version) => version !== from)) {
      for (const object of objects.map(throughJson)) {
        const converted = throughJson(convert(object, to.name));
        counts.trips++;
        if (converted.metadata.annotations?.["crdgen/saved-values"]) counts.annotated++;
        if (isDeepStrictEqual(throughJson(convert(converted, from.name)), object)) counts.exact++;
      }
    }
  }
  return counts;
}

const total = { crds: 0, trips: 0, exact: 0, annotated: 0, passed: 0 };
for (const file of process.argv.slice(2)) {
  for (const crd of parseAllDocuments(readFileSync(file, "utf8")).map((document) => document.toJS())) {
    if (crd?.kind !== "CustomResourceDefinition" || crd.spec.versions.length < 2) continue;
    const conversion = emptyConversion(crd);
    const counts = await countTrips(conversion);
    const { ok, diagnostics, savedPaths } = await checkConversion(conversion, OPTIONS);
    console.log(file, JSON.stringify({ ...counts, ok, savedPaths: savedPaths.length }));
    for (const { code, message } of diagnostics) console.log(`  ${code}: ${message}`);
    for (const [key, count] of Object.entries({ ...counts, crds: 1, passed: Number(ok) })) total[key] += count;
  }
}
console.log("total", JSON.stringify(total));
