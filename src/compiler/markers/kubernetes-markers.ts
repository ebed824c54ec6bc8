// The `+k8s:` markers of Kubernetes' own generators. Those of validation-gen nest, as in
// +k8s:beta(since: "1.36")=+k8s:eachVal=+k8s:maxLength=3. Each one is either read or reported.
import { ownValue } from "../../core/json.js";
import { nearMiss } from "../../core/suggest.js";
import type { MarkerUse } from "./marker.js";
import type { CommentReporter } from "./other-tools.js";

export const K8S = "k8s:";

/** `alpha` and `beta` only say how mature a validation is. */
const WRAPPER = /^k8s:(alpha|beta|eachVal)(?:\([^()]*\))?=\+(?=k8s:)/;
const NAME = /^k8s:[\w.:-]*/;
/** These steer a generator of Go code, and limit no value. */
const NO_VALIDATION =
  /^k8s:(?:[\w-]+-gen\b|(?:conversion-fn|openapi-model-package|deprecated|(?:is|supports)Subresource|opaqueType|customUnique|declarativeValidationNative|validation:internal)$)/;
/** Of validation-gen's formats, the API server knows only these in a CRD. */
const CRD_FORMAT = /^k8s:format=["`]?k8s-(?:short|long)-name["`]?$/;

const UNION = "Write a union of object types, or put @exactlyOneOf on the object.";

/** What to write for each of validation-gen's markers that no row reads. */
const INSTEAD: Readonly<Record<string, string>> = {
  customValidation: "Say it with a @rule.",
  dependentForbidden: "Say it with a @rule on the object.",
  dependentRequired: "Say it with a @rule on the object.",
  eachKey: "Put the tags on the type of the map's keys.",
  enumExclude: "Leave the value out of the type.",
  forbidden: "Give the field the type never.",
  format: "Write a @pattern, or a @format that the API server knows.",
  ifDisabled: "A CRD has no feature gates. Write the marker by itself if it is to hold.",
  ifEnabled: "A CRD has no feature gates. Write the marker by itself if it is to hold.",
  ifMode: UNION,
  item: "Say it with a @rule on the list.",
  maxBytes: "Write @maxLength, which counts characters, or @rule size(bytes(self)) <= N.",
  modeDiscriminator: UNION,
  monotonic: "Write @rule self >= oldSelf.",
  neq: "Write @rule self != VALUE.",
  subfield: "Put the marker on that field, or say it with a @rule.",
  unionDiscriminator: UNION,
  unionMember: UNION,
  unique: "Write @listType set, or @listType map with its keys.",
  update: "Write @immutable, or a @rule that reads oldSelf.",
  zeroOrOneOfMember: "Put @atMostOneOf on the object.",
};

/** In Go, 010 is 8. */
function withDecimal(text: string): string {
  return text.replace(/=([-+]?)(0[box]?[\da-f]+)$/i, (whole, sign: string, digits: string) => {
    const value = Number(digits.replace(/^0(?=\d)/, "0o"));
    return Number.isSafeInteger(value) ? `=${sign}${value}` : whole;
  });
}

/** `text` follows the `+`. Returns the innermost marker, and the way to the values that it is about. */
export function unwrapKubernetesMarker(text: string): { text: string; through: MarkerUse["through"] } {
  const through: "elements"[] = [];
  let inner = text.replace(/\s*#[^"`]*$/, "");
  for (let wrapper = WRAPPER.exec(inner); wrapper; wrapper = WRAPPER.exec(inner)) {
    if (wrapper[1] === "eachVal") through.push("elements");
    inner = inner.slice(wrapper[0].length);
  }
  // openapi-gen has the same bounds under a longer name.
  return { text: withDecimal(inner.replace(/^k8s:validation:(?=m(?:in|ax))/, K8S)), through };
}

export function isUnknownFormat(text: string): boolean {
  return text.startsWith("k8s:format=") && !CRD_FORMAT.test(text);
}

/** `text` is a marker that no row reads, and `known` are the names of those that one does. */
export function reportKubernetesMarker(
  text: string,
  known: readonly string[],
  { at }: MarkerUse,
  report: CommentReporter,
): void {
  const name = NAME.exec(text)?.[0] ?? K8S;
  if (NO_VALIDATION.test(name)) return;
  const instead = ownValue(INSTEAD, name.slice(K8S.length));
  const meant = instead === undefined && !known.includes(name) ? nearMiss(name, known) : undefined;
  if (meant !== undefined) {
    const fix = `Did you mean +${meant}?`;
    const suggestion = { written: name, meant };
    return report("unknown-marker", { message: `+${name} is not a marker. ${fix}`, at, fix, suggestion });
  }
  const fix = instead ?? "Say it with one of crdgen's tags, such as @rule.";
  report("unread-marker", { message: `+${text} is not enforced in a CRD.`, at, fix });
}
