// Writes text into a Helm template so that it renders as itself.
import type { JsonValue } from "../../core/json.js";
import { type YamlPrinter, yamlPrinter } from "../yaml/print.js";
import { doubleQuoted } from "../yaml/scalars.js";

/** Helm deletes this from all that it renders, since Go's templates print it for a missing value. */
const NO_VALUE = "<no value>";

/** Only `{{` starts an action. A `}}` outside of one is plain text. */
export function escapeActions(text: string): string {
  return text.replaceAll("{{", '{{ "{{" }}');
}

function hidingNoValue(text: string): string | undefined {
  return text.includes(NO_VALUE) ? doubleQuoted(text).replaceAll(NO_VALUE, `\\u003c${NO_VALUE.slice(1)}`) : undefined;
}

/** A template that renders as this value in YAML. `print` is the usual printer, which may have a cache. */
export function literalYaml(value: JsonValue, print: YamlPrinter): string {
  const yaml = print(value);
  return escapeActions(yaml.includes(NO_VALUE) ? yamlPrinter(hidingNoValue)(value) : yaml);
}
