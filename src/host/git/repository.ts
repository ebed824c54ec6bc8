// Reads git's objects. None of these commands looks at the index or the work tree, or runs a hook or a filter.
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { DiagnosticError } from "../../core/diagnostic.js";
import { realPathOf, systemReason } from "../files.js";

export interface Repository {
  /** Where git runs. */
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
}

export interface TreeEntry {
  readonly kind: "file" | "link" | "folder" | "submodule";
  readonly id: string;
  /** From the root of the repository, with forward slashes. */
  readonly path: string;
}

const KIND_BY_MODE: Readonly<Record<string, TreeEntry["kind"]>> = {
  "040000": "folder",
  "120000": "link",
  "160000": "submodule",
};

function run({ folder, env }: Repository, args: readonly string[], input?: string): SpawnSyncReturns<Buffer> {
  const result = spawnSync("git", args, { cwd: folder, env, input, maxBuffer: Infinity });
  // EPIPE means that git ended before it read its input, and then its own message says why.
  if (!result.error || (result.error as NodeJS.ErrnoException).code === "EPIPE") return result;
  const message = `Cannot run git: ${systemReason(result.error)}.`;
  throw new DiagnosticError("unreadable-input", { message, fix: "Install git, or name files on disk." });
}

function git(repository: Repository, args: readonly string[], fix: string, input?: string): Buffer {
  const { status, stdout, stderr } = run(repository, args, input);
  if (status === 0) return stdout;
  const [reason] = stderr.toString().trim().split("\n");
  throw new DiagnosticError("unreadable-input", { message: `git ${args[0]} failed: ${reason}`, fix });
}

/** An environment without git's location variables, so that git finds the repository from its working folder. */
function unplacedEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined };
}

/**
 * A hook in a linked worktree gets GIT_DIR alone, and git then takes any working folder for the root. So that
 * variable counts only together with GIT_WORK_TREE, or where the folder is in no repository.
 */
export function findRepository(cwd: string): { readonly root: string; readonly repository: Repository } {
  const args = ["rev-parse", "--show-toplevel"];
  const stated = { folder: cwd, env: process.env };
  const found = { folder: cwd, env: unplacedEnvironment() };
  const [first, second] = process.env.GIT_WORK_TREE === undefined ? [found, stated] : [stated, found];
  const repository = process.env.GIT_DIR === undefined || run(first, args).status === 0 ? first : second;
  const root = git(repository, args, "Run crdgen in a git repository that has this revision.").toString();
  return { root: realPathOf(root.replace(/\n$/, "")), repository };
}

/** A submodule's repository, by the `.git` in its folder. */
export function submoduleAt(folder: string): Repository {
  return { folder, env: { ...unplacedEnvironment(), GIT_DIR: ".git" } };
}

/** The revision goes to git on standard input, where it cannot be taken for an option. */
export function findObject(repository: Repository, revision: string, type: "commit" | "tree"): string | undefined {
  const answer = run(repository, ["cat-file", "--batch-check"], `${revision}^{${type}}\n`).stdout.toString();
  return /^([\da-f]+) (?:commit|tree) \d+\n$/.exec(answer)?.[1];
}

function objectOf(repository: Repository, revision: string, type: "commit" | "tree"): string {
  const id = findObject(repository, revision, type);
  if (id !== undefined) return id;
  throw new DiagnosticError("unreadable-input", {
    message: `The repository has no revision "${revision}".`,
    fix: "Correct the name, or fetch it: a shallow clone, as in CI, lacks the other branches.",
  });
}

/** As for `git diff`, `A...B` is the merge base of the two, and an end that is left out is HEAD. */
export function treeOf(repository: Repository, revision: string): string {
  const ends = revision.split("...").map((end) => end || "HEAD");
  if (ends.length !== 2) return objectOf(repository, revision, "tree");
  const { status, stdout } = run(repository, ["merge-base", ...ends.map((end) => objectOf(repository, end, "commit"))]);
  if (status === 0) return objectOf(repository, stdout.toString().trim(), "tree");
  throw new DiagnosticError("unreadable-input", {
    message: `The revisions "${ends.join('" and "')}" have no common ancestor in this repository.`,
    fix: "In a shallow clone, fetch the history: git fetch --unshallow, or fetch-depth: 0 in GitHub Actions.",
  });
}

const FETCH_FIX = "Fetch the revision in full. A partial clone needs its remote for the files that it lacks.";

/** Sizes are not asked for, since a partial clone would fetch every file to tell them. */
export function listTree(repository: Repository, tree: string): TreeEntry[] {
  const listing = git(repository, ["ls-tree", "--full-tree", "-r", "-t", "-z", tree], FETCH_FIX).toString();
  return [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)].map(([, mode = "", id = "", path = ""]) => ({
    kind: KIND_BY_MODE[mode] ?? "file",
    id,
    path,
  }));
}

/** The content of each blob, by its id. */
export function readBlobs(repository: Repository, ids: readonly string[]): Map<string, Buffer> {
  const input = ids.map((id) => `${id}\n`).join("");
  // In a partial clone, cat-file fetches what is missing one by one, and pack-objects in one request.
  if (ids.length > 1) run(repository, ["pack-objects", "--stdout", "--quiet", "--window=0", "--compression=0"], input);
  const output = git(repository, ["cat-file", "--batch"], FETCH_FIX, input);
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", offset) + 1;
    const [, type, bytes] = output.toString("utf8", offset, start).split(" ");
    if (type !== "blob") {
      throw new DiagnosticError("unreadable-input", {
        message: `The repository lacks the blob ${id}.`,
        fix: FETCH_FIX,
      });
    }
    blobs.set(id, output.subarray(start, start + Number(bytes)));
    offset = start + Number(bytes) + 1;
  }
  return blobs;
}
