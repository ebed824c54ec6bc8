// A referenced project is read from its sources, since what was built from them may be stale, missing or stripped of
// comments.
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Host } from "../../../core/host.js";
import { type BuildFolders, isWithin } from "./tsconfig.js";

export class ProjectReferences {
  private readonly projects: readonly BuildFolders[];

  constructor(
    private readonly host: Host,
    projects: readonly BuildFolders[],
  ) {
    this.projects = projects.map(({ source, output }) => ({ source: this.real(source), output: this.real(output) }));
  }

  /** The places where the source of a declaration file may be, whether or not that file has been built. */
  sourcesOf(path: string): string[] {
    if (this.projects.length === 0 || !/\.d\.[cm]?ts$/.test(path)) return [];
    const real = this.real(path);
    return this.projects
      .filter(({ output }) => isWithin(output, real))
      .map(({ source, output }) => join(source, relative(output, real)).replace(/\.d(\.[cm]?ts)$/, "$1"))
      .flatMap((source) => [source, `${source}x`]);
  }

  /** Whether a build would make this folder, or could put files in it. */
  isBuildFolder(path: string): boolean {
    if (this.projects.length === 0) return false;
    const real = this.real(path);
    return this.projects.some(({ output }) => isWithin(output, real) || isWithin(real, output));
  }

  /** Resolves the links in the part of a path that exists. */
  private real(written: string): string {
    const path = resolve(written);
    if (this.host.kindOf(path)) return this.host.realPath(path);
    return dirname(path) === path ? path : join(this.real(dirname(path)), basename(path));
  }
}
