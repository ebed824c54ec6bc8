// Gives each declaration of one API version a unique name.
import { groupBy } from "../../../core/order.js";
import type { Declaration } from "../declarations.js";
import { declaredOf, fieldsOf } from "../models/type-model.js";
import { ENTRY, type Proposal, propose, wordsOfUse } from "./proposal.js";
import { NamePool } from "./reserved.js";
import { joinOverlapping, sharedWords, split, wordsOf } from "./words.js";

export type Names = ReadonlyMap<Declaration, string>;

interface Candidate extends Proposal {
  readonly declaration: Declaration;
  /** The ancestor fields that all of its uses share, nearest first, and then the kind. */
  readonly ancestry: readonly string[];
}

/** The prefix for a model whose owners share no word. */
const COMMON = ["Common"];

/** `known` has the ancestry of each owner. */
function ancestryOf({ uses }: Declaration, known: ReadonlyMap<Declaration, readonly string[]>): string[] {
  const [first = [], ...others] = uses.map(({ owner }) => {
    const name = owner.uses.length > 0 ? sharedWords(owner.uses.map(wordsOfUse)).join("") : (owner.givenName ?? "");
    return [...(name === "Spec" || !/^[A-Z]/.test(name) ? [] : [name]), ...(known.get(owner) ?? [])];
  });
  return first.filter((step) => others.every((steps) => steps.includes(step)));
}

/** When several candidates propose one name, only one that outranks all the others gets it without a prefix. */
function outranks(candidate: Candidate, namesake: Candidate): boolean {
  if (candidate.isEstablished !== namesake.isEstablished) return candidate.isEstablished;
  return candidate.declaration.uses.length > namesake.declaration.uses.length;
}

/** The words that qualify a name by the types that use it. Those types are already in `names`. */
function ownerPrefix({ model, uses }: Declaration, names: Names): readonly string[] {
  const owners = [...new Set(uses.map(({ owner }) => owner))];
  const stems = owners.map((owner) => split((names.get(owner) ?? "").replace(/(?<=.)Spec$/, "")));
  const shared = sharedWords(stems);
  if (/^[A-Z]/.test(shared[0] ?? "")) return shared;
  return model.form.is === "object" ? COMMON : [];
}

/**
 * Names that tell a model from others with the same proposed name by a field that only it has, such as
 * AuthorizationWithCredentialsFile.
 */
function withOwnField({ declaration, words }: Candidate, namesakes: readonly Candidate[]): string[] {
  const fieldNames = ({ model }: Declaration): string[] => fieldsOf(model).map(({ name }) => name);
  const theirs = new Set(namesakes.flatMap((namesake) => fieldNames(namesake.declaration)));
  const own = fieldNames(declaration).filter((name) => !theirs.has(name));
  return own.map((name) => [...words, "With", ...wordsOf(name)].join(""));
}

/** The names to try, best first. */
function choicesOf(candidate: Candidate, namesakes: readonly Candidate[], owner: readonly string[]): string[] {
  const { declaration, words, isVague, isEstablished, ancestry } = candidate;
  const isInKind = declaration.uses.every((use) => use.owner.uses.length === 0);
  const needsOwner = !isEstablished && owner.length > 0 && (isInKind || isVague);
  const underOwner = joinOverlapping(owner, words);
  const distinctive = ancestry.filter((step) => !namesakes.some((namesake) => namesake.ancestry.includes(step)));
  const underAncestor = distinctive.map((step) => joinOverlapping(split(step), words));
  const fieldNames = [...new Set(declaration.uses.map((use) => wordsOfUse(use).join("")))];
  const ofField = fieldNames.length === 1 ? fieldNames : [];
  if (declaredOf(declaration.model))
    return [...ofField.map((name) => joinOverlapping(split(name), words)), ...underAncestor];
  const isNameless = words.join() === ENTRY;
  const byContent = owner === COMMON && (isNameless || namesakes.length > 0) ? withOwnField(candidate, namesakes) : [];
  // A suffix is needed where the prefix adds nothing, as for the field `template` of a MachineTemplate.
  const suffixed = underOwner + (declaration.model.form.is === "object" ? "Config" : "Value");
  const qualified = needsOwner
    ? [
        ...(owner === COMMON && namesakes.length > 0 ? underAncestor : []),
        ...(isNameless ? byContent : []),
        underOwner,
        ...byContent,
        suffixed,
      ]
    : [...underAncestor, ...byContent, underOwner, ...ofField, suffixed];
  const isAlone = !needsOwner && namesakes.every((namesake) => outranks(candidate, namesake));
  return isAlone ? [words.join(""), ...qualified] : qualified.filter((name) => name !== words.join(""));
}

/** Each of `declarations` must come after those that use it, since its name may start with theirs. */
export function nameAll(declarations: readonly Declaration[], reserved: readonly string[]): Names {
  const names = new Map<Declaration, string>();
  const candidates: Candidate[] = [];
  const ancestries = new Map<Declaration, readonly string[]>();
  const byDeclaredName = groupBy(declarations, ({ model, givenName }) => givenName ?? declaredOf(model)?.name ?? "");
  for (const declaration of declarations) {
    const ancestry = ancestryOf(declaration, ancestries);
    ancestries.set(declaration, ancestry);
    // A generic or recursive type has several models. The outermost keeps its name, and the others get a prefix.
    const declared = declaredOf(declaration.model)?.name;
    const keepsName = declared !== undefined && byDeclaredName.get(declared)?.[0] === declaration;
    const name = declaration.givenName ?? (keepsName ? declared : undefined);
    if (name !== undefined) names.set(declaration, name);
    else candidates.push({ ...propose(declaration), declaration, ancestry });
  }
  const pool = new NamePool([...reserved, ...names.values()]);
  const byProposal = groupBy(candidates, ({ words }) => words.join(""));
  for (const candidate of candidates) {
    const namesakes = byProposal.get(candidate.words.join(""))?.filter((other) => other !== candidate) ?? [];
    const owner = ownerPrefix(candidate.declaration, names);
    const isProposedByOthers = (name: string): boolean => name !== candidate.words.join("") && byProposal.has(name);
    const choices = choicesOf(candidate, namesakes, owner).filter((name) => !isProposedByOthers(name));
    names.set(candidate.declaration, pool.claim(choices, joinOverlapping(owner, candidate.words)));
  }
  return names;
}
