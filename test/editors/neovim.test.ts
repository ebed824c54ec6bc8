// A real Neovim, set up with the lines in the manual.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, project, ROOT, run } from "../support/project.js";

const SOURCE = `import type { Int32, Resource } from "crdgen";
import type { Name } from "./name.js";

export interface Kite extends Resource<"example.com/v1", "Kite"> {
  /** @rule self.low <= self.high */
  spec: {
    /** Größe 🪁. @maxLenght 3 */
    name: Name;
    low: Int32;
    high: Int32;
  };
}
`;

test("Neovim shows, fixes, explains and completes, and a change on disk reaches it", async () => {
  const [, settings] = /```lua\n([^]*?)```/.exec(readFileSync(join(ROOT, "docs/guides/editors.md"), "utf8"));
  const [kind, name] = ["my opérator/api/v1/kite.ts", "my opérator/api/v1/name.ts"];
  const cwd = project({
    "init.lua": settings,
    "my opérator/crdgen.yaml": "",
    "my opérator/package.json": "{}",
    [kind]: `\uFEFF${SOURCE.replaceAll("\n", "\r\n")}`,
    [name]: "export type Name = string;",
  });
  mkdirSync(join(cwd, "my opérator/node_modules/.bin"), { recursive: true });
  symlinkSync(CLI, join(cwd, "my opérator/node_modules/.bin/crdgen"));

  const args = ["--clean", "--headless", "-l", join(ROOT, "test/editors/session.lua"), kind, name];
  const result = await run(process.env.CRDGEN_NVIM ?? "nvim", args, { cwd, env: { XDG_STATE_HOME: cwd } });
  expect(result, result.stderr).toMatchObject({ status: 0 });
  expect(JSON.parse(result.stdout)).toEqual({
    underlined: "@maxLenght",
    fixed: "    /** Größe 🪁. @maxLength 3 */",
    hover: expect.stringMatching(/within the limit of 10,000,000[^]*Kite\/v1\.spec\.low/),
    definition: "    low: Int32;",
    completions: ["high", "low", "name"],
  });
});
