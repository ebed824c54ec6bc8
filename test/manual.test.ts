// The manual's examples, links and size. The examples of some pages have tests of their own.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { MAKE_TARGETS } from "../src/commands/init/starter.js";
import { CATALOGUE } from "../src/core/catalogue/index.js";
import { generate, init } from "../src/index.js";
import { CLI, crdgen, project, ROOT, run, widget, write } from "./support/project.js";

const PAGES = globSync(["*.md", "docs/**/*.md", "example/README.md"], { cwd: ROOT }).map((page) => ({
  page,
  text: readFileSync(join(ROOT, page), "utf8"),
}));

const TESTED_ELSEWHERE = [
  ...["getting-started", "testing", "versions", "zod"].map((name) => `docs/guides/${name}.md`),
  ...["clients", "conversion", "runtime", "validator", "webhooks"].map((name) => `docs/reference/${name}.md`),
];

const MANUAL = PAGES.filter(({ page }) => page.startsWith("docs/"));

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

const withoutFences = (text) => text.replace(/^```[^]*?^```/gm, "");

/** The anchors that GitHub makes of a page's headings. */
function anchorsOf(path) {
  return [...withoutFences(readFileSync(path, "utf8")).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf({ page, text }) {
  return [...withoutFences(text).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([link, target, anchor]) => ({
    shown: `${page}: ${link}`,
    path: target ? join(ROOT, dirname(page), target) : join(ROOT, page),
    anchor,
  }));
}

test("every relative link leads to a file, and to a heading in it", () => {
  const links = PAGES.flatMap(linksOf);
  expect(links.length).toBeGreaterThan(PAGES.length);
  const broken = links.filter(({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)));
  expect(broken.map(({ shown }) => shown)).toEqual([]);
});

test.each([
  ["docs/README.md", /^docs\/\w+\//],
  ["README.md", /^docs\/guides\//],
])("%s links to every page in %s", (index, folder) => {
  const linked = linksOf(PAGES.find(({ page }) => page === index)).map(({ path }) => path);
  const pages = MANUAL.map(({ page }) => page).filter((page) => folder.test(page));
  expect(pages.filter((page) => !linked.includes(join(ROOT, page)))).toEqual([]);
});

test("every page that the code names exists", () => {
  const files = globSync(["{src,scripts}/**/*.{ts,js}", ".dependency-cruiser.js"], { cwd: ROOT, absolute: true });
  const named = files.flatMap((file) => readFileSync(file, "utf8").match(/\bdocs\/[\w/-]+\.md/g) ?? []);
  // The help of `crdgen docs` has this path as its example.
  expect(named.filter((page) => page !== "docs/api.md" && !existsSync(join(ROOT, page)))).toEqual([]);
});

test("every diagnostic code has a row", () => {
  const { text } = MANUAL.find(({ page }) => page === "docs/reference/diagnostics.md");
  expect(Object.keys(CATALOGUE).filter((code) => !text.includes(`\n| \`${code}\` |`))).toEqual([]);
});

test("the manual keeps to its budget, in words as wc counts them", () => {
  const wordsIn = (pages) => pages.flatMap(({ text }) => text.match(/\S+/g)).length;
  expect(wordsIn(MANUAL)).toBeLessThanOrEqual(40_000);
  expect(wordsIn(MANUAL.filter(({ page }) => page !== "docs/guides/editors.md"))).toBeLessThanOrEqual(39_000);
});
