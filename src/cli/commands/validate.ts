import { type Command, Option } from "commander";
import type { ValidatedResource, ValidateResult } from "../../index.js";
import {
  type Finish,
  newCommand,
  type SeverityFlags,
  withExcludeFlag,
  withReleaseFlag,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { counted, ignoredFileLines, present } from "../report/present.js";

interface ValidateFlags extends SeverityFlags {
  readonly crds: readonly string[];
  readonly exclude?: readonly string[];
  readonly old?: string;
  readonly subresource?: "status";
  readonly print?: boolean;
}

type PrintedResource = Omit<ValidatedResource, "stored"> & { readonly yaml?: string };

function summary({ resources }: ValidateResult): string[] {
  const counts = (["accepted", "refused", "skipped"] as const).flatMap((state) => {
    const count = resources.filter((resource) => resource.state === state).length;
    return count > 0 ? [`${count} ${state}`] : [];
  });
  return counts.length > 0 ? [`${counted(resources.length, "resource")}: ${counts.join(", ")}.`] : [];
}

/** In JSON form too a stored object is YAML text, because most readers of JSON would round its 64-bit integers. */
async function printed({ resources }: ValidateResult, print: boolean): Promise<PrintedResource[]> {
  const emitter = print ? await import("../../emit/yaml/print.js") : undefined;
  return resources.map(({ stored, ...resource }) => ({ ...resource, yaml: stored && emitter?.printYaml(stored) }));
}

export function validateCommand(finish: Finish): Command {
  const command = newCommand(
    "validate",
    "say whether the API server would accept these custom resources",
    "crdgen validate --crds config/crd/bases config/samples",
    "crdgen validate --crds api --old live.yaml --print machine.yaml",
    "crdgen validate --crds crds --old git:origin/main...HEAD:apps --exclude '**/templates/**' apps",
  )
    .argument("<files...>", "files and folders of resources, or - for standard input")
    .requiredOption("--crds <path>", "CRD files or TypeScript sources (repeatable)", (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option(
      "--old <path>",
      "the stored objects, in files or at git:REF:PATH, to validate the resources as updates of them",
    )
    .addOption(new Option("--subresource <name>", "validate updates of the status alone").choices(["status"]))
    .option("--print", "write the accepted resources to stdout, as the server would store them");
  return withSeverityFlags(withReleaseFlag(withExcludeFlag(command))).action(
    async (files: string[], flags: ValidateFlags) => {
      const status = await withSettings(flags, [], async (settings) => {
        const { runValidation } = await import("../../commands/validate/validate.js");
        const { result, openGroups } = await runValidation({ ...settings, files }, flags.print === true);
        const resources = await printed(result, flags.print === true);
        const output = flags.print ? resources.flatMap(({ yaml }) => yaml ?? []).join("---\n") : undefined;
        return present({ ...result, resources }, flags, {
          summary: summary(result),
          details: ignoredFileLines(result.passedOver),
          output,
          openGroups,
        });
      });
      finish(status);
    },
  );
}
