// `shared.ts` is written for the kinds of one run, so replacing it can break the kinds of an earlier one.
// This reads the disk and not the host, since it is about the files that the write would break.
import { readdirSync, readFileSync } from "node:fs";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { compareText } from "../../core/order.js";
import { basename, dirname, join } from "../../core/portable-path.js";
import { SHARED_FILE } from "../../emit/typescript/kinds.js";
import { reading } from "../../host/files.js";

/** The files beside a `shared.ts` that import it. */
function usersOf(cwd: string, shared: string): string[] {
  const folder = dirname(shared);
  return reading(shownPath(cwd, folder), () =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name.endsWith(".ts"))
      .map(({ name }) => join(folder, name))
      .filter((path) => readFileSync(path, "utf8").includes(`./${SHARED_FILE}.js`)),
  );
}

/** `replaced` are the files that would be overwritten, and `own` all files of this run. Paths are absolute. */
export function checkOtherUsers(cwd: string, replaced: readonly string[], own: readonly string[]): Diagnostic[] {
  return replaced
    .filter((path) => basename(path) === `${SHARED_FILE}.ts`)
    .flatMap((shared) => {
      const others = usersOf(cwd, shared).filter((path) => !own.includes(path));
      if (others.length === 0) return [];
      const file = shownPath(cwd, shared);
      const names = others.map((path) => basename(path)).sort(compareText);
      const message = `Replacing ${file} would change or remove types that are used by ${names.join(", ")}.`;
      return [diagnostic("shared-types-in-use", { message, at: { file } })];
    });
}
