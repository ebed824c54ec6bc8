// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceDefinitionSubresources
// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go allowedAtRootSchema
//
// The status and scale subresources read and write parts of an object on their own.
import { ownValue, showJson } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { EMBEDDED, INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE } from "../../../schema/keywords.js";
import type { VersionRule } from "../rule.js";
import { followPath } from "./follow-path.js";

/** An update of the status is validated against `properties.status` alone, which would skip these keywords on the root. */
const NOT_BESIDE_STATUS = [
  "default",
  "enum",
  "minProperties",
  "maxProperties",
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "definitions",
  "patternProperties",
  EMBEDDED,
  INT_OR_STRING,
  LIST_TYPE,
  LIST_MAP_KEYS,
  MAP_TYPE,
] as readonly (keyof Schema)[];

const SCALE_PATHS = [
  { key: "specReplicasPath", under: [".spec."], type: "integer" },
  { key: "statusReplicasPath", under: [".status."], type: "integer" },
  { key: "labelSelectorPath", under: [".spec.", ".status."], type: "string" },
] as const;

const rootAllowsStatusSubresource: VersionRule = (
  { subresources, schema: { openAPIV3Schema: root } },
  report,
  vocabulary,
) => {
  if (!subresources?.status || !root) return;
  const status = vocabulary.either({ file: "the status subresource", types: "@statusSubresource" });
  for (const keyword of NOT_BESIDE_STATUS.filter((each) => root[each] !== undefined)) {
    report("bad-resource-schema", {
      at: ["schema", "openAPIV3Schema", keyword],
      message: `With ${status}, the root cannot have ${vocabulary.keyword(keyword)}.`,
      fix: "Move it to a field such as spec, or say it with a CEL rule.",
    });
  }
};

const statusHasSubresource: VersionRule = ({ subresources, schema }, report, vocabulary) => {
  if (subresources?.status || !ownValue(schema.openAPIV3Schema?.properties, "status")) return;
  report("status-without-subresource", {
    at: ["schema", "openAPIV3Schema", "properties", "status"],
    path: ["status"],
    message: "There is no status subresource, so /status is not served, and a change of status bumps the generation.",
    fix: vocabulary.either({
      file: "Add subresources: { status: {} } to the version.",
      types: "Add @statusSubresource to the kind.",
    }),
  });
};

const statusIsOptional: VersionRule = ({ subresources, schema }, report, vocabulary) => {
  if (!subresources?.status || !schema.openAPIV3Schema?.required?.includes("status")) return;
  report("required-status", {
    at: ["schema", "openAPIV3Schema", "properties", "status"],
    path: ["status"],
    message: "status is required, but the server drops it from a new object, and so refuses to create any.",
    fix: vocabulary.either({ file: "Remove status from required.", types: "Make it optional: status?." }),
  });
};

const scalePathsAreValid: VersionRule = ({ subresources, schema: { openAPIV3Schema: root = {} } }, report) => {
  for (const { key, under, type } of SCALE_PATHS) {
    const path = subresources?.scale?.[key];
    if (path === undefined) continue;
    const at = ["subresources", "scale", key];
    if (!under.some((prefix) => path.startsWith(prefix))) {
      const message = `${key} must start with ${under.join(" or ")}, but is ${path === "" ? "missing" : showJson(path)}.`;
      report("bad-scale-path", { at, message });
      continue;
    }
    const { schema, deadEnd } = followPath(root, path.split(".").slice(1));
    if (deadEnd) {
      report("dead-scale-path", {
        at,
        message: `${key} ${path} leads nowhere, as ${deadEnd.reason}.`,
        fix: deadEnd.fix,
        suggestion: deadEnd.suggestion,
      });
    } else if (schema?.type !== undefined && schema.type !== type) {
      const message = `${key} ${path} must lead to a field of type ${type}, not ${schema.type}.`;
      report("dead-scale-path", { at, message, fix: "Correct the path, or the field's type." });
    }
  }
};

export const SUBRESOURCE_RULES = [
  rootAllowsStatusSubresource,
  statusHasSubresource,
  statusIsOptional,
  scalePathsAreValid,
];
