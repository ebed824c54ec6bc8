// Generates CRDs from a batch of random types, and checks each against tsc.
import { admit } from "../../../src/apiserver/admission/admit.js";
import { checkCrd } from "../../../src/apiserver/check/check-crd.js";
import { FILE_VOCABULARY } from "../../../src/apiserver/check/vocabulary.js";
import { loadEngine } from "../../../src/apiserver/engine.js";
import { seededOrder } from "../../../src/commands/verify/generator.js";
import { secondOpinion } from "../../../src/commands/verify/second-opinion/second-opinion.js";
import { toDocument } from "../../../src/compiler/merge/to-document.js";
import { resolveApi } from "../../../src/compiler/resolve.js";
import { isError } from "../../../src/core/finding.js";
import { canonicalText, sameJson } from "../../../src/core/json.js";
import { memoryHost } from "../../../src/host/memory-host.js";
import { dice } from "../dice.js";
import { groupOf, kindPath, neighbourFiles, tscFiles, userFiles } from "./sources.js";
import { acceptedByTsc, errorsIn, programOf } from "./tsc.js";
import { valuesFor } from "./values.js";

const merged = (all) => Object.assign({}, ...all);
const isOf = ({ seed }, { file }) => file?.includes(`/s${seed}/`);

/** Gives a function that finds a type's CRD and diagnostics. */
export async function generateAll(files, order) {
  const { models: crds, diagnostics } = await resolveApi(memoryHost(files), { paths: ["api"], order });
  const stray = diagnostics.find(({ file }) => !/\/s\d+\//.test(file));
  if (stray) throw new Error(`A diagnostic is not in the user's files: ${JSON.stringify(stray)}`);
  return (type) => {
    const own = diagnostics.filter((each) => isOf(type, each) && !each.file.endsWith("neighbour.ts"));
    const error = own.find(({ severity }) => severity === "error");
    const resolved = crds.find(({ group, kind }) => group.value === groupOf(type) && kind.value === "Kite");
    return { diagnostics: own, error, resolved, crd: resolved && !error ? toDocument(resolved) : undefined };
  };
}

/** Those of the words on whose line a diagnostic points. */
function reportedAmong(words, diagnostics, files) {
  const lines = diagnostics
    .flatMap((each) => [each, ...(each.related ?? [])])
    .map(({ file, line }) => files[file]?.split("\n")[line - 1] ?? "")
    .filter((line) => /@|\+kubebuilder/.test(line));
  return words.filter((word) => lines.some((line) => line.includes(word)));
}

/** The CRD takes a value only if the server would store it as it is. */
async function acceptedByCrd(crd, values) {
  const [version] = crd.spec.versions;
  const engine = await loadEngine([version.schema.openAPIV3Schema]);
  return values.map((spec) => {
    const object = { apiVersion: `${crd.spec.group}/v1`, kind: "Kite", metadata: { name: "a" }, spec };
    const { findings, stored } = admit({ crd, version, object }, engine);
    return !findings.some(isError) && sameJson(stored().spec, spec);
  });
}

/** tsc's copy in which all tags hold, or only those that crdgen has not reported, or none. */
const COPIES = {
  tagged: ({ type }) => type.tags,
  unreported: ({ type, reported }) => type.tags.filter((word) => !reported.includes(word)),
  untagged: () => [],
};

function askTsc(results, copy, valuesOf) {
  const takesAnyKey = ({ diagnostics }) =>
    copy !== "tagged" && diagnostics.some(({ code }) => code === "keys-unchecked");
  const files = merged(results.map((result) => tscFiles(result.type, copy, COPIES[copy](result), takesAnyKey(result))));
  const questions = results.map((result) => ({
    kindFile: `/${copy}/${kindPath(result.type)}`,
    values: valuesOf(result),
  }));
  const answers = results.length > 0 ? acceptedByTsc(files, questions) : [];
  return new Map(results.map((result, index) => [result, answers[index]]));
}

/** A tag that was reported may hold or not, so the CRD may take a value that only such a tag refuses. */
async function checkValues(results) {
  const strict = askTsc(results, "tagged", ({ values }) => values);
  for (const result of results) {
    const [byTsc, byCrd] = [strict.get(result), await acceptedByCrd(result.crd, result.values)];
    result.acceptedValues = byTsc.filter(Boolean).length;
    result.tooMany = result.values.filter((_, index) => byCrd[index] && !byTsc[index]);
    const refused = result.values.find((_, index) => byTsc[index] && !byCrd[index]);
    if (refused) result.fault("values", `refuses ${JSON.stringify(refused)}`);
  }
  const tooOpen = results.filter(({ tooMany }) => tooMany.length > 0);
  const [unreported, untagged] = ["unreported", "untagged"].map((copy) =>
    askTsc(tooOpen, copy, ({ tooMany }) => tooMany),
  );
  for (const result of tooOpen) {
    const index = unreported.get(result).indexOf(false);
    if (index < 0) continue;
    result.fault(untagged.get(result)[index] ? "tags" : "values", `accepts ${JSON.stringify(result.tooMany[index])}`);
  }
}

async function checkOrders(results, files, generate) {
  const withNeighbours = merged([files, ...results.map(({ type }) => neighbourFiles(type))]);
  const reversed = (items) => items.toReversed();
  for (const [sources, order] of [
    [withNeighbours],
    [files, reversed],
    [withNeighbours, seededOrder(results[0].type.seed)],
  ]) {
    const outputOf = await generate(sources, order);
    for (const result of results) {
      const { crd, error } = outputOf(result.type);
      if (canonicalText(crd) !== canonicalText(result.crd))
        result.fault("order", error?.message ?? "gives other bytes");
    }
  }
}

function askSecondOpinion(results, files) {
  const kinds = results.map(({ crd, resolved }) => ({
    kind: "Kite",
    version: resolved.versions[0],
    schema: crd.spec.versions[0].schema.openAPIV3Schema,
  }));
  const { diagnostics } = secondOpinion(memoryHost(files), ["api"], kinds);
  for (const result of results) {
    const alarm = diagnostics.find((each) => isOf(result.type, each));
    if (alarm) result.fault("second opinion", alarm.message);
  }
}

function startResult(type) {
  const faults = {};
  const files = userFiles(type);
  return { type, files, faults, values: [], acceptedValues: 0, fault: (property, what) => (faults[property] ??= what) };
}

/**
 * One result for each type. Its `outcome` is `ill-formed` if tsc refuses the type, `refused` if crdgen does, and
 * otherwise `generated`. `faults` has what is wrong, by property. `generate` lets a test plant a fault.
 */
export async function tryTypes(types, generate = generateAll) {
  const all = types.map(startResult);
  const copies = types.map((type) => tscFiles(type, "tagged", type.tags));
  const program = programOf(merged(copies));
  for (const [index, result] of all.entries()) {
    const [error] = Object.keys(copies[index]).flatMap((path) => errorsIn(program, path));
    if (error) Object.assign(result, { outcome: "ill-formed", reason: error.message });
  }

  const wellFormed = all.filter(({ outcome }) => !outcome);
  const files = merged(wellFormed.map((result) => result.files));
  const outputOf = await generate(files);
  for (const result of wellFormed) {
    const { type } = result;
    const { crd, resolved, diagnostics, error } = outputOf(type);
    const refusal = error ?? (crd && (await checkCrd(crd, FILE_VOCABULARY)).find(isError));
    if (!refusal && !crd) result.fault("values", "gives no CRD");
    if (refusal || !crd) {
      Object.assign(result, { outcome: "refused", reason: `${refusal?.code}: ${refusal?.message}` });
      continue;
    }
    const reported = reportedAmong([...type.tags, ...type.rules], diagnostics, result.files);
    const lost = type.rules.find((word) => !reported.includes(word) && !canonicalText(crd).includes(`"${word}"`));
    if (lost) result.fault("tags", `loses the rule ${lost}`);
    // tsc's `unknown` takes null, which the server drops unless the type says `| null`.
    const values = valuesFor(program, `/tagged/${kindPath(type)}`, !type.forms.includes("unknown"), dice(type.seed));
    Object.assign(result, { outcome: "generated", crd, resolved, diagnostics, reported, values });
  }

  const generated = wellFormed.filter(({ outcome }) => outcome === "generated");
  if (generated.length === 0) return all;
  await checkValues(generated);
  await checkOrders(generated, files, generate);
  askSecondOpinion(generated, files);
  return all;
}
