import { requireNow } from "../core/installation.js";

export function packageVersion(): string {
  return (requireNow("crdgen/package.json") as { version: string }).version;
}
