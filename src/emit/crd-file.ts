import type { Crd } from "../schema/crd.js";

export interface CrdFile {
  /** The file's name, without a folder. */
  readonly name: string;
  readonly text: string;
}

export function fileNameOf({ spec }: Crd): string {
  return `${spec.group}_${spec.names.plural}.yaml`;
}
