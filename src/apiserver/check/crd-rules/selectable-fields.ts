// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceSelectableFields
//
// A selectable field is a declared scalar outside metadata.
import type { FindingDetails } from "../../../core/finding.js";
import { ownValue, showJson } from "../../../core/json.js";
import { didYouMean, suggestionFor } from "../../../core/suggest.js";
import type { Schema } from "../../../schema/crd.js";
import { fieldNames, valueSchemaOf } from "../../../schema/walk.js";
import { hasFeature, SINCE } from "../../features.js";
import { SERVER_LIMITS } from "../../limits.js";
import type { VersionRule } from "../rule.js";

/** Quoted text, a delimiter, or a name. After a dot the server takes any of them as a name, with its quotes. */
const TOKEN = /'.*?(?<!\\)'|'.*|[.[\]]|[^.[\]]+/gs;

function namesIn(jsonPath: string): string[] | undefined {
  const tokens = jsonPath.match(TOKEN) ?? [];
  const isDotted = tokens.length % 2 === 0 && tokens.every((token, index) => index % 2 === 1 || token === ".");
  return isDotted && tokens.length > 0 ? tokens.filter((_token, index) => index % 2 === 1) : undefined;
}

function pathError(jsonPath: string, root: Schema): Omit<FindingDetails, "at"> | undefined {
  const names = namesIn(jsonPath);
  const subject = `The selectable field ${showJson(jsonPath)}`;
  if (!names) return { message: `${subject} must be field names, each after a dot.` };
  if (names[0] === "metadata") {
    return { message: `${subject} is in metadata.`, fix: "Remove it. The name and namespace are always selectable." };
  }
  let schema = root;
  for (const name of names) {
    const field = ownValue(schema.properties, name);
    const next = fieldNames(schema).length > 0 ? field : valueSchemaOf(schema);
    if (!next) {
      const fix = didYouMean(name, fieldNames(schema));
      const suggestion = suggestionFor(name, fieldNames(schema));
      return { message: `${subject} leads nowhere, as there is no field ${showJson(name)}.`, fix, suggestion };
    }
    schema = next;
  }
  const isSelectable = schema.type === "string" || schema.type === "integer" || schema.type === "boolean";
  return isSelectable ? undefined : { message: `${subject} is not a string, an integer or a boolean.` };
}

export const selectableFieldsAreValid: VersionRule = (
  { selectableFields = [], schema },
  report,
  _vocabulary,
  release,
) => {
  if (selectableFields.length > 0 && !hasFeature(release, "selectableFields")) {
    report("ignored-key", {
      at: ["selectableFields"],
      message: `Kubernetes ${release} drops selectableFields. The first release that keeps them is ${SINCE.selectableFields}.`,
      fix: "Select by labels instead, or apply the CRD again once the server is upgraded.",
    });
    return;
  }
  const root = schema.openAPIV3Schema;
  if (!root) return;
  const seen = new Set<string>();
  selectableFields.forEach(({ jsonPath }, index) => {
    const at = ["selectableFields", index, "jsonPath"];
    const error = seen.has(jsonPath)
      ? { message: `The selectable field ${showJson(jsonPath)} is named twice.`, fix: "Name it once." }
      : pathError(jsonPath, root);
    if (error) report("bad-selectable-field", { ...error, at });
    seen.add(jsonPath);
  });
  const most = SERVER_LIMITS.selectableFields;
  if (seen.size <= most) return;
  const message = `A version can have ${most} selectable fields, and this one has ${seen.size}.`;
  report("bad-selectable-field", { at: ["selectableFields", most], message, fix: "Use labels for the others." });
};
