// Names and descriptions of fields.
import type { LintRule } from "../rule.js";
import { lowerWordsOf, wordsOf } from "../words.js";

const CAMEL_CASE = /^[a-z][a-zA-Z\d]*$/;

function inCamelCase(name: string): string {
  const [first = "", ...rest] = wordsOf(/[a-z]/.test(name) ? name : name.toLowerCase());
  return first.toLowerCase() + rest.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

export const fieldNameCase: LintRule = ({ name }) => {
  if (name === undefined || CAMEL_CASE.test(name)) return undefined;
  const better = inCamelCase(name);
  const isUsable = CAMEL_CASE.test(better) && /^[ -~]+$/.test(name);
  return {
    problem: "is not named in camelCase.",
    fix: isUsable ? `Rename it to ${better}.` : "Use ASCII letters and digits only, and start with a small letter.",
  };
};

export const phaseField: LintRule = ({ name }) => {
  if (!lowerWordsOf(name).includes("phase")) return undefined;
  return {
    problem: "is a phase, to which no state can be added without breaking clients.",
    fix: "Report each aspect of the state as one of status.conditions.",
  };
};

export const timestampName: LintRule = ({ name, schema }) => {
  // A switch such as honorTimestamps is about timestamps, but is not one.
  if (name === undefined || schema.type === "boolean" || !/timestamp/i.test(name)) return undefined;
  return {
    problem: 'says "timestamp" where Kubernetes says "time".',
    fix: `Rename it to ${name.replace(/(time)stamp/gi, "$1")}.`,
  };
};

export const referenceName: LintRule = ({ name }) => {
  const better = name?.replace(/^reference(?=s?(?:[A-Z]|$))/, "ref").replace(/Reference(?=s?$)/, "Ref");
  // An object's metadata has this name already, and a copy of it has to match.
  if (better === name || name === "ownerReferences") return undefined;
  return { problem: 'says "reference" where Kubernetes says "ref".', fix: `Rename it to ${better}.` };
};

export const missingDescription: LintRule = ({ cursor, name, schema, origin, vocabulary }) => {
  if (name === undefined || schema.description?.trim() || origin.dropsDescription(cursor)) return undefined;
  return {
    problem: "has no description for kubectl explain to show.",
    fix: vocabulary.either({ file: "Add description.", types: "Add a /** comment */ above it." }),
  };
};

export const descriptionStart: LintRule = ({ name, schema: { description } }) => {
  if (name === undefined || !description?.trim() || description.split(/\s/, 1)[0] === name) return undefined;
  return { problem: "has a description that does not start with its name.", fix: `Start it with "${name} ".` };
};
