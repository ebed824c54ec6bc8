import { existsSync } from "node:fs";
import { resolve } from "../../core/portable-path.js";

/** The path of a program in `KUBEBUILDER_ASSETS`, or else on `PATH`. */
export function findProgram(name: string): string {
  const [file, delimiter] = process.platform === "win32" ? [`${name}.exe`, ";"] : [name, ":"];
  const { KUBEBUILDER_ASSETS = "", PATH = "" } = process.env;
  const paths = [KUBEBUILDER_ASSETS, ...PATH.split(delimiter)].filter(Boolean).map((folder) => resolve(folder, file));
  const found = paths.find((path) => existsSync(path));
  if (found !== undefined) return found;
  throw new Error(
    `${name} is neither in KUBEBUILDER_ASSETS nor on PATH. Install it with setup-envtest, or from conda-forge, and set KUBEBUILDER_ASSETS to its folder.`,
  );
}
