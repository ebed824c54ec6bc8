// What `git:REF:PATH` names.
import { type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import type { Location } from "../../core/location.js";
import { isWithin, resolve } from "../../core/portable-path.js";
import { STANDARD_INPUT } from "../manifests/read-manifests.js";
import { withPlugAndPlay } from "../plug-and-play.js";
import { findRepository, treeOf } from "./repository.js";
import { revisionHost } from "./revision-host.js";
import { RevisionTree } from "./tree.js";

export interface Revision {
  /** Has the revision's files at the paths that they would have on disk. */
  readonly host: Host;
  /** Relative to the working folder. */
  readonly path: string;
  /** Whether the revision has a file at or under the path. */
  readonly exists: boolean;
  /** Whether the path is, or holds, one of the new side's. Only such a path may be missing. */
  readonly isOwnPath: boolean;
  /** What the user must be told about what was not there to read. */
  readonly notes: readonly string[];
  /** Names a file of the revision as `git:REF:FILE`. */
  readonly label: <Place extends Partial<Location>>(place: Place) => Place;
  readonly labelDiagnostic: (found: Diagnostic) => Diagnostic;
}

const PREFIX = "git:";
const GIT_PATH = /^git:([^:\n]+):(.*)$/;

export function isGitPath(text: string): boolean {
  return text.startsWith(PREFIX);
}

function refuse(message: string, fix: string): never {
  throw new DiagnosticError("usage", { message, fix });
}

/** The path on disk that corresponds to a path in a revision. */
function pathOnDisk(cwd: string, side: string): string {
  return resolve(cwd, GIT_PATH.exec(side)?.[2] ?? side);
}

/**
 * `newPaths` are what the revision is compared with. Any other path that it lacks is an error: a misspelt one would
 * make all look new, and pass.
 */
export function openRevision(cwd: string, text: string, newPaths: readonly string[] = []): Revision {
  const [, revision, written] = GIT_PATH.exec(text) ?? [];
  if (revision === undefined || written === undefined) {
    refuse(`${text} does not name both a revision and a path.`, "Write git:REF:PATH, such as git:main:api.");
  }
  const { root, repository } = findRepository(cwd);
  const tree = new RevisionTree(cwd, root, repository, treeOf(repository, revision));
  const host = withPlugAndPlay(revisionHost(cwd, root, tree));
  const target = resolve(cwd, written);
  const path = shownPath(cwd, target);
  if (!host.isInRevision(target)) refuse(`${path} is outside the repository.`, "Give a path within it.");

  const exists = host.kindOf(target) === "file" || host.filesUnder(target).length > 0;
  const [absent] = tree.absentSubmodules;
  if (!exists && absent !== undefined) {
    throw new DiagnosticError("unreadable-input", {
      message: `Cannot read ${text}: the submodule ${absent} is not checked out.`,
      fix: "Run git submodule update --init.",
    });
  }
  const isOwnPath = newPaths.some((side) => side !== STANDARD_INPUT && isWithin(target, pathOnDisk(cwd, side)));
  if (!exists && !isOwnPath) {
    throw new DiagnosticError("unreadable-input", {
      message: `The revision "${revision}" has nothing at ${path}.`,
      fix: "Give the path as it is in that revision, relative to the working folder.",
    });
  }
  const notes = exists
    ? tree.absentSubmodules.map((folder) => `The submodule ${folder} is not checked out, so it was not read.`)
    : [`The revision "${revision}" has nothing at ${path}, so that side counts as empty.`];

  const label: Revision["label"] = (place) =>
    place.file !== undefined && host.isInRevision(resolve(cwd, place.file))
      ? { ...place, file: `${PREFIX}${revision}:${place.file}` }
      : place;
  const labelDiagnostic = (found: Diagnostic): Diagnostic => ({
    ...label({ file: path, ...found }),
    ...(found.related && { related: found.related.map(label) }),
  });
  return { host, path, exists, isOwnPath, notes, label, labelDiagnostic };
}
