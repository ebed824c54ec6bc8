// An object as a template, with the annotations that the settings `keep` and `annotations` add to its own.
import { type JsonObject, ownValue } from "../../core/json.js";
import type { HelmSettings } from "../outputs/settings.js";
import type { YamlPrinter } from "../yaml/print.js";
import { doubleQuoted } from "../yaml/scalars.js";
import { isTemplate } from "./actions.js";
import { literalYaml } from "./literal.js";

const POLICY = "helm.sh/resource-policy";
const HEADING = "  annotations:\n";

type Annotations = Readonly<Record<string, string>>;

export function withCondition(condition: string | undefined, body: string, otherwise?: string): string {
  if (condition === undefined) return body;
  return `{{- if ${condition.trim()} }}\n${body}${otherwise === undefined ? "" : `{{- else }}\n${otherwise}`}{{- end }}\n`;
}

/** The lines of `annotations:`, indented to go under `metadata:`. */
function annotationsYaml(
  own: Annotations,
  { keep = true, annotations = {} }: HelmSettings,
  print: YamlPrinter,
): string {
  const literal = (key: string, value: string): string =>
    literalYaml({ metadata: { annotations: { [key]: value } } }, print).replace(`metadata:\n${HEADING}`, "");
  // The value is quoted once it is rendered, so nothing in the chart's values can end the string.
  const templated = (key: string, text: string): string =>
    literal(key, "").replace(/""\n$/, () => `{{ tpl ${doubleQuoted(text)} . | quote }}\n`);

  const lines = new Map(Object.entries(own).map(([key, value]) => [key, literal(key, value)]));
  if (keep !== false && ownValue(annotations, POLICY) === undefined) {
    const [condition, kept] = [keep === true ? undefined : keep, literal(POLICY, "keep")];
    if (lines.size + Object.keys(annotations).length === 0) return withCondition(condition, HEADING + kept);
    lines.set(POLICY, withCondition(condition, kept, lines.get(POLICY)));
  }
  for (const [key, text] of Object.entries(annotations))
    lines.set(key, (isTemplate(text) ? templated : literal)(key, text));
  const sorted = [...lines.keys()].sort().map((key) => lines.get(key));
  return sorted.length > 0 ? HEADING + sorted.join("") : "";
}

export function annotatedYaml(object: JsonObject, settings: HelmSettings, print: YamlPrinter): string {
  const { annotations = {}, ...metadata } = object.metadata as { readonly annotations?: Annotations };
  // Keys are sorted, so `annotations` is the first in `metadata`.
  return literalYaml({ ...object, metadata }, print).replace(
    "\nmetadata:\n",
    (line) => line + annotationsYaml(annotations, settings, print),
  );
}
