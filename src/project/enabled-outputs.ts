// Joins the table of outputs with the settings of one run.
import { DiagnosticError } from "../core/diagnostic.js";
import { isJsonObject } from "../core/json.js";
import { resolve } from "../core/portable-path.js";
import { suggestChoice } from "../core/suggest.js";
import type { Output } from "../emit/outputs/output.js";
import type { OutputName, OutputSettings } from "../emit/outputs/settings.js";
import { OPTIONAL_OUTPUTS, OUTPUTS } from "../emit/outputs/table.js";
import { DEFAULT_OUT, type SourceOptions } from "./options.js";

type AnySettings = OutputSettings & { readonly paths?: readonly string[] };

export interface EnabledOutput extends Pick<Output<AnySettings>, "files" | "isManifest" | "load" | "markers"> {
  readonly name: OutputName;
  readonly settings: AnySettings;
  /** Absolute. */
  readonly folder: string;
}

/** crdgen.yaml has been checked in full by now, but a library's caller may pass anything. */
function checkOutput(name: string, settings: unknown): void {
  const rows = new Map<string, Output<OutputSettings>>(OPTIONAL_OUTPUTS);
  const row = rows.get(name);
  if (!row) {
    const fix = suggestChoice(name, [...rows.keys()]);
    throw new DiagnosticError("usage", { message: `There is no output "${name}".`, fix });
  }
  for (const [key, { required }] of Object.entries(row.settings)) {
    if (!required || (isJsonObject(settings) && settings[key])) continue;
    const fix = `Give it settings such as ${row.example}.`;
    throw new DiagnosticError("usage", { message: `outputs.${name} has no ${key}.`, fix });
  }
}

/** In the order of the table. */
export function enabledOutputs(cwd: string, { out = DEFAULT_OUT, outputs = {} }: SourceOptions): EnabledOutput[] {
  for (const [name, settings] of Object.entries(outputs)) if (settings !== undefined) checkOutput(name, settings);
  const all = { ...outputs, crds: { out } };
  return (Object.keys(OUTPUTS) as OutputName[]).flatMap((name) => {
    // The table has checked that each row goes with its settings.
    const row = OUTPUTS[name] as unknown as Output<AnySettings>;
    const settings = all[name];
    return settings ? [{ ...row, name, settings, folder: resolve(cwd, settings.out) }] : [];
  });
}

/** How a message names the setting that holds an output's folder. */
export const folderSettingOf = (name: OutputName): string => (name === "crds" ? "out" : `outputs.${name}.out`);

/** How a message names an output. */
export const showOutput = (name: OutputName): string => (name === "crds" ? "the CRD files" : `outputs.${name}`);
