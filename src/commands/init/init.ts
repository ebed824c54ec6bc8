import { lstatSync } from "node:fs";
import { attempt, type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { isGroupName, isKindName } from "../../core/names.js";
import { join } from "../../core/portable-path.js";
import { type Verdict, verdict } from "../../core/verdict.js";
import { CONFIG_FILE } from "../../host/config/config.js";
import { reading, readText, workingFolder } from "../../host/files.js";
import { applyPlan } from "../../host/output/planned-writes.js";
import {
  MAKE_TARGETS,
  STARTER_VERSION,
  starterConfig,
  starterResource,
  starterSchemas,
  starterTypes,
} from "./starter.js";

export interface InitOptions {
  /** Default: the process's working folder. */
  readonly cwd?: string;
  /** Default: `example.com`. */
  readonly group?: string;
  /** Default: `App`. */
  readonly kind?: string;
  /** Writes the spec as a zod schema. */
  readonly zod?: boolean;
}

export interface InitResult extends Verdict {
  /** A file that was there already is `kept`. */
  readonly files: readonly { readonly file: string; readonly action: "created" | "kept" }[];
}

function writeStarter({ cwd: folder, group = "example.com", kind = "App", zod }: InitOptions): InitResult["files"] {
  if (!isGroupName(group)) {
    throw new DiagnosticError("bad-name", {
      message: `"${group}" cannot be a group.`,
      fix: "Use a lower-case domain name with a dot, such as example.com.",
    });
  }
  if (!/^[A-Z][a-zA-Z\d]*$/.test(kind) || !isKindName(`${kind}List`)) {
    throw new DiagnosticError("bad-name", {
      message: `"${kind}" cannot be a kind.`,
      fix: "Use a capital and then letters and digits, such as Database.",
    });
  }
  const cwd = workingFolder(folder);
  const exists = (file: string): boolean =>
    reading(file, () => lstatSync(join(cwd, file), { throwIfNoEntry: false })) !== undefined;
  // A Makefile of the user's own is not touched: it can include this one.
  const isUsersOwn = (file: string): boolean => exists(file) && !readText(cwd, file).includes(MAKE_TARGETS);
  const name = kind.toLowerCase();
  const starter = Object.entries({
    [`api/${STARTER_VERSION}/${name}.ts`]: (zod ? starterSchemas : starterTypes)(group, kind),
    [`config/samples/${name}.yaml`]: starterResource(group, kind),
    [CONFIG_FILE]: starterConfig(exists("src")),
    [["GNUmakefile", "makefile", "Makefile"].some(isUsersOwn) ? "crdgen.mk" : "Makefile"]: MAKE_TARGETS,
  });
  return applyPlan(
    cwd,
    starter.map(([file, text]) => ({ path: join(cwd, file), text, action: exists(file) ? "kept" : "created" })),
  );
}

export function init(options: InitOptions): InitResult {
  const diagnostics: Diagnostic[] = [];
  const files = attempt(diagnostics, () => writeStarter(options)) ?? [];
  return { ...verdict(diagnostics, "aborted"), files };
}
