import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "../../core/diagnostic.js";
import { openHost } from "../../host/open-host.js";
import { temporaryFolder } from "../../host/temporary-folder.js";
import { changeFiles } from "../../host/write-files.js";
import type { Crd } from "../../schema/crd.js";
import { compile } from "../generate/compile.js";

export interface SourceFile {
  /** Relative to the output folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

export interface Compiled {
  readonly crds: readonly Crd[];
  readonly errors: readonly Diagnostic[];
}

/** What `generate` makes of sources that are not on disk yet. They spend that time in a temporary folder. */
export async function compileSources(files: readonly SourceFile[], allow: readonly string[]): Promise<Compiled> {
  const cwd = temporaryFolder("import");
  try {
    changeFiles(
      cwd,
      files.map(({ path, text }) => ({ path: join(cwd, path), text })),
    );
    const compiled = await compile(openHost({ cwd }), { paths: ["."], allow, print: () => "" });
    return {
      crds: compiled.files.map(({ crd }) => crd),
      errors: compiled.diagnostics.filter(({ severity }) => severity === "error"),
    };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
