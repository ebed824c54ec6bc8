// Reads git's objects. None of these commands looks at the index or the work tree, or runs a hook or a filter.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { DiagnosticError } from "../../core/diagnostic.js";
import { systemReason } from "../files.js";

export interface TreeEntry {
  readonly kind: "file" | "link";
  readonly id: string;
  readonly bytes: number;
  /** From the root of the repository, with forward slashes. */
  readonly path: string;
}

const LINK_MODE = "120000";

function git(cwd: string, args: readonly string[], input?: string): Buffer {
  const { error, status, stdout, stderr } = spawnSync("git", args, { cwd, input, maxBuffer: Infinity });
  if (error) {
    const message = `Cannot run git: ${systemReason(error)}.`;
    throw new DiagnosticError("unreadable-input", { message, fix: "Install git, or name files on disk." });
  }
  if (status === 0) return stdout;
  const [reason] = stderr.toString().trim().split("\n");
  const fix = "Run crdgen in a git repository that has this revision.";
  throw new DiagnosticError("unreadable-input", { message: `git ${args[0]} failed: ${reason}`, fix });
}

export function repositoryRoot(cwd: string): string {
  return realpathSync(git(cwd, ["rev-parse", "--show-toplevel"]).toString().replace(/\n$/, ""));
}

/** The revision goes to git on standard input, where it cannot be taken for an option. */
function treeOf(root: string, revision: string): string {
  const answer = git(root, ["cat-file", "--batch-check"], `${revision}^{tree}\n`).toString();
  const id = /^([\da-f]+) tree \d+\n$/.exec(answer)?.[1];
  if (id !== undefined) return id;
  throw new DiagnosticError("unreadable-input", {
    message: `The repository has no revision "${revision}".`,
    fix: "Correct the name, or fetch it: a shallow clone, as in CI, lacks the other branches.",
  });
}

/** Lists the files and links of a revision. Submodules are left out, since their files are in another repository. */
export function listTree(root: string, revision: string): TreeEntry[] {
  const listing = git(root, ["ls-tree", "-r", "-l", "-z", treeOf(root, revision)]).toString();
  const blobs = listing.matchAll(/(?<=^|\0)(\d+) blob (\w+) +(\S+)\t([^\0]+)/g);
  return [...blobs].map(([, mode, id = "", size, path = ""]) => ({
    kind: mode === LINK_MODE ? "link" : "file",
    id,
    bytes: Number(size),
    path,
  }));
}

/** The content of each entry, from one run of git. */
export function readBlobs(root: string, entries: readonly TreeEntry[]): Map<TreeEntry, Buffer> {
  const output = git(root, ["cat-file", "--batch"], entries.map(({ id }) => `${id}\n`).join(""));
  const blobs = new Map<TreeEntry, Buffer>();
  let offset = 0;
  for (const entry of entries) {
    const start = output.indexOf("\n", offset) + 1;
    if (output.toString("utf8", offset, start) !== `${entry.id} blob ${entry.bytes}\n`) {
      const message = `The repository lacks the content of ${entry.path}.`;
      throw new DiagnosticError("unreadable-input", { message, fix: "Fetch the revision in full." });
    }
    blobs.set(entry, output.subarray(start, start + entry.bytes));
    offset = start + entry.bytes + 1;
  }
  return blobs;
}
