import type { FlakeOptions, FlakeResult } from "./flake.js";

export type { FlakeSignal } from "../../host/processes/run-command.js";
export type { FlakeOptions, FlakeResult } from "./flake.js";
export type { FlakeVariation } from "./variations.js";

/** Runs any generator several times, and tells what varies in its output. */
export async function flake(options: FlakeOptions): Promise<FlakeResult> {
  return (await import("./flake.js")).flake(options);
}
