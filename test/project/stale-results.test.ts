// A compiler that lives on must give what a new one gives, after any edits. EDIT_SEED and EDIT_SEEDS choose other rows.
import { expect, onTestFinished, test, vi } from "vitest";
import { UseLog } from "../../src/compiler/parse/comments/use-log.js";
import { ParseMemory } from "../../src/compiler/parse/memory.js";
import { ModuleResolver } from "../../src/compiler/parse/sources/module-resolver.js";
import { RecordingHost } from "../../src/compiler/parse/sources/recording-host.js";
import { memoryHost } from "../../src/host/memory-host.js";
import { Compiler } from "../../src/project/compiler.js";
import { dice } from "../support/dice.js";
import { edited, START } from "../support/edited-project.js";

const FIRST_SEED = Number(process.env.EDIT_SEED ?? 1);
const SEEDS = Number(process.env.EDIT_SEEDS ?? 25);
const EDITS = 8;

const hostOf = (files) =>
  memoryHost(Object.fromEntries(Object.entries(files).filter(([, text]) => text !== undefined)));

/** The models hold the place of each value, which an editor shows and no file does. */
function outcomeOf({ files, diagnostics, models }) {
  const plain = (_, value) => (value instanceof Map ? [...value] : value);
  return { files: files.map(({ path, text }) => [path, text]), diagnostics, models: JSON.stringify(models, plain) };
}

/** Calls `judge` with both outcomes of each edit. Gives how many runs passed, and how many kinds were kept. */
async function play(seed, judge) {
  const [choices, compiler] = [dice(seed), new Compiler({ isLongLived: true })];
  const counts = { runs: 0, passed: 0, kinds: 0, kept: 0 };
  let [state, last] = [START, []];
  for (let step = 0; step <= EDITS; step++, state = edited(state, choices)) {
    const kept = await compiler.compile(hostOf(state.files), state.options);
    if (step > 0)
      judge(outcomeOf(kept), outcomeOf(await new Compiler().compile(hostOf(state.files), state.options)), step);
    counts.runs++;
    counts.passed += Number(kept.files.length > 0);
    counts.kinds += kept.kinds.length;
    counts.kept += kept.kinds.filter((kind) => last.includes(kind)).length;
    last = kept.kinds;
  }
  return counts;
}

test("each result is that of a fresh run, byte for byte and diagnostic for diagnostic", { timeout: 0 }, async () => {
  const totals = { runs: 0, passed: 0, kinds: 0, kept: 0 };
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const counts = await play(seed, (kept, fresh, step) => expect(kept, `seed ${seed}, edit ${step}`).toEqual(fresh));
    for (const key of Object.keys(totals)) totals[key] += counts[key];
  }
  if (process.env.EDIT_SEEDS) console.log(totals);
  // A compiler that kept nothing, or a project that always failed, would pass that.
  expect(totals.kept / totals.kinds).toBeGreaterThan(0.25);
  expect(totals.passed / totals.runs).toSatisfy((share) => share > 0.25 && share < 0.9);
});

test.each([
  ["forgets who imports a file", ModuleResolver, "importersOf", () => []],
  ["overlooks a folder's default", UseLog, "addFolderField", () => {}],
  ["overlooks ambient declarations", ParseMemory, "checkSurroundings", () => {}],
  [
    "does not resolve imports again",
    RecordingHost,
    "moveTo",
    function (next) {
      this.base = next;
      return true;
    },
  ],
])("it finds a compiler that %s", async (_, owner, method, fault) => {
  const planted = vi.spyOn(owner.prototype, method).mockImplementation(fault);
  onTestFinished(() => planted.mockRestore());
  let isFound = false;
  for (let seed = 1; seed <= 100 && !isFound; seed++)
    await play(seed, (kept, fresh) => (isFound ||= JSON.stringify(kept) !== JSON.stringify(fresh)));
  expect(isFound).toBe(true);
});
