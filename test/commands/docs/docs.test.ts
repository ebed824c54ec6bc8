import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { renderPage } from "../../../src/emit/markdown/page.js";
import { apiReference } from "../../../src/index.js";
import { kite } from "../../support/diff.js";
import { crdgen, project, ROOT } from "../../support/project.js";

it("gives the same page from sources and from their CRDs, and each link has one target", async () => {
  const cwd = join(ROOT, "example");
  const { markdown } = await apiReference({ cwd });
  expect((await apiReference({ cwd, paths: ["config/crd/bases"] })).markdown).toBe(markdown);
  const all = (pattern) => [...markdown.matchAll(pattern)].map(([, found]) => found);
  expect(all(/^### .*>(.*)$/gm)).toEqual(["BackupPlan v1", "BackupPlan v1beta1", "BackupPlan v1alpha1"]);
  expect(all(/\]\(#(.*?)\)/g).sort()).toEqual([...new Set(all(/<a id="(.*?)">/g))].sort());
});

it("does not replace a file that it did not write", async () => {
  const cwd = project({ "kite.json": JSON.stringify(kite()), "README.md": "Mine." });
  const { outcome, diagnostics } = await apiReference({ cwd, paths: ["kite.json"], file: "README.md" });
  expect([outcome, diagnostics[0].code]).toEqual(["aborted", "foreign-file"]);
  expect(readFileSync(join(cwd, "README.md"), "utf8")).toBe("Mine.");
});

it("writes a file only if it changed, and nothing after an error", async () => {
  const old = renderPage([]);
  const cwd = project({ "kite.json": JSON.stringify(kite()), "bad.yaml": "a: [", "api.md": old });
  const writePage = (path) => apiReference({ cwd, paths: [path], file: "api.md" });
  expect((await writePage("bad.yaml")).outcome).toBe("aborted");
  expect(readFileSync(join(cwd, "api.md"), "utf8")).toBe(old);
  expect((await writePage("kite.json")).written).toEqual({ file: "api.md", action: "updated" });
  const { ino } = statSync(join(cwd, "api.md"));
  expect((await writePage("kite.json")).written.action).toBe("unchanged");
  expect(statSync(join(cwd, "api.md")).ino).toBe(ino);
});

it("prints the page, unless the flag, and not crdgen.yaml, names a file", async () => {
  const cwd = project({ "kite.json": JSON.stringify(kite()), "crdgen.yaml": "paths: [kite.json]\nout: crds" });
  const page = renderPage([kite()]);
  expect(await crdgen(cwd, ["docs"])).toEqual({ status: 0, stdout: page, stderr: "" });
  expect((await crdgen(cwd, ["docs", "-o", "-"])).stdout).toBe(page);
  expect((await crdgen(cwd, ["docs", "-o", "docs/api.md"])).stdout).toBe("created docs/api.md\n");
  expect(readFileSync(join(cwd, "docs/api.md"), "utf8")).toBe(page);
});
