// Returns a job other paths that mean the same files.
import { randomUUID } from "node:crypto";
import { rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { isWithin, join, relative, resolve, withAncestors } from "../../core/portable-path.js";
import { mapPaths } from "../../host/config/setting-paths.js";
import { followLinks, orNothing } from "../../host/disk-host.js";
import { DEFAULT_OUT, DEFAULT_PATHS } from "../../project/options.js";
import type { Job } from "./generator.js";

export interface LinkedJob {
  readonly job: Job;
  /** The caller removes it with `removeLink`. */
  readonly link?: string;
}

/** `change` gets each path as an absolute one. */
function withPaths(job: Job, change: (path: string) => string): Job {
  const { cwd, paths = DEFAULT_PATHS, out = DEFAULT_OUT, overlay } = job.options;
  const changed = (path: string): string => change(resolve(cwd, path));
  const options = {
    ...mapPaths({ ...job.options, paths, out }, changed),
    overlay: overlay && Object.fromEntries(Object.entries(overlay).map(([path, text]) => [changed(path), text])),
  };
  return { ...job, options };
}

export function withWorkingFolder(job: Job, folder: string): Job {
  const moved = withPaths(job, (path) => path);
  return { ...moved, options: { ...moved.options, cwd: folder } };
}

export function removeLink(link: string): void {
  orNothing(() => rmSync(link));
}

/** Makes a link to the folder that holds all paths. Where the system allows none, the job stays as it is. */
export function throughLink(job: Job): LinkedJob {
  const paths: string[] = [];
  withPaths(job, (path) => {
    paths.push(path);
    return path;
  });
  const project = [...withAncestors([job.options.cwd])].find((folder) => paths.every((path) => isWithin(folder, path)));
  if (project === undefined) return { job };
  const link = resolve(tmpdir(), `crdgen-verify-${randomUUID()}`);
  // On Windows, only a junction needs no privilege.
  orNothing(() => symlinkSync(project, link, "junction"));
  if (followLinks(link) === project)
    return { job: withPaths(job, (path) => join(link, relative(project, path))), link };
  removeLink(link);
  return { job };
}
