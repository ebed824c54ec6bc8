// Which of a file's `export *` lines can give a name. Without this, each import from an index file searches them all.
import type { TS } from "../compiler.js";
import type { NameTable } from "./name-table.js";

type Module = TS.StringLiteralLike;

/** Returns undefined for a module whose syntax does not tell all that it exports. */
export type TableOfModule = (module: Module) => NameTable | undefined;

function namesThrough(module: Module, tableOf: TableOfModule): Set<string> | undefined {
  const names = new Set<string>();
  // A set visits what is added during the loop, and each file of a cycle only once.
  const tables = new Set([tableOf(module)]);
  for (const table of tables) {
    if (!table) return undefined;
    for (const name of table.exports.keys()) names.add(name);
    for (const star of table.stars) tables.add(tableOf(star));
  }
  return names;
}

export class StarIndex {
  private readonly byName = new Map<string, Module[]>();
  /** The modules whose exports are not known from syntax, and so may have any name. */
  private readonly unknown: Module[] = [];

  constructor(stars: readonly Module[], tableOf: TableOfModule) {
    for (const module of stars) {
      const names = namesThrough(module, tableOf);
      if (!names) this.unknown.push(module);
      for (const name of names ?? []) this.byName.set(name, [...(this.byName.get(name) ?? []), module]);
    }
  }

  offering(name: string): Module[] {
    return [...(this.byName.get(name) ?? []), ...this.unknown];
  }
}
