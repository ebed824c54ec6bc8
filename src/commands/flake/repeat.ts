// Runs the command repeatedly. The runs are sequential, because few generators are safe to run concurrently.
import { mkdirSync, rmSync } from "node:fs";
import { DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { join, nativePath } from "../../core/portable-path.js";
import { runCommand, type RunSettings } from "../../host/processes/run-command.js";
import { temporaryFolder } from "../../host/temporary-folder.js";
import { History, outputKey } from "./history.js";
import { OUT_PLACEHOLDER, type Snapshot, SnapshotReader, waitForClockTick } from "./snapshot.js";

export interface RepeatPlan extends RunSettings {
  readonly command: readonly string[];
  readonly runs: number;
  /** The absolute path of the folder that the runs share. Without it, each has a temporary one. */
  readonly sharedFolder?: string;
  readonly failFast?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

async function runInFreshFolder(plan: RepeatPlan, run: number, reader: SnapshotReader): Promise<Snapshot> {
  const parent = temporaryFolder("flake");
  try {
    // A subfolder has the same name in every run, and files written next to it are removed with the parent.
    const folder = join(parent, "out");
    mkdirSync(folder);
    await runCommand(
      plan.command.map((word) => word.replaceAll(OUT_PLACEHOLDER, () => nativePath(folder))),
      run,
      plan,
    );
    return reader.read(folder, true);
  } finally {
    rmSync(parent, { recursive: true, force: true, maxRetries: 3 });
  }
}

function noOutput({ cwd, sharedFolder }: RepeatPlan, run: number): DiagnosticError {
  const folder = sharedFolder === undefined ? OUT_PLACEHOLDER : shownPath(cwd, sharedFolder);
  const empty = `The output folder ${folder} is empty after run ${run}`;
  if (run === 1) return new DiagnosticError("no-output", { message: `${empty}, so there is nothing to compare.` });
  return new DiagnosticError("no-output", {
    message: `${empty}, though each run before it left files.`,
    fix: "Look for a cache that lets the command skip its work, or a failure that it does not report.",
  });
}

export async function repeat(plan: RepeatPlan): Promise<History> {
  const { runs, sharedFolder } = plan;
  const reader = new SnapshotReader();
  const history = new History();
  let before: Snapshot = sharedFolder === undefined ? new Map() : reader.read(sharedFolder, false);
  for (let run = 1; run <= runs; run++) {
    if (sharedFolder !== undefined) {
      await waitForClockTick(before);
      await runCommand(plan.command, run, plan);
    }
    const after =
      sharedFolder === undefined ? await runInFreshFolder(plan, run, reader) : reader.read(sharedFolder, false);
    if (after.size === 0) throw noOutput(plan, run);
    history.add(before, after);
    if (sharedFolder !== undefined) before = after;
    plan.onProgress?.(run, runs);
    if (plan.failFast && new Set(history.outputs().map(outputKey)).size > 1) break;
  }
  return history;
}
