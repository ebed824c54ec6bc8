import { lstatSync, readFileSync, statSync } from "node:fs";
import { EXTERNAL } from "../../core/conversion-setting.js";
import { attemptAsync, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host, HostOptions } from "../../core/host.js";
import { resolve } from "../../core/portable-path.js";
import { releaseOf, type ReleaseOptions, unknownRelease } from "../../core/release.js";
import {
  applySeverityPolicy,
  hasErrors,
  type SeverityOptions,
  unknownCodes,
  type Verdict,
  verdict,
} from "../../core/verdict.js";
import { BUILT_IN_OBJECTS } from "../../emit/typescript/models/built-ins.js";
import { withKnownKeywords } from "../../emit/typescript/normalize.js";
import { sourceFilesOf } from "../../emit/typescript/source-files.js";
import { reading } from "../../host/files.js";
import type { ExcludeOptions } from "../../host/manifests/select-files.js";
import { openHost } from "../../host/open-host.js";
import { applyPlan, planWrite } from "../../host/output/planned-writes.js";
import { DEFAULT_SOURCE_FOLDER, type SourceOptions } from "../../project/options.js";
import type { Schema } from "../../schema/crd.js";
import { compileSources, type GenerateSettings } from "./compile-sources.js";
import { checkOtherUsers } from "./other-users.js";
import { readInputs } from "./read-inputs.js";
import { checkRoundTrip } from "./round-trip.js";

export interface ImportOptions
  extends HostOptions, ExcludeOptions, SeverityOptions, ReleaseOptions, Pick<SourceOptions, "accept" | "conversion"> {
  /** Files and folders with CRDs; `-` is standard input. */
  readonly files: readonly string[];
  /** The types go into `<into>/<group>/<version>/`. Default: the first folder of the sources, or else `api`. */
  readonly into?: string;
  /** The sources, as `crdgen.yaml` names them. */
  readonly paths?: readonly string[];
  /** Replaces the files that are there and hold something else. */
  readonly force?: boolean;
}

export interface ImportedFile {
  /** Relative to the working folder. */
  readonly file: string;
  readonly action: "created" | "updated" | "unchanged";
}

export interface ImportResult extends Verdict {
  /** The names of the CRDs, sorted; none if there is an error. */
  readonly crds: readonly string[];
  /** Sorted; none if there is an error, since then nothing is written. */
  readonly files: readonly ImportedFile[];
}

type Imported = Pick<ImportResult, "crds" | "files">;

const NOTHING: Imported = { crds: [], files: [] };

const pathsOf = (files: readonly { path: string }[]): string[] => files.map(({ path }) => path);

/**
 * An object schema with one field for each object type that crdgen exports. It is compiled from the types
 * themselves, so it cannot differ from what `generate` writes for them.
 */
async function compileBuiltIns(): Promise<Schema> {
  const text = `import type * as crdgen from "crdgen";
    export interface Probe extends crdgen.Resource<"example.com/v1"> {
      spec: { ${BUILT_IN_OBJECTS.map((name) => `${name}: crdgen.${name}`).join("; ")} };
    }`;
  const { crds } = await compileSources([{ path: "probe.ts", text }]);
  const spec = crds[0]?.spec.versions[0]?.schema.openAPIV3Schema.properties?.spec;
  if (!spec) throw new Error("The built-in types do not generate.");
  return spec;
}

/** A folder or a dangling link reads as empty, so that it counts as something that `--force` must replace. */
function existingText(cwd: string, path: string): string | undefined {
  return reading(shownPath(cwd, path), () => {
    if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : "";
  });
}

/** The setting's webhook would count as a difference from the CRDs, so it is treated as `external`. */
function generateSettings({ allow, accept, conversion, kubernetes }: ImportOptions): GenerateSettings {
  const hasWebhook = conversion === EXTERNAL || conversion?.strategy === "Webhook";
  return { allow, accept, kubernetes, conversion: hasWebhook ? EXTERNAL : undefined };
}

function targetFolder(host: Host, { into, paths = [] }: ImportOptions): string {
  return into ?? paths.find((path) => host.kindOf(resolve(host.cwd, path)) !== "file") ?? DEFAULT_SOURCE_FOLDER;
}

async function importInto(options: ImportOptions, found: Diagnostic[]): Promise<Imported> {
  const hasFailed = (): boolean => hasErrors(applySeverityPolicy(found, options));
  const host = openHost(options);
  const inputs = await readInputs(host, options.files, found, releaseOf(options), options);
  if (hasFailed()) return NOTHING;

  const crds = inputs.map(({ crd }) => withKnownKeywords(crd));
  const drafts = await sourceFilesOf(crds, await compileBuiltIns());
  const sources = await checkRoundTrip(inputs, drafts, generateSettings(options), found);
  const into = targetFolder(host, options);
  const plan = sources.map(({ path: relative, text }) => {
    const path = resolve(host.cwd, into, relative);
    return planWrite(path, text, existingText(host.cwd, path));
  });
  const replaced = pathsOf(plan.filter(({ action }) => action === "updated"));
  found.push(...checkOtherUsers(host.cwd, replaced, pathsOf(plan)));
  for (const file of options.force ? [] : replaced.map((path) => shownPath(host.cwd, path))) {
    found.push(diagnostic("file-exists", { message: `${file} exists, and holds something else.`, at: { file } }));
  }
  if (hasFailed()) return NOTHING;

  return { crds: crds.map(({ metadata }) => metadata.name).sort(), files: applyPlan(host.cwd, plan) };
}

export async function importCrds(options: ImportOptions): Promise<ImportResult> {
  const found = [...unknownCodes(options), ...unknownRelease(options)];
  // A caller in JavaScript may leave it out.
  if (!Array.isArray(options.files) || options.files.length === 0)
    found.push(diagnostic("usage", { message: "There is nothing to import: files is empty." }));
  const imported = hasErrors(found) ? NOTHING : await attemptAsync(found, () => importInto(options, found));
  const diagnostics = applySeverityPolicy(found, options);
  const isAnswer = ({ severity, code }: Diagnostic): boolean => severity !== "error" || code === "import-loss";
  return { ...verdict(diagnostics, diagnostics.every(isAnswer) ? "failed" : "aborted"), ...(imported ?? NOTHING) };
}
