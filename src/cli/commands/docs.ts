import type { Command } from "commander";
import { apiReference } from "../../index.js";
import { DEFAULT_PATHS } from "../../project/options.js";
import { type Finish, newCommand, withConfigFlag, withExcludeFlag, withReleaseFlag, withSettings } from "../command.js";
import { present } from "../report/present.js";

export function docsCommand(finish: Finish): Command {
  const command = newCommand(
    "docs",
    "write a Markdown reference of an API",
    "crdgen docs api -o docs/api.md",
    "crdgen docs config/crd/bases",
  );
  return withReleaseFlag(withConfigFlag(withExcludeFlag(command)))
    .argument("[paths...]", `sources or CRD files, their folders, or - (default: ${DEFAULT_PATHS.join(" ")})`)
    .option("-o, --out <file>", "the file to write, if it changed (default: standard output)")
    .action(async (paths: string[], { out, ...flags }: { out?: string; config?: string; exclude?: string[] }) => {
      // In crdgen.yaml, `out` is the folder of the CRD files, so only the flag names the page.
      const status = await withSettings({ ...flags, format: "text" }, paths, async (settings) => {
        const file = out === "-" ? undefined : out;
        const { allow, accept, kubernetes, exclude } = settings;
        const result = await apiReference({ paths: settings.paths, allow, accept, kubernetes, exclude, file });
        const { markdown, written } = result;
        return present(
          result,
          { format: "text" },
          written ? { summary: [`${written.action} ${written.file}`] } : { output: markdown },
        );
      });
      finish(status);
    });
}
