// Gives each declaration of one API version a unique name.
import { groupBy } from "../../../core/order.js";
import type { Declaration } from "../declarations.js";
import { type Proposal, propose, wordsOfUse } from "./proposal.js";
import { NamePool } from "./reserved.js";
import { commonSuffix, joinOverlapping, split } from "./words.js";

export type Names = ReadonlyMap<Declaration, string>;

interface Candidate extends Proposal {
  readonly declaration: Declaration;
  /** The fields on the way to its first use, nearest first, and then the kind. */
  readonly ancestry: readonly string[];
}

function ancestryOf({ uses: [use] }: Declaration): string[] {
  if (!use) return [];
  const [ownerUse] = use.owner.uses;
  const owner = ownerUse ? wordsOfUse(ownerUse).join("") : (use.owner.givenName ?? "");
  return [...(owner === "Spec" ? [] : [owner]), ...ancestryOf(use.owner)];
}

/** When several candidates propose one name, only one that outranks all the others gets it without a prefix. */
function outranks(candidate: Candidate, rival: Candidate): boolean {
  if (candidate.isEstablished !== rival.isEstablished) return candidate.isEstablished;
  return candidate.declaration.uses.length > rival.declaration.uses.length;
}

/** The words that qualify a name by the types that use it. Those types are already in `names`. */
function ownerPrefix({ shape, uses }: Declaration, names: Names): readonly string[] {
  const owners = [...new Set(uses.map(({ owner }) => owner))];
  const stems = owners.map((owner) => split((names.get(owner) ?? "").replace(/(?<=.)Spec$/, "")));
  const usual = commonSuffix(stems);
  if (usual.length > 0 || shape.form.is !== "object") return usual;
  return owners.length > 2 ? ["Common"] : (stems[0] ?? []);
}

/** The names to try, best first. */
function choicesOf(candidate: Candidate, rivals: readonly Candidate[], owner: readonly string[]): string[] {
  const { declaration, words, isVague, isEstablished, ancestry } = candidate;
  const isInKind = declaration.uses.every((use) => use.owner.uses.length === 0);
  const needsOwner = !isEstablished && owner.length > 0 && (isInKind || isVague);
  const underOwner = joinOverlapping(owner, words);
  const distinctive = ancestry.filter((step) => !rivals.some((rival) => rival.ancestry.includes(step)));
  const underAncestor = distinctive.map((step) => joinOverlapping(split(step), words));
  const ofFields = declaration.uses.map((use) => wordsOfUse(use).join(""));
  // A suffix is needed where the prefix adds nothing, as for the field `template` of a MachineTemplate.
  const suffixed = underOwner + (declaration.shape.form.is === "object" ? "Config" : "Value");
  const qualified = needsOwner ? [underOwner, suffixed] : [...underAncestor, underOwner, ...ofFields, suffixed];
  const isAlone = !needsOwner && rivals.every((rival) => outranks(candidate, rival));
  return isAlone ? [words.join(""), ...qualified] : qualified.filter((name) => name !== words.join(""));
}

/** Each of `declarations` must come after those that use it, since its name may start with theirs. */
export function nameAll(declarations: readonly Declaration[], reserved: readonly string[]): Names {
  const names = new Map<Declaration, string>();
  const candidates: Candidate[] = [];
  for (const declaration of declarations) {
    if (declaration.givenName !== undefined) names.set(declaration, declaration.givenName);
    else candidates.push({ ...propose(declaration), declaration, ancestry: ancestryOf(declaration) });
  }
  const pool = new NamePool([...reserved, ...names.values()]);
  const byProposal = groupBy(candidates, ({ words }) => words.join(""));
  for (const candidate of candidates) {
    const rivals = byProposal.get(candidate.words.join(""))?.filter((other) => other !== candidate) ?? [];
    const owner = ownerPrefix(candidate.declaration, names);
    const isProposedByOthers = (name: string): boolean => name !== candidate.words.join("") && byProposal.has(name);
    const choices = choicesOf(candidate, rivals, owner).filter((name) => !isProposedByOthers(name));
    names.set(candidate.declaration, pool.claim(choices, joinOverlapping(owner, candidate.words)));
  }
  return names;
}
