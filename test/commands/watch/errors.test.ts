import { watch as watchFolder } from "node:fs";
import { constants } from "node:os";
import { expect, test, vi } from "vitest";
import { watch } from "../../../src/commands/watch/watch.js";
import { project, widget } from "../../support/project.js";

// Really using up the system's watches would disturb every other program on the machine.
vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, watch: vi.fn(fs.watch) };
});

function passes(options = {}) {
  return watch({
    cwd: project(widget("interface Spec { a: string }")),
    settingsFile: "crdgen.yaml",
    loadSettings: async () => ({ options, diagnostics: [] }),
    signal: new AbortController().signal,
  });
}

test("a folder that the system will not watch is reported, after the pass that it follows", async () => {
  vi.mocked(watchFolder).mockImplementationOnce(() => {
    throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC", errno: -constants.errno.ENOSPC });
  });
  const results = passes();
  expect((await results.next()).value.ok).toBe(true);
  expect((await results.next()).value).toMatchObject({
    outcome: "aborted",
    diagnostics: [{ code: "watch-failed", message: expect.stringContaining("no space left on device") }],
  });
  await results.return();
});

test("an exception in a pass is reported and not thrown", async () => {
  const order = () => {
    throw new Error("planted fault");
  };
  const results = passes({ order });
  expect((await results.next()).value.diagnostics).toMatchObject([
    { code: "internal-error", message: "Error: planted fault" },
  ]);
  await results.return();
});
