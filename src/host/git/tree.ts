// The entries of a revision by absolute path. A submodule is listed, and a file is read, only when it is needed.
import { existsSync, readdirSync, statSync } from "node:fs";
import { DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { groupBy } from "../../core/order.js";
import { basename, dirname, join } from "../../core/portable-path.js";
import { findObject, listTree, readBlobs, type Repository, submoduleAt, type TreeEntry } from "./repository.js";

interface Entry extends Omit<TreeEntry, "path"> {
  readonly repository: Repository;
}

export class RevisionTree {
  private readonly entries = new Map<string, Entry>();
  private readonly names = new Map<string, string[]>();
  private readonly contents = new Map<string, Buffer>();

  /** The submodules that were reached but are not checked out. Each counts as an empty folder, as it is on disk. */
  readonly absentSubmodules: string[] = [];

  constructor(
    private readonly cwd: string,
    root: string,
    repository: Repository,
    tree: string,
  ) {
    this.mount(root, repository, tree);
  }

  /** The path must have no link before its last name. */
  kindOf(path: string): "file" | "link" | "folder" | undefined {
    this.namesIn(dirname(path));
    const kind = this.entries.get(path)?.kind;
    return kind === "submodule" ? "folder" : kind;
  }

  namesIn(folder: string): readonly string[] {
    const entry = this.entries.get(folder);
    if (entry?.kind === "submodule") this.enterSubmodule(folder, entry);
    return this.names.get(folder) ?? [];
  }

  /** Reads `likelyNext` in the same run of git, if it has to run. */
  read(path: string, likelyNext: () => readonly string[] = () => []): Buffer {
    const { id } = this.entries.get(path) as Entry;
    if (!this.contents.has(id)) {
      const wanted = [path, ...likelyNext()].flatMap((each) => this.entries.get(each) ?? []);
      for (const group of groupBy(wanted, ({ repository }) => repository.folder).values()) {
        const ids = [...new Set(group.map((each) => each.id))];
        for (const [each, bytes] of readBlobs(group[0].repository, ids)) this.contents.set(each, bytes);
      }
    }
    return this.contents.get(id) as Buffer;
  }

  private mount(root: string, repository: Repository, tree: string): void {
    this.entries.set(root, { kind: "folder", id: tree, repository });
    for (const { kind, id, path } of listTree(repository, tree)) {
      const absolute = join(root, path);
      this.entries.set(absolute, { kind, id, repository });
      const siblings = this.names.get(dirname(absolute)) ?? [];
      siblings.push(basename(absolute));
      this.names.set(dirname(absolute), siblings);
    }
  }

  /** Skipping a submodule that has files on disk would make all of its kinds look new. */
  private enterSubmodule(folder: string, entry: Entry): void {
    const repository = submoduleAt(folder);
    const tree = existsSync(join(folder, ".git")) ? findObject(repository, entry.id, "tree") : undefined;
    if (tree !== undefined) return this.mount(folder, repository, tree);
    const file = shownPath(this.cwd, folder);
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory() || readdirSync(folder).length > 0) {
      throw new DiagnosticError("unreadable-input", {
        message: `The revision has the submodule ${file} at the commit ${entry.id}, which is not here.`,
        at: { file },
        fix: "Check the submodule out and fetch that commit in it, or name a path that does not hold it.",
      });
    }
    this.entries.set(folder, { ...entry, kind: "folder" });
    this.absentSubmodules.push(file);
  }
}
