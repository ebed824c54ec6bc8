// Gives the tests a Windows of their own, and ends all that runs in it.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup(project) {
  const node = process.env.CRDGEN_WINDOWS_NODE;
  if (!node) throw new Error("Install wine, and set CRDGEN_WINDOWS_NODE to a node.exe.");
  const WINEPREFIX = mkdtempSync(join(tmpdir(), "crdgen-wine-"));
  const env = { WINEPREFIX, WINEDEBUG: "-all", WINEARCH: "win64", WINEDLLOVERRIDES: "mscoree=;mshtml=" };
  const options = { env: { ...process.env, ...env }, stdio: "ignore" };
  execFileSync("wineboot", ["--init"], options);
  execFileSync("winecfg", ["-v", "win10"], options);
  // A test that starts within the session that set wine up can hang.
  execFileSync("wineserver", ["--wait"], options);
  project.provide("wine", { node, env });
  return () => {
    spawnSync("wineserver", ["--kill"], options);
    spawnSync("wineserver", ["--wait"], options);
    rmSync(WINEPREFIX, { recursive: true });
  };
}
