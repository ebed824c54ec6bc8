// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceDefinitionNames
//
// The names of a CRD become parts of URLs.
import type { Reporter } from "../../../core/finding.js";
import { showJson } from "../../../core/json.js";
import { isDns1035Label, isGroupName, isKindName } from "../../../core/names.js";
import type { DocumentPath } from "../../../core/path.js";
import { suggestChoice } from "../../../core/suggest.js";
import type { SpecRule } from "../rule.js";

const SCOPES = ["Namespaced", "Cluster"];

const labelFix = (letters: string): string =>
  `Use at most 63 ${letters}, digits and dashes. Start with a letter, and do not end with a dash.`;

function reportName(report: Reporter, at: DocumentPath, noun: string, name: string, fix: string): void {
  const message = name === "" ? `The ${noun} is missing or empty.` : `${showJson(name)} is not a valid ${noun}.`;
  report("bad-name", { at, message, fix });
}

export function requireLabel(report: Reporter, at: DocumentPath, noun: string, name: string): void {
  if (!isDns1035Label(name)) reportName(report, at, noun, name, labelFix("lower-case letters"));
}

const groupIsDomain: SpecRule = ({ group }, report) => {
  if (isGroupName(group)) return;
  reportName(report, ["group"], "group", group, "Use a lower-case domain name with a dot, such as example.com.");
};

const namesAreLabels: SpecRule = ({ names }, report) => {
  requireLabel(report, ["names", "plural"], "plural", names.plural);
  if (names.singular !== undefined) requireLabel(report, ["names", "singular"], "singular", names.singular);
  names.shortNames?.forEach((name, index) => requireLabel(report, ["names", "shortNames", index], "short name", name));
  names.categories?.forEach((name, index) => requireLabel(report, ["names", "categories", index], "category", name));
};

const kindsAreValid: SpecRule = ({ names: { kind, listKind = `${kind}List` } }, report) => {
  const at = ["names", "listKind"];
  if (!isKindName(kind)) reportName(report, ["names", "kind"], "kind", kind, labelFix("letters"));
  else if (!isKindName(listKind)) reportName(report, at, "list kind", listKind, labelFix("letters"));
  else if (listKind === kind) {
    report("bad-name", { at, message: "The list kind cannot be the same as the kind.", fix: `Use ${kind}List.` });
  }
};

const scopeIsKnown: SpecRule = ({ scope }, report) => {
  if (SCOPES.includes(scope)) return;
  const message = scope === "" ? "The scope is missing." : `There is no scope ${showJson(scope)}.`;
  report("bad-crd-setting", { at: ["scope"], message, fix: suggestChoice(scope, SCOPES) });
};

export const NAME_RULES = [groupIsDomain, namesAreLabels, kindsAreValid, scopeIsKnown];
