// What a type would be called if no other wanted that name.
import type { Declaration, Use } from "../declarations.js";
import { fieldsOf } from "../shapes/shape.js";
import { asSpelledIn, describesType, subjectOf } from "./subject.js";
import { DURATION, nameOfPattern, wellKnownName } from "./well-known.js";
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
   Validation Value Values Version`.split(/\s+/),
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

/** For a shape whose fields have no name in common, such as `permitted` and `excluded`. */
function neutralName({ shape, uses }: Declaration): readonly string[] {
  const pattern = nameOfPattern(shape.constraints);
  if (pattern !== undefined) return split(pattern);
  const fields = fieldsOf(shape).map(({ name }) => name);
  if (fields.join() === "name") return ["Name", "Reference"];
  const [first] = uses;
  if (first && uses.some(({ owner }) => owner !== first.owner)) return wordsOfUse(first);
  return [fields.length > 0 ? "Entry" : "Value"];
}

/** What the names of its fields end with, as `keySecretRef` and `tokenSecretRef` do with `SecretRef`. */
function nameOfFields(declaration: Declaration): readonly string[] {
  const names = declaration.uses.map(wordsOfUse);
  const ending = usualEnding(names);
  const differ = names.some((words) => words.join() !== ending.join());
  const isDuration = nameOfPattern(declaration.shape.constraints) === DURATION;
  if (ending.length === 0 || (isDuration && differ)) return neutralName(declaration);
  // Not every name or reference is of this type, so it is better called after `sectionName` than after `name`.
  const fuller = names.find((words) => words.length > 1 && words.at(-1) === ending.at(-1));
  return /^(?:Name|Ref)$/.test(ending.join("")) ? (fuller ?? ending) : ending;
}

export function propose(declaration: Declaration): Proposal {
  const attested = attestedName(declaration);
  if (attested !== undefined) return { words: split(attested), isVague: false, isAttested: true };
  const words = nameOfFields(declaration);
  const description = declaration.uses[0]?.value.description;
  return { words: asSpelledIn(words, description), isVague: isVague(words), isAttested: false };
}
