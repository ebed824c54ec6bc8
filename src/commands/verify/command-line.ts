// Writes out the command that a failed `verify` tells the user to run.
import { quote } from "shell-quote";
import { portablePath } from "../../core/portable-path.js";
import { DEFAULT_OUT, DEFAULT_PATHS, type SourceOptions } from "../../project/options.js";

export function commandLine(command: "generate" | "verify", options: SourceOptions, ...flags: string[]): string {
  const { paths = DEFAULT_PATHS, out = DEFAULT_OUT, maxDescriptionLength, headerFile, allow = [] } = options;
  return quote([
    "crdgen",
    command,
    ...(options.configFile === undefined ? [] : ["--config", options.configFile]),
    ...paths.map((path) => portablePath(path).replace(/^-/, "./-")),
    "-o",
    portablePath(out),
    ...(maxDescriptionLength === undefined ? [] : ["--max-description-length", String(maxDescriptionLength)]),
    ...(headerFile === undefined ? [] : ["--header-file", portablePath(headerFile)]),
    ...(options.kubernetes === undefined ? [] : ["--kubernetes", options.kubernetes]),
    ...allow.flatMap((code) => ["--allow", code]),
    ...flags,
  ]);
}
