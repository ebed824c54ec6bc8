import type { Crd } from "../schema/crd.js";

export interface CrdFile {
  /** The file's name, without a folder. */
  readonly name: string;
  readonly text: string;
}

export function fileNameOf({ spec }: Crd): string {
  return `${spec.group}_${spec.names.plural}.yaml`;
}

const GUARD_ENDING = ".guard.yaml";

/** Where the guard of the CRD in this file would be. */
export function guardPathOf(crdFile: string): string {
  return crdFile.replace(/\.yaml$/, GUARD_ENDING);
}

export function guardFileNameOf(crd: Crd): string {
  return guardPathOf(fileNameOf(crd));
}

/** If this is the path of a guard's file, the path of its CRD's. */
export function guardedFileOf(path: string): string | undefined {
  return path.endsWith(GUARD_ENDING) ? `${path.slice(0, -GUARD_ENDING.length)}.yaml` : undefined;
}
