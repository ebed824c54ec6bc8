// What Windows does in its own way: .cmd programs, process trees, and files that are open.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tlsServer } from "../support/connection.js";
import { crdOf, kubeconfigText } from "../support/kubeconfig.js";
import { CLI, crdgen, project, widget, write } from "../support/project.js";
import { crdgenOnWindows, nodeOnWindows, windowsPath } from "../support/wine.js";

describe("flake", () => {
  test("starts npm, and reads its folder as {out} however the output writes it", async () => {
    const cwd = project({
      "package.json": JSON.stringify({ scripts: { generate: "node generate.cjs" } }),
      "generate.cjs": `const out = process.argv[2];
        const forms = [out, require("path").resolve(out), JSON.stringify(out), out.replaceAll("\\\\", "/")];
        require("fs").writeFileSync(out + "/a.txt", forms.join("\\n"));`,
    });
    const result = await crdgenOnWindows(cwd, ["flake", "--runs", "2", "--", "npm", "run", "generate", "{out}"]);
    expect(result).toMatchObject({ status: 0, stderr: "" });
  });

  /** The taskkill of wine 8 refuses /t. This stands in for Windows' own, and finds a tree by its parents as that does. */
  const TASKKILL = `const args = process.argv.slice(2);
    const table = require("child_process").execFileSync("wmic", ["process", "get", "ParentProcessId,ProcessId"]);
    const rows = [...table.toString("utf16le").matchAll(/(\\d+) +(\\d+)/g)];
    const tree = new Set([args[args.indexOf("/pid") + 1]]);
    if (args.includes("/t")) for (const pid of tree) for (const [, parent, child] of rows) if (parent === pid) tree.add(child);
    if (args.includes("/f")) for (const pid of [...tree].reverse()) process.kill(Number(pid));`;

  test("ends what a .cmd program has started when its time is up", async () => {
    const cwd = project({
      "tools/taskkill.cmd": "@node tools/taskkill.cjs %*\r\n",
      "tools/taskkill.cjs": TASKKILL,
      "hang.cmd": "@node hang.cjs\r\n",
      "hang.cjs": 'require("fs").writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000);',
      "probe.cjs": `process.env.PATH = require("path").resolve("tools") + ";" + process.env.PATH;
        console.error(require("child_process").spawnSync(process.execPath, process.argv.slice(2)).stderr.toString());
        process.kill(Number(require("fs").readFileSync("pid", "utf8")), 0);`,
    });
    const flake = [windowsPath(CLI), "flake", "--timeout", "10", "-o", ".", "--", "./hang.cmd"];
    expect((await nodeOnWindows(cwd, ["probe.cjs", ...flake])).stderr).toMatch(/timed out after 10 s.*kill ESRCH/s);
  });
});

describe("a credential plugin", () => {
  const apiVersion = "client.authentication.k8s.io/v1";

  async function applyWith(entry) {
    const { cluster, seen } = await tlsServer({ accepts: () => false });
    const cwd = project({
      "crd.json": JSON.stringify(crdOf("Kite")),
      kubeconfig: kubeconfigText(cluster, { exec: { apiVersion, interactiveMode: "Never", ...entry } }),
      "login.cmd": "@node login.cjs %*\r\n",
      "login.cjs": `const status = { token: process.argv[2] };
        console.log(JSON.stringify({ apiVersion: "${apiVersion}", kind: "ExecCredential", status }));`,
    });
    return { seen, ...(await crdgenOnWindows(cwd, ["apply", "crd.json", "--kubeconfig", "kubeconfig"])) };
  }

  test("may be a .cmd program", async () => {
    const { seen, stderr } = await applyWith({ command: "./login", args: ["two words"] });
    expect(seen[0]?.token, stderr).toBe("two words");
  });

  test("that is missing has its hint shown", async () => {
    const { seen, stderr } = await applyWith({ command: "no-such-login", installHint: "Install it." });
    expect([seen, stderr]).toEqual([[], expect.stringContaining("If no-such-login is missing: Install it.")]);
  });
});

describe("a file that another program has open", () => {
  const FILE = "out/example.com_widgets.yaml";

  /** Opens the file and runs `generate`. If told to, it closes the file once the new text waits beside it. */
  const HOLDER = `const fs = require("fs");
    const [cli, closes] = process.argv.slice(2);
    const file = fs.openSync("${FILE}", "r");
    const poll = setInterval(() => {
      if (!closes || fs.readdirSync("out").length < 2) return;
      clearInterval(poll);
      setTimeout(() => fs.closeSync(file), 300);
    }, 20).unref();
    const run = require("child_process").spawn(process.execPath, [cli, "generate", "-o", "out"], { stdio: "inherit" });
    run.on("exit", (status) => process.exit(status));`;

  test.for([
    ["is replaced once it is closed", ["closes"], 0, "after"],
    ["stays as it is, with an error, if it is never closed", [], 2, "before"],
  ])("%s", async ([, args, status, field]) => {
    const cwd = project({ ...widget("interface Spec { before: string }"), "holder.cjs": HOLDER });
    await crdgen(cwd, ["generate", "-o", "out"]);
    write(cwd, widget("interface Spec { after: string }"));
    expect(await nodeOnWindows(cwd, ["holder.cjs", windowsPath(CLI), ...args])).toMatchObject({ status });
    expect(readFileSync(join(cwd, FILE), "utf8")).toContain(`${field}:`);
    expect(readdirSync(join(cwd, "out"))).toHaveLength(1);
  });
});

test("--watch generates again when a source changes", async () => {
  const cwd = project({
    ...widget("interface Spec { before: string }"),
    "editor.cjs": `const fs = require("fs");
      const run = require("child_process").spawn(process.execPath, [process.argv[2], "generate", "--watch", "--verbose", "-o", "out"]);
      const source = "api/v1/widget.ts";
      let output = "";
      run.stdout.on("data", (text) => {
        output += text;
        if (text.includes("created")) fs.writeFileSync(source, fs.readFileSync(source, "utf8").replace("before", "after"));
        if (text.includes("updated")) run.kill();
      });
      run.on("close", () => console.log(output));`,
  });
  const { stdout } = await nodeOnWindows(cwd, ["editor.cjs", windowsPath(CLI)]);
  expect(stdout).toContain("updated out/example.com_widgets.yaml");
  expect(readFileSync(join(cwd, "out/example.com_widgets.yaml"), "utf8")).toContain("after:");
});
