// Finds what to install, in the files that any command would read.
import type { Diagnostic } from "../../core/diagnostic.js";
import { guardPathOf } from "../../emit/crd-file.js";
import { readManifests } from "../../host/manifests/read-manifests.js";
import { selectFiles } from "../../host/manifests/select-files.js";
import { openHost } from "../../host/open-host.js";
import type { Crd } from "../../schema/crd.js";
import { CRD_KIND, INSTALLED_KINDS, type ServerObject } from "./objects.js";
import type { ManifestSource } from "./types.js";

async function objectsAt(cwd: string | undefined, path: string): Promise<ServerObject[]> {
  const host = openHost({ cwd });
  const found: Diagnostic[] = [];
  const { files } = selectFiles(host, [path], {}, found);
  // A CRD's file that is named alone brings its guard.
  const guards = files.map(guardPathOf).filter((file) => host.kindOf(file) === "file");
  const manifests = await readManifests(host, [...new Set([...files, ...guards])], found);
  const error = found.find(({ severity }) => severity === "error");
  if (error)
    throw new Error(error.line === undefined ? error.message : `${error.file}:${error.line}: ${error.message}`);
  const objects = manifests
    .map(({ value }) => value as ServerObject)
    .filter(({ kind }) => INSTALLED_KINDS.includes(kind));
  if (objects.length === 0) throw new Error(`There is no CRD, role or webhook configuration in ${path}.`);
  return objects;
}

/** The module holds no guard, so a CRD from there gets the one that `generate` writes by default. */
async function withGuard(crd: Crd): Promise<ServerObject[]> {
  const isGuarded = crd.spec.versions.length > 1 && crd.spec.conversion?.strategy === "Webhook";
  const guard = isGuarded ? (await import("../../emit/guard/guard.js")).guardObjects(crd) : [];
  return [crd, ...guard] as ServerObject[];
}

/** In the order in which they are to be installed. */
export async function readObjects(
  sources: readonly ManifestSource[],
  cwd: string | undefined,
): Promise<ServerObject[]> {
  const objects: ServerObject[] = [];
  for (const source of sources) {
    const crd = typeof source === "object" && "crd" in source ? source.crd : source;
    if (typeof crd !== "string" && (crd.kind as string) !== CRD_KIND)
      throw new TypeError("crds takes paths, CRDs and constants of the generated module.");
    objects.push(...(await (typeof crd === "string" ? objectsAt(cwd, crd) : withGuard(crd))));
  }
  return INSTALLED_KINDS.flatMap((kind) => objects.filter((object) => object.kind === kind));
}
