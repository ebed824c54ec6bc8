import { setTimeout as sleep } from "node:timers/promises";
import { identityOf } from "../apiserver/admission/identity.js";
import { pruneNulls } from "../apiserver/admission/prune.js";
import { loadEngine } from "../apiserver/engine.js";
import { type Diagnostic, diagnostic } from "../core/diagnostic.js";
import { isJsonObject, type JsonObject } from "../core/json.js";
import { compareText } from "../core/order.js";
import { EACH, type FieldPath, showPath } from "../core/path.js";
import { readSavedValues } from "../runtime/conversion/annotation.js";
import { isBranch, isFieldStep, ORDER, type Patch } from "../runtime/conversion/patch.js";
import type { AnyConverter } from "../runtime/conversion/types.js";
import { copyOf, sortedJson } from "../runtime/conversion/values.js";
import { makeObjects, someEdit } from "./cases.js";
import { edgeObjects } from "./edge-objects.js";
import {
  type Case,
  convertedOrNothing,
  type Fault,
  faultsOf,
  SAVED_VALUES_PATH,
  type Trip,
  unsteadiness,
} from "./faults.js";
import { fieldPathIn, nodesOf, valueAt } from "./nodes.js";
import { partOf, prunedOf } from "./partial-objects.js";
import { Random } from "./random.js";
import { shrink } from "./shrink.js";
import { type TestedVersion, testedVersion } from "./version.js";

const DEFAULTS = { runs: 200, seed: 1 };

/**
 * Each fault is shrunk, which takes time, and the first few are enough to work on. The limit is for each code, so that
 * a version with many tighter bounds does not hide a throw or a lost value.
 */
const MAX_FAULTS = 20;

/** The objects of each trip that are converted once more at the end, when a clock has moved on. */
const REPEATED_OBJECTS = 20;

export interface CheckConversionOptions {
  /** How many valid objects to make of each version. The default is 200. */
  readonly runs?: number;
  /** The same seed gives the same objects. The default is 1. */
  readonly seed?: number;
  /** Your own objects, of any versions, to try as well. They may lack required fields. */
  readonly samples?: readonly object[];
}

export interface ConversionDiagnostic extends Diagnostic {
  /** The smallest object found that shows the fault. `detail` has it as text. */
  readonly object?: JsonObject;
  /** The version to convert it to. */
  readonly to?: string;
}

export interface CheckConversionResult {
  /** Whether no diagnostic is an error. */
  readonly ok: boolean;
  readonly diagnostics: readonly ConversionDiagnostic[];
  /** The fields that survive a conversion only in the annotation, sorted. A forgotten rename shows here. */
  readonly savedPaths: readonly string[];
  /** The same fields, under the version that has them. */
  readonly savedPathsByVersion: Readonly<Record<string, readonly string[]>>;
}

const isWhole = ({ form }: Case): boolean => form === "whole";

function pathsIn(patch: Patch, path: FieldPath): FieldPath[] {
  // A patch that only removes what the way back adds holds no value.
  if (!isBranch(patch)) return isJsonObject(patch) && !("value" in patch) ? [] : [path];
  return Object.entries(patch).flatMap(([step, below = null]) =>
    step === ORDER ? [path] : pathsIn(below, [...path, isFieldStep(step) ? step.slice(1) : EACH]),
  );
}

/** The fields of `version` whose values a converted object holds only in its annotation. */
function savedPathsIn(converted: JsonObject, version: TestedVersion): string[] {
  const patch = readSavedValues(valueAt(converted, SAVED_VALUES_PATH), () => {}).get(version.name);
  return patch === undefined ? [] : pathsIn(patch, []).map((path) => showPath(fieldPathIn(version.layout, path)));
}

/** A fault's example object must break no more rules than the original did, apart from missing fields. */
function asValidAs(version: TestedVersion, { object, form }: Case): (smaller: JsonObject) => boolean {
  const broken = (value: JsonObject): string[] =>
    version
      .errorsIn(value)
      .filter(({ keyword }) => form === "whole" || keyword !== "required")
      .map(({ keyword, at }) => `${keyword} ${showPath(fieldPathIn(version.layout, at))}`);
  const known = new Set(broken(object));
  return (smaller) => broken(smaller).every((rule) => known.has(rule));
}

class ConversionCheck {
  readonly diagnostics: ConversionDiagnostic[] = [];
  readonly savedPaths = new Map<string, Set<string>>();
  readonly #cases = new Map<TestedVersion, Case[]>();
  readonly #edges = new Map<TestedVersion, JsonObject[]>();
  readonly #signatures = new Map<Fault["code"], Set<string>>();
  readonly #repeats: { trip: Trip; object: JsonObject; converted: JsonObject }[] = [];

  constructor(
    private readonly versions: readonly TestedVersion[],
    private readonly random: Random,
  ) {
    for (const version of versions) {
      this.#cases.set(version, []);
      this.savedPaths.set(version.name, new Set());
    }
  }

  addSample(sample: unknown, index: number): void {
    const report = (reason: string): void =>
      void this.diagnostics.push(diagnostic("bad-sample", { message: `samples[${index}] ${reason}` }));
    const { apiVersion, kind } = identityOf(isJsonObject(sample) ? sample : {});
    const version = this.versions.find(({ type }) => type.apiVersion === apiVersion && type.kind === kind);
    if (!version) return report("does not have the apiVersion and kind of a version of the CRD.");
    const object = pruneNulls(version.layout.schema, copyOf(sample as JsonObject)) as JsonObject;
    const errors = version.errorsIn(object);
    const problem = errors.find(({ keyword }) => keyword !== "required");
    if (problem) return report(`is not valid: ${problem.message}`);
    this.#cases.get(version)?.push({ object, form: errors.length === 0 ? "whole" : "partial" });
  }

  addMadeObjects(version: TestedVersion, runs: number): void {
    const cases = this.#cases.get(version) ?? [];
    const { objects, unmade } = makeObjects(version, runs, this.random);
    const sampled = new Set(
      cases
        .flatMap(({ object }) => nodesOf(version.layout, object))
        .map(({ path }) => showPath(fieldPathIn(version.layout, path))),
    );
    const untested = unmade.filter((path) => !sampled.has(showPath(path)));
    const wholes = [...cases.filter(isWhole).map(({ object }) => object), ...objects];
    if (wholes.length === 0) {
      const cause = untested.length > 0 ? `, as no value was found for ${untested.map(showPath).join(", ")}` : "";
      const message = `No valid object of ${version.name} could be made${cause}.`;
      this.diagnostics.push(diagnostic("conversion-untested", { message, path: untested[0] }));
    }
    for (const path of wholes.length > 0 ? untested : []) {
      const message = `No valid value of ${showPath(path)} in ${version.name} could be made, so it was not tested.`;
      this.diagnostics.push(diagnostic("conversion-untested", { severity: "warning", message, path }));
    }
    for (const object of objects) cases.push({ object, form: "whole" });
    const parts = wholes.map((whole) => partOf(version, whole, this.random)).filter((part) => part !== undefined);
    for (const object of [version.type, ...parts]) cases.push({ object, form: "partial" });
    for (const whole of wholes.filter((_, index) => index % 2 === 0))
      cases.push({ object: prunedOf(version, whole, this.random), form: "pruned" });
    if (runs > 0) this.#edges.set(version, edgeObjects(version));
  }

  tryTrip(trip: Trip): void {
    const { from, to } = trip;
    const donors = this.#cases.get(to)?.filter(isWhole) ?? [];
    for (const [index, tried] of (this.#cases.get(from) ?? []).entries()) {
      this.#tryCase(trip, tried);
      const { object } = tried;
      const converted = isWhole(tried) ? this.#convertNotingSaved(trip, object) : undefined;
      if (!converted) continue;
      if (index < REPEATED_OBJECTS) this.#repeats.push({ trip, object, converted });
      const edit = someEdit(to, converted, this.random.pick(donors)?.object ?? {}, this.random);
      if (edit) this.#tryCase(trip, { ...tried, edit });
      // The server prunes an object that has saved values too, and knows nothing of them.
      if (index % 2 === 1)
        this.#tryCase(
          { ...trip, from: to, to: from },
          { object: prunedOf(to, converted, this.random), form: "pruned" },
        );
    }
    for (const object of this.#edges.get(from) ?? []) {
      if (!this.#convertNotingSaved(trip, object)) this.#tryCase(trip, { object, form: "whole" });
    }
  }

  #convertNotingSaved(trip: Trip, object: JsonObject): JsonObject | undefined {
    const converted = convertedOrNothing(trip, object);
    for (const path of converted ? savedPathsIn(converted, trip.from) : [])
      this.savedPaths.get(trip.from.name)?.add(path);
    return converted;
  }

  repeatEarlierConversions(): void {
    for (const { trip, object, converted } of this.#repeats.toSorted(
      (a, b) => sortedJson(a.object).length - sortedJson(b.object).length,
    )) {
      const again = convertedOrNothing(trip, object);
      const fault = again && unsteadiness(trip, converted, again);
      if (fault && this.#isNew(fault)) this.#report(trip, fault, object);
    }
  }

  #isNew({ code, signature }: Fault): boolean {
    const known = this.#signatures.get(code) ?? new Set();
    if (known.has(signature) || known.size >= MAX_FAULTS) return false;
    this.#signatures.set(code, known.add(signature));
    return true;
  }

  #tryCase(trip: Trip, tried: Case): void {
    for (const found of faultsOf(trip, tried).filter((fault) => this.#isNew(fault))) {
      let fault = found;
      const isAsValid = asValidAs(trip.from, tried);
      const smallest = shrink(trip.from.layout, tried.object, (object) => {
        if (!isAsValid(object)) return false;
        const same = faultsOf(trip, { ...tried, object }).find(({ signature }) => signature === found.signature);
        fault = same ?? fault;
        return same !== undefined;
      });
      this.#report(trip, fault, smallest);
    }
  }

  #report({ to }: Trip, { code, message, path }: Fault, object: JsonObject): void {
    this.diagnostics.push({ ...diagnostic(code, { message, path, detail: sortedJson(object) }), object, to: to.name });
  }
}

function readOptions({
  runs = DEFAULTS.runs,
  seed = DEFAULTS.seed,
  samples = [],
}: CheckConversionOptions): Required<CheckConversionOptions> {
  if (!Number.isInteger(runs) || runs < 0) throw new TypeError(`runs must be a whole number, 0 or more, not ${runs}.`);
  if (!Number.isInteger(seed)) throw new TypeError(`seed must be a whole number, not ${seed}.`);
  if (!Array.isArray(samples)) throw new TypeError("samples must be a list of objects.");
  return { runs, seed, samples };
}

/**
 * Tries a conversion with seeded objects of each version, whole and partial, and with edits between two conversions.
 * It needs no cluster.
 */
export async function checkConversion(
  converter: AnyConverter,
  options: CheckConversionOptions = {},
): Promise<CheckConversionResult> {
  if (typeof (converter as Partial<AnyConverter> | undefined)?.convert !== "function")
    throw new TypeError("checkConversion takes what defineConversion returns.");
  const { runs, seed, samples } = readOptions(options);
  const { crd, hub } = converter;
  const engine = await loadEngine(crd.spec.versions.map(({ schema }) => schema.openAPIV3Schema));
  const versions = crd.spec.versions.map((version) => testedVersion(crd, version, engine));
  const check = new ConversionCheck(versions, new Random(seed));
  samples.forEach((sample, index) => check.addSample(sample, index));
  for (const version of versions) check.addMadeObjects(version, runs);

  const trips = versions.flatMap((from) => versions.filter((to) => to !== from).map((to) => ({ converter, from, to })));
  const hasHub = ({ from, to }: Trip): boolean => from.name === hub || to.name === hub;
  const isOk = (): boolean => check.diagnostics.every(({ severity }) => severity !== "error");
  for (const trip of trips.filter(hasHub)) check.tryTrip(trip);
  // A fault between a spoke and the hub would show again between the spokes.
  if (isOk()) for (const trip of trips.filter((each) => !hasHub(each))) check.tryTrip(trip);
  if (isOk()) {
    // Kubernetes writes times in whole seconds, so a function that reads the clock may show only in the next one.
    await sleep(1005 - (Date.now() % 1000));
    check.repeatEarlierConversions();
  }

  const byVersion = [...check.savedPaths].map(([name, paths]) => [name, [...paths].sort(compareText)] as const);
  return {
    ok: isOk(),
    diagnostics: check.diagnostics,
    savedPaths: [...new Set(byVersion.flatMap(([, paths]) => paths))].sort(compareText),
    savedPathsByVersion: Object.fromEntries(byVersion),
  };
}
