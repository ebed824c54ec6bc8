import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { renderPage } from "../../../src/emit/markdown/page.js";
import { apiReference } from "../../../src/index.js";
import { kite, kiteWith } from "../../support/diff.js";
import { crdgen, project, ROOT } from "../../support/project.js";

const rowOf = (field, name = "a") =>
  renderPage([kiteWith({ type: "object", properties: { [name]: field } })])
    .trimEnd()
    .split("\n")
    .at(-1);

it("gives the same page from sources and from their CRDs, and each link has one target", async () => {
  const cwd = join(ROOT, "example");
  const { markdown } = await apiReference({ cwd });
  expect((await apiReference({ cwd, paths: ["config/crd/bases"] })).markdown).toBe(markdown);
  const all = (pattern) => [...markdown.matchAll(pattern)].map(([, found]) => found);
  expect(all(/^### .*>(.*)$/gm)).toEqual(["BackupPlan v1", "BackupPlan v1beta1", "BackupPlan v1alpha1"]);
  expect(all(/\]\(#(.*?)\)/g).sort()).toEqual([...new Set(all(/<a id="(.*?)">/g))].sort());
});

it("does not depend on the order of CRDs, versions or keys", () => {
  const crd = (kind, turn) => {
    const properties = Object.fromEntries(
      turn([
        ["a", { type: "string" }],
        ["b", { type: "integer" }],
      ]),
    );
    const spec = {
      type: "object",
      properties,
      default: Object.fromEntries(
        turn([
          ["a", ""],
          ["b", 1],
        ]),
      ),
    };
    const versions = turn([
      { spec, storage: true },
      { name: "v2", storage: false },
    ]);
    return kite({ names: { kind, plural: kind.toLowerCase() }, versions });
  };
  const page = (turn) => renderPage(turn([crd("A", turn), crd("B", turn)]));
  expect(page((items) => items.toReversed())).toBe(page((items) => items));
});

it.each([
  [
    { type: "integer", format: "int64", default: 0, maximum: 2n ** 62n },
    "integer (int64) | `0` |  | Maximum: 4611686018427387904",
  ],
  [{ type: "number", minimum: 0, exclusiveMinimum: true }, "number |  |  | Greater than: 0"],
  [{ type: "string", nullable: true, allOf: [{ enum: ["x"] }] }, 'string or null |  |  | One of: `"x"`'],
  [{ type: "array", items: { type: "string", maxLength: 3 } }, "list of string |  |  | Each item: Maximum length: 3"],
  [
    { type: "object", additionalProperties: { "x-kubernetes-int-or-string": true } },
    "map of integer or string |  |  | ",
  ],
  [
    { type: "object", oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    "object |  |  | Exactly one of: (has `a`), (has `b`)",
  ],
  [
    { "x-kubernetes-validations": [{ rule: "a ||\n  b", message: "one_of *them*" }] },
    "any |  |  | Rule: `a \\|\\| b` (one_of \\*them\\*)",
  ],
])("shows type, default and constraints (%#)", (field, cells) => {
  expect(rowOf(field)).toBe(`| \`a\` | ${cells} |`);
});

it("keeps users' text as text", () => {
  const description = "# One | <script> [a](b) &amp;\nwrapped, `a<b`.\n\n- first\n- second";
  expect(rowOf({ type: "string", description, pattern: "`\\|" }, "x|y")).toBe(
    "| `x\\|y` | string |  | \\# One \\| \\<script\\> \\[a\\](b) \\&amp; wrapped, `a<b`.<br><br>\\- first<br>\\- second | Pattern: <code>\\`\\\\\\|</code> |",
  );
});

it("keeps the lines of a code fence, and shows external documentation", () => {
  const description = "As in (`a`):\r\n```yaml\r\na:\r\n\r\n  b: <i>|\r\n```\r\nDone.";
  expect(rowOf({ description, externalDocs: { url: "https://example.com" } })).toContain(
    "| As in (`a`):<br><br>`a:`<br><br>&nbsp;&nbsp;`b: <i>\\|`<br><br>Done.<br><br>See: `https://example.com` |",
  );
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
