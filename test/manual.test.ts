// The manual's examples, as they stand in it. Those of some pages have tests of their own.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { MAKE_TARGETS } from "../src/commands/init/starter.js";
import { generate, init } from "../src/index.js";
import { CLI, crdgen, project, ROOT, run, widget, write } from "./support/project.js";

const PAGES = globSync(["README.md", "docs/*.md"], { cwd: ROOT }).map((page) => ({
  page,
  text: readFileSync(join(ROOT, page), "utf8"),
}));

const TESTED_ELSEWHERE = ["clients", "conversion", "runtime", "testing", "validator", "versions", "webhooks"].map(
  (name) => `docs/${name}.md`,
);

const blocks = (language) =>
  PAGES.filter(({ page }) => !TESTED_ELSEWHERE.includes(page)).flatMap(({ page, text }) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, code]) => ({ page, code })),
  );

const isProgram = ({ code }) => code.includes("await ");

test.each(blocks("ts").filter((block) => !isProgram(block)))("the types in $page generate", async ({ code }) => {
  const first = /(?:interface|type) (\w+) [={]/.exec(code)?.[1];
  const cwd = project(
    code.includes("Resource")
      ? { "api/v1/types.ts": code }
      : widget(`${code}\ninterface Spec { field: ${first ?? "string"} }`),
  );
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const { diagnostics, crds } = await generate({ cwd, write: false });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(crds).toHaveLength(1);
});

test("the library's examples compile and run", async () => {
  const programs = Object.fromEntries(
    blocks("ts")
      .filter(isProgram)
      .map(({ code }, index) => [`example${index}.ts`, code]),
  );
  const cwd = project({ ...programs, "package.json": '{ "type": "module" }' });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/crdgen"));
  await init({ cwd });
  await generate({ cwd });
  const tsc = [join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022"];
  expect(await run(process.execPath, [...tsc, ...Object.keys(programs)], { cwd })).toMatchObject({
    status: 0,
    stdout: "",
  });

  write(cwd, {
    "all.js": Object.keys(programs)
      .map((name) => `await import("./${name.replace(".ts", ".js")}");`)
      .join("\n"),
  });
  // With a home of its own there is no kubeconfig, so the example of apply reaches no cluster.
  const env = { HOME: cwd, KUBECONFIG: join(cwd, "none"), CRDGEN: `node ${CLI}` };
  expect(await run(process.execPath, ["all.js"], { cwd, env })).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("apps"),
  });
  expect(readFileSync(join(cwd, "docs/api.md"), "utf8")).toContain("App");
});

test("every command and flag that the manual shows exists, and every command's help has an example", async () => {
  const commands = [...(await crdgen(ROOT, ["--help"])).stdout.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(
    ([, name]) => name,
  );
  const helps = new Map(
    await Promise.all(commands.map(async (name) => [name, (await crdgen(ROOT, [name, "--help"])).stdout])),
  );
  for (const [name, help] of helps) expect(help).toMatch(new RegExp(`Examples?:\n  .*crdgen ${name}`));

  const lines = ["sh", "console", "yaml"].flatMap(blocks).flatMap(({ code }) => code.split("\n"));
  const uses = lines.map((line) => /^(?:\$ |\s*- run: )?(?:npx )?crdgen (\w+)([^|#]*)/.exec(line)).filter(Boolean);
  expect(uses.length).toBeGreaterThan(commands.length);
  for (const [line, name, rest] of uses) {
    for (const flag of rest.split(" -- ")[0].match(/--[a-z-]+/g) ?? ["--help"])
      expect(helps.get(name), line).toContain(flag);
  }
});

test("the Makefile is the one that init writes", () => {
  expect(blocks("make").map(({ code }) => code)).toEqual([MAKE_TARGETS]);
});

test("every link leads to a page, and to a heading on it", () => {
  const anchors = (path) =>
    [...readFileSync(path, "utf8").matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap(({ page, text }) =>
    [...text.replace(/^```[^]*?^```/gm, "").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(
      ([link, target, anchor]) => {
        const path = target ? join(ROOT, dirname(page), target) : join(ROOT, page);
        return existsSync(path) && (!anchor || anchors(path).includes(anchor)) ? [] : [`${page}: ${link}`];
      },
    ),
  );
  expect(broken).toEqual([]);
});
