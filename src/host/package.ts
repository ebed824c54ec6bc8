import { createRequire } from "node:module";
import { dirname } from "node:path";

/** Loads a dependency at the moment that it is needed. */
export const requireNow = createRequire(import.meta.url);

/** Where the running tool is installed. */
export const PACKAGE_FOLDER = dirname(requireNow.resolve("crdgen/package.json"));

export function packageVersion(): string {
  return (requireNow("crdgen/package.json") as { version: string }).version;
}
