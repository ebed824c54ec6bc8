// What a type would be called if no other wanted that name.
import type { Declaration, Use } from "../declarations.js";
import { fieldsOf } from "../shapes/shape.js";
import { asSpelledIn, describesType, subjectOf } from "./subject.js";
import { wellKnownName } from "./well-known.js";
import { singular, split, usualEnding, wordsOf } from "./words.js";

export interface Proposal {
  readonly words: readonly string[];
  /** It says too little without the name of what it belongs to. */
  readonly isVague: boolean;
  /** A description or Kubernetes itself calls the type so. */
  readonly isAttested: boolean;
}

const VAGUE_WORDS = new Set(
  `Action Attribute Backend Cloud Config Configuration Default Entry Field Filter Frontend Infrastructure Limit Limits
   Match Metadata Method Namespaces Operator Option Options Override Overrides Param Parameter Parameters Phase Policy
   Reference Request Resources Response Selector Settings Source State Status Strategy Subject Target Template Timeouts
   Validation Value Values`.split(/\s+/),
);

/** Any word of up to this many letters is vague too, as `Spec`, `TLS` and `From` are. */
const SHORT_WORD = 4;

export function wordsOfUse({ field, isElement }: Use): string[] {
  const words = wordsOf(field.replace(/^[^A-Za-z]+/, ""));
  if (words.length === 0) return ["Value"];
  return isElement ? singular(words) : words;
}

function isVague([only = "", ...others]: readonly string[]): boolean {
  return others.length === 0 && (VAGUE_WORDS.has(only) || only.length <= SHORT_WORD);
}

function attestedName({ shape, uses, description, describesElement }: Declaration): string | undefined {
  const isOfType = uses.some(({ field, isElement }) => isElement || describesType(field, description));
  const subject = isOfType ? subjectOf(description) : undefined;
  return subject ?? (describesElement ? undefined : wellKnownName(fieldsOf(shape).map(({ name }) => name)));
}

/** For fields that have several names, such as `keySecretRef` and `tokenSecretRef`. */
function nameAmong({ shape, uses }: Declaration): readonly string[] {
  const names = uses.map(wordsOfUse);
  const [first = []] = names;
  const isObject = shape.form.is === "object";
  const ending = usualEnding(names);
  // `name` and `sectionName` share a pattern that other names lack, so the type is better called after the second.
  const telling = names.find((words) => words.length > 1 && words.at(-1) === ending.at(-1));
  if (ending.length > 0) return isVague(ending) && (!isObject || ending[0] === "Ref") ? (telling ?? ending) : ending;
  if (fieldsOf(shape).every(({ name }) => name === "name") && isObject) return ["Name", "Reference"];
  const hasOneOwner = uses.every(({ owner }) => owner === uses[0]?.owner);
  if (!hasOneOwner) return first;
  return [isObject ? "Entry" : "Value"];
}

export function propose(declaration: Declaration): Proposal {
  const attested = attestedName(declaration);
  if (attested !== undefined) return { words: split(attested), isVague: false, isAttested: true };
  const words = nameAmong(declaration);
  const description = declaration.uses[0]?.value.description;
  return { words: asSpelledIn(words, description), isVague: isVague(words), isAttested: false };
}
