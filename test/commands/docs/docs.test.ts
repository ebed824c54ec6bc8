import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { apiReference, generate } from "../../../src/index.js";
import { kite } from "../../support/diff.js";
import { crdgen, project, ROOT } from "../../support/project.js";
import { pageOf } from "../../support/reference.js";

it.each(["api", "config/crd/bases"])("gives each link one target, from %s", async (path) => {
  const { markdown } = await apiReference({ cwd: join(ROOT, "example"), paths: [path] });
  const all = (pattern) => [...markdown.matchAll(pattern)].map(([, found]) => found);
  expect(all(/^### .*>(.*)$/gm)).toEqual(["BackupPlan v1", "BackupPlan v1beta1", "BackupPlan v1alpha1"]);
  const anchors = all(/<a id="(.*?)">/g);
  expect(new Set(anchors).size).toBe(anchors.length);
  expect(anchors).toEqual(expect.arrayContaining(all(/\]\(#(.*?)\)/g)));
});

const sourceOf = (spec, types = "") => `import type { Resource } from "crdgen";
  export interface Kite extends Resource<"example.com/v1"> { spec: { ${spec} } }
  ${types}`;
const pageFrom = async (source) => (await apiReference({ cwd: project({ "api/kite.ts": source }) })).markdown;

it("calls a type from sources by its own name", async () => {
  const page = await pageFrom(
    sourceOf(
      "a: Endpoint; b?: Alias | null; c: Peer[]; d: SecretRef; e: Either; node: Ref<'Node'>; pod: Ref<'Pod'>",
      `/** Where to connect. It takes TCP. */
      interface Endpoint { host: string }
      type Alias = Endpoint;
      interface Peer { host: string }
      interface Ref<Kind> { kind: Kind }
      type SecretRef = Ref<"Secret">;
      type Either = Peer | SecretRef;`,
    ),
  );
  const names = [...page.matchAll(/^#### .*>(.*)$/gm)].map(([, name]) => name);
  expect(names).toEqual(["KiteSpec", "Endpoint", "Peer", "SecretRef", "Either", "Ref", "PodRef"]);
  expect(page).toContain("| `b` | [Endpoint](#v1-endpoint) or null |  | Where to connect. |");
  expect(page).toContain(
    "Endpoint\n\nWhere to connect. It takes TCP.\n\n- Used by: [KiteSpec](#v1-kitespec) (`a`, `b`)",
  );
});

it("shows a @deprecated with its text, which changes no CRD", async () => {
  const source = (tag) =>
    sourceOf(
      `\n/**\n * Old.\n * ${tag("Use {@link b},\n * or <c>.")}\n * @maxLength 3\n */\na?: string;
      /** ${tag("")} */\nb?: Partial<Base>;`,
      `/** ${tag("Gone soon.")} */\ninterface Old { x: string }\ninterface Base {\n/** Its own. ${tag("Why.")} */\nold: Old }`,
    );
  const [marked, plain] = [source((text) => `@deprecated ${text}`), source(() => "")];
  const page = await pageFrom(marked);
  expect(page).toContain(
    "| `a` (deprecated) | string |  | **Deprecated**: Use b, or \\<c\\>.<br><br>Old. | Maximum length: 3 |",
  );
  expect(page).toMatch(/\| `b` \(deprecated\) \|.*\| \*\*Deprecated\*\* \|/);
  expect(page).toContain("| **Deprecated**: Why.<br><br>Its own. |");
  expect(page).toContain("Old\n\n**Deprecated**: Gone soon.");
  const crdOf = async (text) => {
    const cwd = project({ "api/kite.ts": text });
    await generate({ cwd, paths: ["api"], out: "crds" });
    return readFileSync(join(cwd, "crds/example.com_kites.yaml"), "utf8");
  };
  expect(await crdOf(marked)).toBe(await crdOf(plain));
});

it("does not replace a file that it did not write", async () => {
  const cwd = project({ "kite.json": JSON.stringify(kite()), "README.md": "Mine." });
  const { outcome, diagnostics } = await apiReference({ cwd, paths: ["kite.json"], file: "README.md" });
  expect([outcome, diagnostics[0].code]).toEqual(["aborted", "foreign-file"]);
  expect(readFileSync(join(cwd, "README.md"), "utf8")).toBe("Mine.");
});

it("writes a file only if it changed, and nothing after an error", async () => {
  const old = pageOf([]);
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
  const page = pageOf([kite()]);
  expect(await crdgen(cwd, ["docs"])).toEqual({ status: 0, stdout: page, stderr: "" });
  expect((await crdgen(cwd, ["docs", "-o", "-"])).stdout).toBe(page);
  expect((await crdgen(cwd, ["docs", "-o", "docs/api.md"])).stdout).toBe("created docs/api.md\n");
  expect(readFileSync(join(cwd, "docs/api.md"), "utf8")).toBe(page);
});
