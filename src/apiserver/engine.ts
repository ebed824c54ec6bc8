// Upstream: none
//
// CEL is large, so it is loaded up front and only for schemas that have rules. All the rest can then be synchronous.
import { DEFAULT_RELEASE, type Release } from "../core/release.js";
import type { Schema } from "../schema/crd.js";
import type { checkRules } from "./cel/check-rules.js";
import type { runRules } from "./cel/run-rules.js";
import { hasRules } from "./has-rules.js";

/** Checks and runs CEL rules as one release of Kubernetes does. An engine serves only the schemas that it was loaded for. */
export interface Engine {
  readonly release: Release;
  readonly checkRules: typeof checkRules;
  readonly runRules: typeof runRules;
}

function notLoaded(): never {
  throw new Error("The engine was not loaded for this schema.");
}

export async function loadEngine(schemas: readonly Schema[], release = DEFAULT_RELEASE): Promise<Engine> {
  if (!schemas.some(hasRules)) return { release, checkRules: notLoaded, runRules: notLoaded };
  const { checkRules } = await import("./cel/check-rules.js");
  const { runRules } = await import("./cel/run-rules.js");
  return { release, checkRules, runRules };
}
