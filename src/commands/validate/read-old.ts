// Reads what `old` names: a dump of a cluster, or the manifests of a git revision.
import { identityOf } from "../../apiserver/admission/identity.js";
import { attempt, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { remembered } from "../../core/memoize.js";
import { resolve } from "../../core/portable-path.js";
import { hasErrors } from "../../core/verdict.js";
import { isGitPath, openRevision } from "../../host/git/revision.js";
import { type Manifest, parseManifests } from "../../host/manifests/parse-manifests.js";
import { readManifests, STANDARD_INPUT } from "../../host/manifests/read-manifests.js";
import { selectReferenceFiles } from "../../host/manifests/select-files.js";
import { fileOf, type History, identityKey, OldObjects } from "./old-objects.js";

interface NewSide {
  readonly files: readonly string[];
  readonly exclude?: readonly string[];
}

const keyOf = ({ value }: Manifest): string => identityKey(identityOf(value));

function readAt(host: Host, path: string, exclude: readonly string[], found: Diagnostic[]): Promise<Manifest[]> {
  return readManifests(host, selectReferenceFiles(host, [path], { exclude }, found).files, found);
}

/** A resource outside `folder` is never a copy: the user has asked for it to be compared with what was in there. */
function copyTest(host: Host, folder: string): History["staysElsewhere"] {
  const keysByFile = new Map<string, ReadonlySet<string>>();
  const keysIn = (file: string): ReadonlySet<string> => {
    const read = (): Manifest[] => parseManifests(file, host.readText(resolve(host.cwd, file)), []);
    return remembered(keysByFile, file, () => new Set(attempt([], read)?.map(keyOf)));
  };
  const isInFolder = (file: string): boolean =>
    file !== STANDARD_INPUT && (folder === "." || file.startsWith(`${folder}/`));
  return (old, file) => fileOf(old) !== file && isInFolder(file) && keysIn(fileOf(old)).has(keyOf(old));
}

/** A file that cannot be read in the revision is only a warning, unless a rule needs an object that it may have. */
async function readRevision(
  host: Host,
  old: string,
  { files, exclude = [] }: NewSide,
  diagnostics: Diagnostic[],
): Promise<OldObjects> {
  const { host: past, path, exists, isOwnPath, notes, label } = openRevision(host.cwd, old, files);
  const found: Diagnostic[] = [];
  const manifests = exists ? await readAt(past, resolve(host.cwd, path), exclude, found) : [];
  if (manifests.length === 0 && !isOwnPath && !hasErrors(found)) {
    const fix = "Give the path at which that revision has the resources.";
    throw new DiagnosticError("unusable-old", { message: `There is no object in ${old}.`, fix });
  }
  for (const message of notes) {
    const fix = exists ? "Run git submodule update --init." : "If the files were moved, give their old path.";
    diagnostics.push(diagnostic("old-not-found", { message, fix, severity: exists ? "warning" : "info" }));
  }
  const errors = found.filter(({ severity }) => severity === "error");
  for (const fault of errors) {
    const { message, file, line, column } = fault;
    const fix = "Its objects are validated as new. If it never holds any, skip it with --exclude.";
    // A fault without a file is git's own, and stays an error.
    diagnostics.push(
      file === undefined ? fault : diagnostic("old-not-found", { message, at: label({ file, line, column }), fix }),
    );
  }
  return new OldObjects(manifests, {
    label,
    unreadable: errors.flatMap(({ file }) => file ?? []),
    staysElsewhere: copyTest(host, path),
  });
}

/** Returns undefined if a dump cannot be read, or each resource would get a warning that its old object is missing. */
export async function readOld(
  host: Host,
  old: string,
  { files, exclude = [] }: NewSide,
  diagnostics: Diagnostic[],
): Promise<OldObjects | undefined> {
  if (isGitPath(old)) return readRevision(host, old, { files, exclude }, diagnostics);
  const before = diagnostics.length;
  const manifests = await readAt(host, old, exclude, diagnostics);
  return manifests.length === 0 && hasErrors(diagnostics.slice(before)) ? undefined : new OldObjects(manifests);
}
