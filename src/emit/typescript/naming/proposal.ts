// Proposes a name for a declaration, without regard to conflicts with others.
import type { Declaration, Use } from "../declarations.js";
import { fieldsOf } from "../shapes/shape.js";
import { asSpelledIn, describesType, subjectOf } from "./subject.js";
import { DURATION, nameOfPattern, wellKnownName } from "./well-known.js";
import { commonSuffix, singular, split, wordsOf } from "./words.js";

export interface Proposal {
  readonly words: readonly string[];
  /** Whether the name needs its owner's name as a prefix to mean anything. */
  readonly isVague: boolean;
  /** Whether the name comes from a description or from Kubernetes, and not from the names of fields. */
  readonly isEstablished: boolean;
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

function establishedName({ shape, uses, description, describesElement }: Declaration): string | undefined {
  const isOfType = uses.some(({ field, isElement }) => isElement || describesType(field, description));
  const subject = isOfType ? subjectOf(description) : undefined;
  return subject ?? (describesElement ? undefined : wellKnownName(fieldsOf(shape).map(({ name }) => name)));
}

/** A name for a shape that is used by fields with unrelated names, such as `permitted` and `excluded`. */
function neutralName({ shape, uses }: Declaration): readonly string[] {
  const pattern = nameOfPattern(shape.constraints);
  if (pattern !== undefined) return split(pattern);
  const fields = fieldsOf(shape).map(({ name }) => name);
  if (fields.join() === "name") return ["Name", "Reference"];
  const [first] = uses;
  if (first && uses.some(({ owner }) => owner !== first.owner)) return wordsOfUse(first);
  return [fields.length > 0 ? "Entry" : "Value"];
}

/** The suffix that the fields which use it share: `keySecretRef` and `tokenSecretRef` give `SecretRef`. */
function nameOfFields(declaration: Declaration): readonly string[] {
  const names = declaration.uses.map(wordsOfUse);
  const ending = commonSuffix(names);
  const differ = names.some((words) => words.join() !== ending.join());
  const isDuration = nameOfPattern(declaration.shape.constraints) === DURATION;
  if (ending.length === 0 || (isDuration && differ)) return neutralName(declaration);
  // `Name` or `Ref` alone would suggest that every name has this type, so a longer one such as `SectionName` is used.
  const fuller = names.find((words) => words.length > 1 && words.at(-1) === ending.at(-1));
  return /^(?:Name|Ref)$/.test(ending.join("")) ? (fuller ?? ending) : ending;
}

export function propose(declaration: Declaration): Proposal {
  const established = establishedName(declaration);
  if (established !== undefined) return { words: split(established), isVague: false, isEstablished: true };
  const words = nameOfFields(declaration);
  const description = declaration.uses[0]?.value.description;
  return { words: asSpelledIn(words, description), isVague: isVague(words), isEstablished: false };
}
