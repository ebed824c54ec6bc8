// The status of a resource, and its conditions.
import { ownValue, sameJson } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { LIST_MAP_KEYS, LIST_TYPE, PRESERVE } from "../../../schema/keywords.js";
import { fieldNames, fieldPathOf } from "../../../schema/walk.js";
import type { LintNode, LintRule } from "../rule.js";
import { keyedBy } from "./lists.js";
import { makeOptional } from "./values.js";

/** The fields of metav1.Condition, each with the keywords that constrain it. */
const CONDITION: Readonly<Record<string, readonly (keyof Schema)[]>> = {
  type: ["pattern", "maxLength"],
  status: ["enum"],
  reason: ["pattern", "maxLength"],
  message: ["maxLength"],
  lastTransitionTime: ["format"],
  observedGeneration: ["minimum"],
};

/** Outside the status, the word often means the tests of a policy or a route. */
function isConditions({ name, cursor, schema }: LintNode): boolean {
  if (name !== "conditions") return false;
  const fields = fieldNames(schema.items ?? {});
  return fieldPathOf(cursor)[0] === "status" || (fields.includes("type") && fields.includes("status"));
}

export const conditionsList: LintRule = (node) => {
  if (!isConditions(node)) return undefined;
  const { schema, isRequired, vocabulary } = node;
  if (schema.type !== "array") {
    const list = vocabulary.either({ file: "an array of the standard Condition", types: "Condition[]" });
    return { problem: "is not a list.", fix: `Make it ${list}, with ${keyedBy("type", node)}.` };
  }
  if (schema[LIST_TYPE] !== "map" || !sameJson(schema[LIST_MAP_KEYS], ["type"])) {
    return {
      problem: "is not keyed by type alone, so controllers cannot each own their conditions.",
      fix: `Give it ${keyedBy("type", node)}.`,
    };
  }
  // An entry further down, such as that of one listener, is often written only together with its conditions.
  if (!isRequired || fieldPathOf(node.cursor).length > 2) return undefined;
  return { problem: "is required, though a new object has none.", fix: makeOptional(node) };
};

function gapsIn({ properties }: Schema): string[] {
  return Object.entries(CONDITION).flatMap(([name, keywords]) => {
    const field = ownValue(properties, name);
    if (!field) return [`the field ${name}`];
    // An enum is a narrower constraint than any of the others.
    const missing = field.enum ? [] : keywords.filter((keyword) => field[keyword] === undefined);
    return missing.length > 0 ? [`${missing.join(" and ")} on ${name}`] : [];
  });
}

export const conditionFields: LintRule = (node) => {
  const gaps = isConditions(node) && node.schema.items ? gapsIn(node.schema.items) : [];
  if (gaps.length === 0) return undefined;
  return {
    problem: `does not hold the standard Condition. Its items lack: ${gaps.join("; ")}.`,
    fix: node.vocabulary.either({
      file: "Give the items the schema of metav1.Condition.",
      types: 'Use Condition from "crdgen" for the items.',
    }),
  };
};

export const requiredInStatus: LintRule = (node) => {
  const path = node.isRequired ? fieldPathOf(node.cursor) : [];
  if (path.length !== 2 || path[0] !== "status") return undefined;
  return { problem: "is required, so no controller can write a part of the status.", fix: makeOptional(node) };
};

export const statusWithoutSubresource: LintRule = ({ name, cursor, version, vocabulary }) => {
  if (name !== "status" || cursor.parent?.parent || version.subresources?.status) return undefined;
  return {
    problem: "has no subresource, so whoever may write the spec may write it too.",
    fix: `Add ${vocabulary.either({ file: "subresources: { status: {} } to the version", types: "@statusSubresource to the kind" })}.`,
  };
};

export const subresourceWithoutStatus: LintRule = ({ cursor, schema, version, vocabulary }) => {
  if (cursor.parent || !version.subresources?.status) return undefined;
  if (schema[PRESERVE] || fieldNames(schema).includes("status")) return undefined;
  return {
    problem: "has the status subresource, but no status field, so all that is written to it is dropped.",
    fix: `Add a status field, or remove ${vocabulary.either({ file: "subresources.status", types: "@statusSubresource" })}.`,
  };
};
