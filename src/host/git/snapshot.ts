// A revision's files in a temporary folder, so that they are read, and their imports resolved, as any others are.
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse, relative, resolve } from "node:path";
import { DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { LIMITS } from "../../core/limits.js";
import { withAncestors } from "../ancestors.js";
import { systemReason } from "../files.js";
import { temporaryFolder } from "../temporary-folder.js";
import { listTree, readBlobs, repositoryRoot, type TreeEntry } from "./repository.js";

/** Maps an absolute path to that of its copy in the snapshot. */
export type Mirror = (path: string) => string;

const SOURCE = /\.[cm]?tsx?$/;
const READABLE = /\.(?:[cm]?tsx?|json|ya?ml)$/;

const isWithin = (path: string, folder: string): boolean => folder === "." || `${path}/`.startsWith(`${folder}/`);

/** CRD files need only the entries under `target`. Sources and links need all, since they may lead anywhere. */
function entriesNeeded(entries: readonly TreeEntry[], target: string): TreeEntry[] {
  const near = entries.filter(({ path }) => isWithin(path, target) || isWithin(target, path));
  const leadsOut = near.some(({ kind, path }) => kind === "link" || SOURCE.test(path));
  const isNeeded = ({ kind, path, bytes }: TreeEntry): boolean =>
    kind === "link" ||
    path === target ||
    (READABLE.test(path) && (isWithin(path, target) || bytes <= LIMITS.fileBytes));
  return (leadsOut ? entries : near).filter(isNeeded).filter(({ path }) => !path.split(/[/\\]/).includes(".."));
}

function packagesIn(folder: string): string[] {
  return readdirSync(folder)
    .flatMap((name) => (name.startsWith("@") ? packagesIn(join(folder, name)) : [join(folder, name)]))
    .filter((path) => existsSync(path));
}

/** Links each package as it is installed now. A package that is a link into the repository comes from the revision. */
function linkPackages(folder: string, mirror: Mirror): void {
  const modules = join(folder, "node_modules");
  if (!existsSync(modules) || existsSync(mirror(modules))) return;
  for (const path of packagesIn(modules)) {
    const link = mirror(path);
    const installed = realpathSync(path);
    const isWorkspacePackage = existsSync(mirror(installed)) && !installed.split(/[/\\]/).includes("node_modules");
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(isWorkspacePackage ? mirror(installed) : installed, link, "junction");
  }
}

function extract(root: string, entries: readonly TreeEntry[], mirror: Mirror): void {
  const copyOf = ({ path }: TreeEntry): string => mirror(join(root, path));
  const folders = withAncestors(entries.map(({ path }) => dirname(join(root, path))));
  // Every folder is made before any link, so that nothing is written through a link.
  for (const folder of folders) mkdirSync(mirror(folder), { recursive: true });
  for (const [entry, content] of readBlobs(root, entries)) {
    if (entry.kind === "link") symlinkSync(content, copyOf(entry));
    else writeFileSync(copyOf(entry), content, { flag: "wx" });
  }
  if (!entries.some(({ path }) => SOURCE.test(path))) return;
  for (const folder of folders) linkPackages(folder, mirror);
}

function reportingWriteErrors<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof DiagnosticError) throw error;
    const message = `Cannot copy the revision to ${tmpdir()}: ${systemReason(error)}.`;
    throw new DiagnosticError("write-failed", { message, fix: "Set TMPDIR to a folder that can be written." });
  }
}

/** Runs `read` on a copy of what `path` needs from the revision, and then removes the copy. */
export async function withSnapshot<Result>(
  cwd: string,
  { revision, path }: { readonly revision: string; readonly path: string },
  read: (mirror: Mirror) => Promise<Result>,
): Promise<Result> {
  const root = repositoryRoot(cwd);
  const target = shownPath(root, resolve(cwd, path));
  if (isWithin(target, "..")) {
    throw new DiagnosticError("usage", {
      message: `${path} is outside the repository.`,
      fix: "Give a path within it.",
    });
  }
  const entries = entriesNeeded(listTree(root, revision), target);
  const folder = temporaryFolder("diff");
  const mirror: Mirror = (original) => join(folder, relative(parse(original).root, original));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove);
  try {
    reportingWriteErrors(() => extract(root, entries, mirror));
    if (existsSync(mirror(resolve(cwd, path)))) return await read(mirror);
    throw new DiagnosticError("unreadable-input", {
      message: `The revision "${revision}" has no CRD files or sources at ${path}.`,
      fix: "Give the path as it was in that revision, relative to the working folder.",
    });
  } finally {
    process.off("exit", remove);
    remove();
  }
}
