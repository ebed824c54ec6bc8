import { dirname, isAbsolute, join } from "../../core/portable-path.js";
import type { Setting } from "../../core/value-schemas.js";
import type { OutputName } from "../../emit/outputs/settings.js";
import { OUTPUTS } from "../../emit/outputs/table.js";
import { DEFAULT_OUT, DEFAULT_PATHS } from "./defaults.js";
import { type Config, SETTINGS } from "./settings.js";

type Change = (path: string) => string;

function mapOwnPaths<Values extends object>(
  values: Values,
  rows: Readonly<Record<string, Setting>>,
  change: Change,
): Values {
  const entries = Object.entries(values).map(([name, value]: [string, unknown]) => {
    if (!rows[name]?.isPath || value === undefined) return [name, value];
    return [name, Array.isArray(value) ? value.map(change) : change(value as string)];
  });
  return Object.fromEntries(entries) as Values;
}

/** A copy of the settings in which `change` has replaced each path, those of the outputs included. */
export function mapPaths<Values extends Config>(config: Values, change: Change): Values {
  const outputs = Object.entries<object | undefined>({ ...config.outputs }).map(([name, values]) => [
    name,
    values && mapOwnPaths(values, OUTPUTS[name as OutputName].settings, change),
  ]);
  return {
    ...mapOwnPaths(config, SETTINGS, change),
    ...(config.outputs && { outputs: Object.fromEntries(outputs) as object }),
  };
}

/** `file` is relative to the working folder. The default folders are beside it too, so they are filled in. */
export function relativeToWorkingFolder(config: Config, file: string): Config {
  const folder = dirname(file);
  if (folder === ".") return config;
  const withDefaults = { paths: DEFAULT_PATHS, out: DEFAULT_OUT, ...config };
  return mapPaths(withDefaults, (path) => (isAbsolute(path) ? path : join(folder, path)));
}
