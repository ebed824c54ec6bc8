// A ValidatingAdmissionPolicy and its binding, and the pieces of CEL that the guard's policies share.
import type { JsonObject } from "../../core/json.js";
import { shortHash } from "../../core/short-hash.js";
import { GUARD_FOR_ANNOTATION } from "../../schema/conversion-annotations.js";
import type { Crd } from "../../schema/crd.js";

export type Validation = { readonly expression: string } & (
  { readonly message: string } | { readonly messageExpression: string }
);

export interface Policy {
  /** The first label of its name. The CRD's name follows. */
  readonly label: string;
  /** The version to which the server converts the objects. Without one, the policy sees them as they were sent. */
  readonly version?: string;
  readonly resources: readonly string[];
  /** Each may use those before it. */
  readonly variables: Readonly<Record<string, string>>;
  readonly validations: readonly Validation[];
}

const API_VERSION = "admissionregistration.k8s.io/v1";
const LONGEST_NAME = 253;

/** Beside a bare `null`, the checker takes an optional's value to be of the type null, and refuses any other use of it. */
export const NULL = "dyn(null)";

/** A string literal of CEL, which has JSON's escapes. */
export const quoted = (text: string): string => JSON.stringify(text);

/** The text of an annotation of `object` or `oldObject`. It is empty if there is none. */
export function annotationIn(object: string, name: string): string {
  return `dyn(${object})[?"metadata"][?"annotations"][?${quoted(name)}].orValue("")`;
}

/** Refuses a write if a variable holds any line of the notes. The message is around the first line's subject. */
export function noLineIn(variable: string, before: string, after: string): Validation {
  const line = `variables.${variable}[0]`;
  const subject = `${line}.substring(${line}.indexOf(" ") + 1, ${line}.lastIndexOf(" #"))`;
  return {
    expression: `size(variables.${variable}) == 0`,
    messageExpression: `${quoted(before)} + ${subject} + ${quoted(after)}`,
  };
}

export const NOTHING_UNCLEAR = noLineIn(
  "unclear",
  "This write could lose ",
  ": it is not clear which items of the list were edited, and which were replaced. Make the change through that version.",
);

function nameOf(label: string, { metadata }: Crd): string {
  const name = `${label}.${metadata.name}`;
  const ending = `x${shortHash(name)}`;
  return name.length <= LONGEST_NAME ? name : name.slice(0, LONGEST_NAME - ending.length) + ending;
}

/** The server's defaults are written out, so that what it stores is what was applied. */
export function policyObjects(crd: Crd, { label, version, resources, variables, validations }: Policy): JsonObject[] {
  const name = nameOf(label, crd);
  const metadata = { name, annotations: { [GUARD_FOR_ANNOTATION]: crd.metadata.name } };
  const rule = { apiGroups: [crd.spec.group], apiVersions: [version ?? "*"], resources, scope: "*" };
  const spec = {
    // The server converts before it tries any condition. With Fail, a webhook that is down would stop every write, even
    // if it is not crdgen's.
    failurePolicy: version ? "Ignore" : "Fail",
    matchConstraints: {
      matchPolicy: version ? "Equivalent" : "Exact",
      namespaceSelector: {},
      objectSelector: {},
      resourceRules: [{ ...rule, operations: version ? ["CREATE", "UPDATE"] : ["UPDATE"] }],
    },
    ...(version && {
      matchConditions: [{ name: "is-converted", expression: `request.requestKind.version != ${quoted(version)}` }],
    }),
    variables: Object.entries(variables).map(([variable, expression]) => ({ name: variable, expression })),
    validations,
  };
  return [
    { apiVersion: API_VERSION, kind: "ValidatingAdmissionPolicy", metadata, spec },
    {
      apiVersion: API_VERSION,
      kind: "ValidatingAdmissionPolicyBinding",
      metadata,
      spec: { policyName: name, validationActions: ["Deny"] },
    },
  ];
}
