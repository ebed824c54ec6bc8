// Proposes a name for a declaration, ignoring conflicts with others. A model with several uses is named for what they
// all share, so that its name suits each of them.
import { type Declaration, typeDescriptions, type Use } from "../declarations.js";
import { declaredOf, fieldsOf } from "../models/type-model.js";
import { asSpelledIn, subjectOf } from "./subject.js";
import { DURATION, nameOfPattern, wellKnownName } from "./well-known.js";
import { sharedWords, singular, split, usualSuffix, wordsOf } from "./words.js";

export interface Proposal {
  readonly words: readonly string[];
  /** Whether the name needs its owner's name as a prefix to mean anything. */
  readonly isVague: boolean;
  /** Whether the name comes from the sources, a description or from Kubernetes, and not from the names of fields. */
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

const CONJUNCTION = /^(?:And|Or|To|For|Of)$/;

/** The noun for an object of which nothing better is known. */
export const ENTRY = "Entry";

/** The longest name that is made of a model's own fields. */
const MOST_WORDS = 4;

export function wordsOfUse({ field, isElement }: Use): string[] {
  const words = wordsOf(field.replace(/^[^A-Za-z]+/, ""));
  if (words.length === 0) return ["Value"];
  return isElement ? singular(words) : words;
}

function isVague([only = "", ...others]: readonly string[]): boolean {
  return others.length === 0 && (VAGUE_WORDS.has(only) || only.length <= SHORT_WORD);
}

/** What the descriptions call the type. ConfigMapKeySelector and SecretKeySelector give KeySelector. */
function describedName({ uses }: Declaration): string | undefined {
  const subjects = [...new Set(typeDescriptions(uses).flatMap((description) => subjectOf(description) ?? []))];
  if (subjects.length <= 1) return subjects[0];
  const shared = sharedWords(subjects.map(split));
  return isVague(shared) ? undefined : shared.join("");
}

function establishedName(declaration: Declaration): string | undefined {
  const { model, describesElement } = declaration;
  const fields = fieldsOf(model).map(({ name }) => name);
  return describedName(declaration) ?? (describesElement ? undefined : wellKnownName(fields));
}

/** A small object can be called after its fields, as in HostPort. */
function wordsOfContent({ model }: Declaration, mostFields: number): string[] | undefined {
  const fields = fieldsOf(model).map(({ name }) => name);
  const words = fields.flatMap(wordsOf);
  const fits = fields.length > 1 && fields.length <= mostFields && words.length <= MOST_WORDS;
  return fits && /^[A-Z]/.test(words[0] ?? "") ? words : undefined;
}

/** A name for a model that is used by fields with unrelated names, such as `permitted` and `excluded`. */
function neutralName(declaration: Declaration): readonly string[] {
  const { model, uses } = declaration;
  const pattern = nameOfPattern(model.constraints);
  if (pattern !== undefined) return split(pattern);
  const fields = fieldsOf(model).map(({ name }) => name);
  if (fields.join() === "name") return ["Name", "Reference"];
  // With one owner, its name before "Entry" says more than a longer list of fields would.
  const hasOneOwner = new Set(uses.map(({ owner }) => owner)).size === 1;
  const content = wordsOfContent(declaration, hasOneOwner ? 2 : 3);
  if (content) return content;
  if (fields.length > 0) return [ENTRY];
  const usual = usualSuffix(uses.map(wordsOfUse));
  return usual.length > 0 ? usual : ["Value"];
}

/** The words that the fields which use it share: `keySecretRef` and `tokenSecretRef` give `SecretRef`. */
function nameOfFields(declaration: Declaration): readonly string[] {
  const names = declaration.uses.map(wordsOfUse);
  const run = sharedWords(names);
  if (names.every((words) => words.length === run.length)) return run;
  const shared = run.slice(CONJUNCTION.test(run[0] ?? "") ? 1 : 0);
  const isDuration = nameOfPattern(declaration.model.constraints) === DURATION;
  if (isDuration || !/^[A-Z]/.test(shared[0] ?? "")) return neutralName(declaration);
  // `Ref` alone would suggest that every reference has this type.
  const content = shared.join() === "Ref" ? wordsOfContent(declaration, 3) : undefined;
  return [...(content ?? []), ...shared];
}

export function propose(declaration: Declaration): Proposal {
  const declared = declaredOf(declaration.model)?.name;
  if (declared !== undefined) return { words: [declared], isVague: false, isEstablished: true };
  const established = establishedName(declaration);
  if (established !== undefined) return { words: split(established), isVague: false, isEstablished: true };
  const words = nameOfFields(declaration);
  const description = declaration.uses[0]?.value.description;
  return { words: asSpelledIn(words, description), isVague: isVague(words), isEstablished: false };
}
