// What `git:REF:PATH` names.
import { resolve } from "node:path";
import { type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import type { Location } from "../../core/location.js";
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
  /** What the user must be told about what was not there to read. */
  readonly notes: readonly string[];
  /** Names a file of the revision as `git:REF:FILE`. */
  readonly label: <Place extends Partial<Location>>(place: Place) => Place;
  readonly labelDiagnostic: (found: Diagnostic) => Diagnostic;
}

const PREFIX = "git:";

export function isGitPath(text: string): boolean {
  return text.startsWith(PREFIX);
}

function refuse(message: string, fix: string): never {
  throw new DiagnosticError("usage", { message, fix });
}

export function openRevision(cwd: string, text: string): Revision {
  const [, revision, written] = /^git:([^:\n]+):(.*)$/.exec(text) ?? [];
  if (revision === undefined || written === undefined) {
    refuse(`${text} does not name both a revision and a path.`, "Write git:REF:PATH, such as git:main:api.");
  }
  const { root, repository } = findRepository(cwd);
  const tree = new RevisionTree(cwd, root, repository, treeOf(repository, revision));
  const host = revisionHost(cwd, root, tree);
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
  return { host, path, exists, notes, label, labelDiagnostic };
}
