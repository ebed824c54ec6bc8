// Writes out the command that a failed `verify` tells the user to run.
import { quote } from "shell-quote";
import { DEFAULT_OUT, DEFAULT_PATHS, type SourceOptions } from "../generate/options.js";

export function commandLine(command: "generate" | "verify", options: SourceOptions, ...flags: string[]): string {
  const { paths = DEFAULT_PATHS, out = DEFAULT_OUT, maxDescriptionLength, headerFile, allow = [] } = options;
  return quote([
    "crdgen",
    command,
    ...(options.configFile === undefined ? [] : ["--config", options.configFile]),
    ...paths.map((path) => path.replace(/^-/, "./-")),
    "-o",
    out,
    ...(maxDescriptionLength === undefined ? [] : ["--max-description-length", String(maxDescriptionLength)]),
    ...(headerFile === undefined ? [] : ["--header-file", headerFile]),
    ...(options.kubernetes === undefined ? [] : ["--kubernetes", options.kubernetes]),
    ...allow.flatMap((code) => ["--allow", code]),
    ...flags,
  ]);
}
