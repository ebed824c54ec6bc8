// Follows the guides as a reader would, one code block after another:
// - `sh` is run, and `console` is run and compared with the output shown, in which a line `...` stands for any lines.
// - `diff` edits the file that is named just before it, with `...` between two edits.
// - Any other block is written to the file that is named just before it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../src/testing/api-server/programs.js";
import { project, ROOT, run, write } from "../support/project.js";

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

/** Links this checkout's copy of a package, which must be of the version that the guide asks for. */
function install(cwd, specifier) {
  const [, name, version = ""] = specifier.endsWith(".tgz")
    ? /(crdgen)-(.*)\.tgz$/.exec(specifier)
    : /^(.[^@]*)(?:@(.*))?$/.exec(specifier);
  const folder = name === "crdgen" ? ROOT : join(ROOT, "node_modules", name);
  const manifest = manifestOf(folder);
  expect(manifest.version.slice(0, version.length), name).toBe(version);
  link(folder, join(cwd, "node_modules", name));
  for (const [program, path] of Object.entries(manifest.bin ?? {}))
    link(join(folder, path), join(cwd, "node_modules/.bin", program));
}

function edit(cwd, file, diff) {
  for (const part of diff.split(/^\.\.\.\n/m)) {
    const side = (sign) => part.match(new RegExp(`(?<=^\\${sign}).*\n`, "gm")).join("");
    const text = readFileSync(join(cwd, file), "utf8");
    expect(text).toContain(side("-"));
    write(cwd, { [file]: text.replace(side("-"), side("+")) });
  }
}

function outputPattern(shown) {
  const lines = shown.split("\n").slice(0, -1);
  const patterns = lines.map((line) => (line === "..." ? "(.*\n)*" : `${line.replace(/[^\w ]/g, "\\$&")}\n`));
  return new RegExp(`^${patterns.join("")}$`);
}

/** A shell in an empty folder. It downloads nothing: packages and programs are those that the tests already have. */
function openShell() {
  const cwd = join(project(), "queues");
  mkdirSync(cwd);
  const env = {
    HOME: cwd,
    KUBECONFIG: join(cwd, "none"),
    KUBEBUILDER_ASSETS: "",
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  let job;
  onTestFinished(() => void job?.kill());

  async function start(command) {
    const options = { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] };
    job = spawn("sh", ["-c", `exec ${command}`], options);
    const [firstOutput] = await Promise.race([once(job.stdout, "data"), once(job, "exit")]);
    expect(String(firstOutput), command).toBe("Ready\n");
  }

  /** Gives the command's output, which for one that should fail is its error. */
  async function execute(command, { fails = false } = {}) {
    const words = command.split(" ");
    const [, variable, value] = /^export (\w+)=(.*)$/.exec(command) ?? [];
    if (variable) env[variable] = await execute(`printf %s ${value}`);
    else if (command.endsWith(" &")) await start(command.slice(0, -2));
    else if (command === "kill $!") await Promise.all([once(job, "exit"), job.kill()]);
    else if (command.startsWith("npm install ")) {
      for (const specifier of words.slice(2).filter((word) => !word.startsWith("-"))) install(cwd, specifier);
    } else if (command.startsWith("micromamba create ")) {
      const prefix = await execute(`printf %s ${words[words.indexOf("-p") + 1]}`);
      for (const program of ["kube-apiserver", "etcd", "kubectl"])
        link(findProgram(program), join(prefix, "bin", program));
    } else {
      const { status, stdout, stderr } = await run("sh", ["-c", command], { cwd, env });
      expect(status, `${command}\n${stdout}${stderr}`).toBe(fails ? 1 : 0);
      return fails ? stderr : stdout;
    }
    return "";
  }

  return { cwd, execute };
}

async function follow(guide, { cwd, execute }) {
  const [steps] = readFileSync(join(ROOT, `docs/guides/${guide}.md`), "utf8").split("\n## In a cluster");
  for (const [, file, language, code] of steps.matchAll(/(?:`([^`\n]+)`:\n\n)?^```(\w+)\n([^]*?)^```/gm)) {
    if (language === "sh") for (const command of code.trimEnd().split("\n")) await execute(command);
    else if (language === "console") {
      for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        const output = await execute(command, { fails: shown.includes(" is invalid: ") });
        expect(output.replace(/(?<=.)$/, "\n"), command).toMatch(outputPattern(shown));
      }
    } else if (language === "diff") edit(cwd, file, code);
    else write(cwd, { [file]: code });
  }
}

test("the first operator runs, and goes from one version to the next with no loss", { timeout: 600_000 }, async () => {
  const shell = openShell();
  await follow("getting-started", shell);
  await follow("versions", shell);

  const read = async (object) => JSON.parse(await shell.execute(`kubectl get ${object} -o json`));
  const { spec, status } = await read("crd queues.jobs.example.com");
  expect([spec.versions.map(({ name }) => name), status.storedVersions]).toEqual([["v1"], ["v1"]]);
  expect(spec.conversion).toEqual({ strategy: "None" });
  expect((await read("queue mail")).metadata.annotations).toBeUndefined();
});

test("the first operator runs with a zod schema", { timeout: 600_000 }, async () => {
  const shell = openShell();
  await follow("getting-started", shell);
  await follow("zod", shell);
  await shell.execute("make verify-crds");
});
