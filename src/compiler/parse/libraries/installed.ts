// Which library a package's file belongs to. The package may be installed under another name.
import type { Host } from "../../../core/host.js";

export type Installed = "zod 3" | "zod 4" | "TypeBox";

export function installedAt(host: Host, path: string): Installed | undefined {
  const [, folder = "", inside = ""] = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)(\/.*)$/.exec(path) ?? [];
  const manifest = host.readLeniently(`${folder}/package.json`) ?? "";
  const field = (name: string): string => new RegExp(String.raw`"${name}":\s*"([^"]*)"`).exec(manifest)?.[1] ?? "";
  if (["typebox", "@sinclair/typebox"].includes(field("name"))) return "TypeBox";
  if (field("name") !== "zod") return undefined;
  // Since 3.25 each major version has a folder in the package of the other.
  const major = /\/v([34])\b/.exec(inside)?.[1] ?? field("version").split(".")[0];
  return major === "3" ? "zod 3" : major === "4" ? "zod 4" : undefined;
}
