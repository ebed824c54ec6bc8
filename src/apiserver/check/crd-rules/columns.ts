// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceColumnDefinition
//
// The server checks the form of a printer column, but not where its path leads.
import { type Reporter, reporterAt } from "../../../core/finding.js";
import { showJson } from "../../../core/json.js";
import { EACH, type FieldPath } from "../../../core/path.js";
import { suggestChoice, type Suggestion, suggestionFor } from "../../../core/suggest.js";
import type { PrinterColumn, Schema } from "../../../schema/crd.js";
import type { VersionRule } from "../rule.js";
import { followPath } from "./follow-path.js";

/** For each type of column, the types of field that it can show. A string column shows any. */
const SHOWN_TYPES = new Map<string, readonly string[] | undefined>([
  ["string", undefined],
  ["integer", ["integer", "number"]],
  ["number", ["integer", "number"]],
  ["boolean", ["boolean"]],
  ["date", ["string"]],
]);

export const COLUMN_FORMATS = ["int32", "int64", "float", "double", "byte", "date", "date-time", "password"];

/** `.name`, in which a backslash escapes a dot; `['name']`; or an index, a slice or a filter. */
const JSON_PATH_STEP = /\.((?:\\.|[^\s.,[\]$@{}*\\])+)|\['([\w-]+)'\]|\[(?:[-\d:,*]+|\?\(.*?\))\]/gy;

/** The steps that a JSONPath starts with, as far as they are of these simple kinds. */
export function leadingSteps(jsonPath: string): { steps: FieldPath; rest: string } {
  const matches = [...jsonPath.matchAll(JSON_PATH_STEP)];
  const steps = matches.map(([, dotted, quoted]) => dotted?.replaceAll("\\", "") ?? quoted ?? EACH);
  return { steps, rest: jsonPath.slice(matches.map(([whole]) => whole).join("").length) };
}

function checkForm({ name, type, format, jsonPath }: PrinterColumn, report: Reporter): void {
  if (name === "") report("bad-column", { at: ["name"], message: "This column has no name." });
  if (!SHOWN_TYPES.has(type)) {
    const message = type === "" ? "This column has no type." : `A column cannot have the type ${showJson(type)}.`;
    report("bad-column", { at: ["type"], message, fix: suggestChoice(type, [...SHOWN_TYPES.keys()]) });
  }
  if (format !== undefined && !COLUMN_FORMATS.includes(format)) {
    const message = `A column cannot have the format ${showJson(format)}.`;
    report("bad-column", {
      at: ["format"],
      message,
      fix: suggestChoice(format, COLUMN_FORMATS),
      suggestion: suggestionFor(format, COLUMN_FORMATS),
    });
  }
  if (!jsonPath.startsWith(".")) {
    report("bad-column", { at: ["jsonPath"], message: "A column needs a jsonPath that starts with a dot." });
  }
}

function checkPath({ name, type, jsonPath }: PrinterColumn, root: Schema, report: Reporter): void {
  const { steps, rest } = leadingSteps(jsonPath);
  const { schema, deadEnd } = followPath(root, steps);
  const reportEmpty = (reason: string, fix?: string, suggestion?: Suggestion): void =>
    report("dead-path", {
      at: ["jsonPath"],
      message: `The column ${name} will always be empty: ${reason}.`,
      fix,
      suggestion,
    });
  const fieldType = rest === "" ? schema?.type : undefined;
  if (rest.startsWith("[") && !rest.includes("]")) reportEmpty(`${jsonPath} has a [ that is not closed`);
  else if (deadEnd) reportEmpty(`${jsonPath} leads nowhere, as ${deadEnd.reason}`, deadEnd.fix, deadEnd.suggestion);
  else if (fieldType !== undefined && SHOWN_TYPES.get(type)?.includes(fieldType) === false) {
    reportEmpty(`its type is ${type}, but that of ${jsonPath} is ${fieldType}`, "Change the column's type.");
  }
}

export const columnsAreValid: VersionRule = ({ additionalPrinterColumns, schema }, report) => {
  additionalPrinterColumns?.forEach((column, index) => {
    const reportColumn = reporterAt(report, ["additionalPrinterColumns", index]);
    checkForm(column, reportColumn);
    if (schema.openAPIV3Schema) checkPath(column, schema.openAPIV3Schema, reportColumn);
  });
};
