// Tells which paths were tried while imports were resolved: each tsconfig.json and package.json, and each file that
// an import could have meant. A change to any of them, found or not, can change what a run reads.
import { normalize } from "node:path";
import { ts } from "../compiler.js";

const observers = new Set<Set<string>>();

function observed<Result>(access: (path: string) => Result): (path: string) => Result {
  return (path) => {
    for (const paths of observers) paths.add(normalize(path));
    return access(path);
  };
}

// All of the resolver's reading goes through these.
ts.sys.fileExists = observed(ts.sys.fileExists.bind(ts.sys));
ts.sys.directoryExists = observed(ts.sys.directoryExists.bind(ts.sys));
ts.sys.readFile = observed(ts.sys.readFile.bind(ts.sys));

/** Adds to `paths` the absolute path of each lookup that is made until `work` settles. */
export async function recordLookups<Result>(paths: Set<string>, work: () => Promise<Result>): Promise<Result> {
  observers.add(paths);
  try {
    return await work();
  } finally {
    observers.delete(paths);
  }
}
