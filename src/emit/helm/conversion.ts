// The `conversion` setting of the Helm output: a CRD's `spec.conversion` whose strings may hold template actions.
import { conversionIsValid } from "../../apiserver/check/crd-rules/conversion.js";
import { collectFindings, type Finding, isError } from "../../core/finding.js";
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import { type DocumentPath, startsWith } from "../../core/path.js";
import type { Conversion } from "../../schema/crd.js";
import { membersOf } from "../../schema/walk.js";
import type { HelmConversion } from "../outputs/settings.js";
import { yamlPrinter } from "../yaml/print.js";
import { doubleQuoted } from "../yaml/scalars.js";
import { ACTION, endsWithCall, isTemplate, type Template, templateFindings } from "./actions.js";

function templatesIn(value: JsonValue, at: DocumentPath): Template[] {
  if (typeof value === "string") return isTemplate(value) ? [{ at, text: value }] : [];
  const children = isJsonList(value) ? [...value.entries()] : isJsonObject(value) ? membersOf(value) : [];
  return children.flatMap(([step, child]) => templatesIn(child, [...at, step]));
}

/** What the server would refuse, as far as that can be told before Helm renders the templates. */
export function conversionFindings(conversion: HelmConversion): Finding[] {
  const templates = templatesIn(conversion, ["conversion"]);
  const isTemplated = (path: DocumentPath): boolean =>
    templates.some(({ at }) =>
      typeof at.at(-1) === "number" ? startsWith(path, at.slice(0, -1)) : startsWith(path, at),
    );
  const findings: Finding[] = [];
  const strategy = isTemplated(["conversion", "strategy"])
    ? conversion.webhook
      ? "Webhook"
      : "None"
    : conversion.strategy;
  conversionIsValid({ conversion: { ...conversion, strategy } as Conversion }, collectFindings(findings));
  const ofTemplates = templates.flatMap((each) =>
    templateFindings(each, (action) => endsWithCall(action, "s?quote|toJson")),
  );
  return [...ofTemplates, ...findings.filter((each) => isError(each) && !isTemplated(each.at))];
}

/** Actions stay as they are written. The quotes keep a rendered `123` or `no` a string. */
function quotedTemplate(text: string): string {
  const parts = text.split(ACTION).map((part, index) => (index % 2 === 1 ? part : doubleQuoted(part).slice(1, -1)));
  return `"${parts.join("")}"`;
}

/** The lines of `conversion:`, indented to go under `spec:`. */
export function conversionYaml(conversion: HelmConversion): string {
  const printTemplate = (text: string): string | undefined => (isTemplate(text) ? quotedTemplate(text) : undefined);
  const yaml = yamlPrinter(printTemplate)({ spec: { conversion } }).replace("spec:\n", "");
  // The port must render as a number.
  return yaml.replace(/^( +port: )"(.*)"$/m, "$1$2");
}
