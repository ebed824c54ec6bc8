import type { Host } from "../../../core/host.js";
import { remembered } from "../../../core/memoize.js";

function once<Answer>(ask: (path: string) => Answer): (path: string) => Answer {
  const answers = new Map<string, { readonly answer: Answer }>();
  return (path) => remembered(answers, path, () => ({ answer: ask(path) })).answer;
}

/**
 * A host that caches its answers for one run, since sources, folder markers and imports all ask about the same paths.
 */
export function askingOnce(host: Host): Host {
  return {
    cwd: host.cwd,
    kindOf: once((path) => host.kindOf(path)),
    realPath: once((path) => host.realPath(path)),
    namesIn: once((folder) => host.namesIn(folder)),
    readText: once((path) => host.readText(path)),
    readLeniently: (path) => host.readLeniently(path),
    filesUnder: once((folder) => host.filesUnder(folder)),
  };
}
