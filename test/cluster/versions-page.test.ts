// Follows docs/versions.md as a reader would: writes its files, makes its edits, and runs its commands.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../src/testing/api-server/programs.js";
import { CLI, project, ROOT, run, write } from "../support/project.js";

/** Each code block of the numbered steps, with the file that the text just before it names. */
function blocksOf(page) {
  const steps = page.slice(0, page.indexOf("\n## In a cluster"));
  return [...steps.matchAll(/(?:`([^`\n]+)`:\n\n)?^```(\w+)\n([^]*?)^```/gm)].map(([, file, language, code]) => ({
    file,
    language,
    code,
  }));
}

function projectWithPackages() {
  const cwd = project({ "package.json": '{ "type": "module" }' });
  const links = {
    crdgen: ROOT,
    "@types/node": join(ROOT, "node_modules/@types/node"),
    ".bin/crdgen": CLI,
    ".bin/tsc": join(ROOT, "node_modules/typescript/bin/tsc"),
  };
  for (const [name, target] of Object.entries(links)) {
    const path = join(cwd, "node_modules", name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  }
  return cwd;
}

function edit(cwd, file, diff) {
  const side = (sign) => diff.match(new RegExp(`(?<=^\\${sign}).*\n`, "gm")).join("");
  const text = readFileSync(join(cwd, file), "utf8");
  expect(text).toContain(side("-"));
  write(cwd, { [file]: text.replace(side("-"), side("+")) });
}

/** A line `...` stands for any lines. */
function outputPattern(shown) {
  const lines = shown.trimEnd().split("\n");
  const patterns = lines.map((line) => (line === "..." ? "(.*\n)*" : `${line.replace(/[^\w ]/g, "\\$&")}\n`));
  return new RegExp(`^${patterns.join("")}$`);
}

test("the steps from one version to the next lose no field", { timeout: 600_000 }, async () => {
  const page = readFileSync(join(ROOT, "docs/versions.md"), "utf8");
  const cwd = projectWithPackages();
  const env = {
    HOME: cwd,
    KUBECONFIG: join(cwd, "none"),
    PATH: [dirname(process.execPath), process.env.PATH, dirname(findProgram("kubectl"))].join(delimiter),
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  const background = [];
  onTestFinished(() => background.forEach((child) => child.kill()));

  async function shell(command) {
    const [, variable, value] = /^export (\w+)=(.*)$/.exec(command) ?? [];
    if (variable) return void (env[variable] = value);
    if (command.endsWith(" &")) {
      const options = { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] };
      background.push(spawn("sh", ["-c", `exec ${command.slice(0, -2)}`], options));
      return String(await once(background.at(-1).stdout, "data"));
    }
    const { status, stdout, stderr } = await run("sh", ["-c", command], { cwd, env });
    expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  for (const { file, language, code } of blocksOf(page)) {
    if (language === "sh") for (const command of code.trimEnd().split("\n")) await shell(command);
    else if (language === "console") {
      for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm))
        expect(`${(await shell(command)).trimEnd()}\n`, command).toMatch(outputPattern(shown));
    } else if (language === "diff") edit(cwd, file, code);
    else write(cwd, { [file]: code });
  }

  const read = async (object) => JSON.parse(await shell(`kubectl get ${object} -o json`));
  const { spec, status } = await read("crd queues.jobs.example.com");
  expect([spec.versions.map(({ name }) => name), status.storedVersions]).toEqual([["v1"], ["v1"]]);
  expect(spec.conversion).toEqual({ strategy: "None" });
  const { metadata } = await read("queue mail");
  expect(metadata.annotations).toBeUndefined();
});
