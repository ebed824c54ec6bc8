// What a type would be called if no other wanted that name.
import { groupBy } from "../../model/order.js";
import type { Declaration, Use } from "../declarations.js";
import { fieldsOf } from "../shapes/shape.js";
import { singular, split, wordsOf } from "./words.js";

export interface Proposal {
  readonly words: readonly string[];
  /** It says too little without the name of what it belongs to. */
  readonly isVague: boolean;
  /** A description or Kubernetes itself calls the type so. */
  readonly isAttested: boolean;
}

const VAGUE_WORDS = new Set(
  `Action Attribute Auth Config Configuration Data Default Entry Field From Info Item Key Kind Limit Match Metadata Mode
   Name Operator Option Options Param Parameter Parameters Phase Policy Ref Reference Request Resources Response Rule
   Selector Settings Source Spec State Status Strategy Target Template Type Value`.split(/\s+/),
);

/** Kubernetes' types that many APIs embed, by the fields that mark them, and the others that they may have. */
const WELL_KNOWN: readonly (readonly [name: string, marks: string, others?: string])[] = [
  ["LabelSelector", "matchExpressions matchLabels"],
  ["NodeSelectorTerm", "matchExpressions matchFields"],
  ["SelectorRequirement", "key operator values"],
  ["Condition", "lastTransitionTime status type", "lastUpdateTime message observedGeneration reason severity"],
  ["KeySelector", "key name optional"],
  ["KeyToPath", "key mode path"],
  ["ObjectReference", "apiVersion fieldPath kind name namespace resourceVersion uid"],
  ["ObjectFieldSelector", "apiVersion fieldPath"],
  ["ResourceFieldSelector", "containerName divisor resource"],
  ["ResourceRequirements", "limits requests", "claims"],
  ["EnvVar", "name value valueFrom"],
  [
    "Probe",
    "failureThreshold httpGet periodSeconds",
    "exec grpc initialDelaySeconds successThreshold tcpSocket terminationGracePeriodSeconds timeoutSeconds",
  ],
  ["LifecycleHandler", "exec httpGet tcpSocket", "sleep"],
  ["PodAffinityTerm", "labelSelector topologyKey", "matchLabelKeys mismatchLabelKeys namespaceSelector namespaces"],
  ["WeightedPodAffinityTerm", "podAffinityTerm weight"],
  ["PreferredSchedulingTerm", "preference weight"],
  ["NodeSelector", "nodeSelectorTerms"],
];

/** Go's comments start with the name of what they describe. */
const SUBJECT = /^(?:An? |The )?([A-Z][A-Za-z0-9]*)\s+(\w+)/;
const VERB = /^(?:is|contains|defines|describes|holds|identifies|represents|specifies)$/;
const NO_SUBJECT = /^(?:This|It|That|There|Each|What|Which|Describes|Defines)$/;

function subjectOf(description = ""): string | undefined {
  const [, subject = "", next = ""] = SUBJECT.exec(description) ?? [];
  const isCamelCase = split(subject).length > 1 && /[a-z]{2}/.test(subject);
  return isCamelCase || (VERB.test(next) && !NO_SUBJECT.test(subject)) ? subject : undefined;
}

function wellKnownName({ shape }: Declaration): string | undefined {
  const names = fieldsOf(shape).map(({ name }) => name);
  const known = WELL_KNOWN.find(([, marks, others = ""]) => {
    const allowed = `${marks} ${others}`.split(" ");
    return marks.split(" ").every((mark) => names.includes(mark)) && names.every((name) => allowed.includes(name));
  });
  return known?.[0];
}

export function wordsOfUse({ field, isElement }: Use): string[] {
  const words = wordsOf(field.replace(/^[^A-Za-z]+/, ""));
  if (words.length === 0) return ["Value"];
  return isElement ? singular(words) : words;
}

function isVague(words: readonly string[]): boolean {
  const [only = "", ...others] = words;
  return others.length === 0 && (VAGUE_WORDS.has(only) || only.length <= 4);
}

/** The longest ending that most of the fields have, as `SecretRef` is of `keySecretRef` and `tokenSecretRef`. */
function commonName(uses: readonly Use[]): string[] {
  const names = uses.map(wordsOfUse);
  const byCount = (lists: readonly string[][]): string[][][] =>
    [...groupBy(lists, (words) => words.join("")).values()].sort((a, b) => b.length - a.length);
  const endings = byCount(names.flatMap((words) => words.map((_, start) => words.slice(start))));
  const shared = endings.flatMap((alike) => (alike.length > names.length / 2 ? alike.slice(0, 1) : []));
  const [longest] = shared.sort((a, b) => b.length - a.length);
  const isTelling = longest !== undefined && longest.join("") !== "Ref";
  return isTelling ? longest : (byCount(names)[0]?.[0] ?? []);
}

export function propose(declaration: Declaration): Proposal {
  const { uses, description, describesElement } = declaration;
  const words = commonName(uses);
  const isOfElement = uses.some(({ isElement }) => isElement);
  const subject = subjectOf(description ?? uses[0]?.value.description);
  // A field's description starts with the field's name or with a mere noun, unless it was taken from the field's type.
  const namesType = isOfElement ? description !== undefined : subject?.endsWith(words.join("")) && uses.length === 1;
  const isLonger = subject !== undefined && (isOfElement || subject.length > words.join("").length);
  const known = describesElement ? undefined : wellKnownName(declaration);
  const attested = namesType && isLonger ? subject : known;
  if (attested !== undefined) return { words: split(attested), isVague: false, isAttested: true };
  return { words, isVague: isVague(words), isAttested: false };
}
