// Joins the table of outputs with the settings of one run.
import { DiagnosticError } from "../../core/diagnostic.js";
import { isJsonObject, ownValue } from "../../core/json.js";
import { resolve } from "../../core/portable-path.js";
import { suggestChoice } from "../../core/suggest.js";
import type { Output } from "../../emit/outputs/output.js";
import type { OutputName, OutputSettings } from "../../emit/outputs/settings.js";
import { CRD_OUTPUT, OUTPUTS } from "../../emit/outputs/table.js";
import { DEFAULT_OUT, type SourceOptions } from "./options.js";

type AnySettings = OutputSettings & { readonly paths?: readonly string[] };

export interface EnabledOutput extends Pick<Output<AnySettings>, "files" | "load"> {
  /** The CRD files have none. */
  readonly name?: OutputName;
  readonly settings: AnySettings;
  /** Absolute. */
  readonly folder: string;
}

/** crdgen.yaml has been checked in full by now, but a library's caller may pass anything. */
function checkOutput(name: string, settings: unknown): void {
  const row = ownValue(OUTPUTS, name);
  if (!row) {
    const fix = suggestChoice(name, Object.keys(OUTPUTS));
    throw new DiagnosticError("usage", { message: `There is no output "${name}".`, fix });
  }
  for (const [key, { required }] of Object.entries(row.settings)) {
    if (!required || (isJsonObject(settings) && settings[key])) continue;
    const fix = `Give it settings such as ${row.example}.`;
    throw new DiagnosticError("usage", { message: `outputs.${name} has no ${key}.`, fix });
  }
}

/** The CRD files, and then the outputs that are on, in the order of the table. */
export function enabledOutputs(cwd: string, { out = DEFAULT_OUT, outputs = {} }: SourceOptions): EnabledOutput[] {
  for (const [name, settings] of Object.entries(outputs)) if (settings !== undefined) checkOutput(name, settings);
  const others = (Object.keys(OUTPUTS) as OutputName[]).flatMap((name) => {
    const settings = outputs[name];
    return settings ? [{ ...(OUTPUTS[name] as unknown as Output<AnySettings>), name, settings }] : [];
  });
  const all = [{ ...CRD_OUTPUT, settings: { out } }, ...others];
  return all.map((output) => ({ ...output, folder: resolve(cwd, output.settings.out) }));
}
