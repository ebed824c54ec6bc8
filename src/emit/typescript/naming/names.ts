// Gives each declaration of one API version a name of its own.
import { groupBy } from "../../../core/order.js";
import type { Declaration } from "../declarations.js";
import { type Proposal, propose, wordsOfUse } from "./proposal.js";
import { NamePool } from "./reserved.js";
import { joined, split, usualEnding } from "./words.js";

export type Names = ReadonlyMap<Declaration, string>;

interface Applicant extends Proposal {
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

/** Of several that want one name, it goes to the one with the best claim, or to none. */
function outranks(applicant: Applicant, rival: Applicant): boolean {
  if (applicant.isAttested !== rival.isAttested) return applicant.isAttested;
  return applicant.declaration.uses.length > rival.declaration.uses.length;
}

/** What to put before a name to say whose it is. `names` has those of its owners. */
function ownerOf({ shape, uses }: Declaration, names: Names): readonly string[] {
  const owners = [...new Set(uses.map(({ owner }) => owner))];
  const stems = owners.map((owner) => split((names.get(owner) ?? "").replace(/(?<=.)Spec$/, "")));
  const usual = usualEnding(stems);
  if (usual.length > 0 || shape.form.is !== "object") return usual;
  return owners.length > 2 ? ["Common"] : (stems[0] ?? []);
}

/** The names to try, best first. */
function choicesOf(applicant: Applicant, rivals: readonly Applicant[], owner: readonly string[]): string[] {
  const { declaration, words, isVague, isAttested, ancestry } = applicant;
  const isInKind = declaration.uses.every((use) => use.owner.uses.length === 0);
  const needsOwner = !isAttested && owner.length > 0 && (isInKind || isVague);
  const underOwner = joined(owner, words);
  const distinctive = ancestry.filter((step) => !rivals.some((rival) => rival.ancestry.includes(step)));
  const underAncestor = distinctive.map((step) => joined(split(step), words));
  const ofFields = declaration.uses.map((use) => wordsOfUse(use).join(""));
  // As for the field `template` of a MachineTemplate.
  const setApart = underOwner + (declaration.shape.form.is === "object" ? "Config" : "Value");
  const qualified = needsOwner ? [underOwner, setApart] : [...underAncestor, underOwner, ...ofFields, setApart];
  const isAlone = !needsOwner && rivals.every((rival) => outranks(applicant, rival));
  return isAlone ? [words.join(""), ...qualified] : qualified.filter((name) => name !== words.join(""));
}

/** `declarations` has each after those that use it. */
export function nameAll(declarations: readonly Declaration[], reserved: readonly string[]): Names {
  const names = new Map<Declaration, string>();
  const applicants: Applicant[] = [];
  for (const declaration of declarations) {
    if (declaration.givenName !== undefined) names.set(declaration, declaration.givenName);
    else applicants.push({ ...propose(declaration), declaration, ancestry: ancestryOf(declaration) });
  }
  const pool = new NamePool([...reserved, ...names.values()]);
  const byWish = groupBy(applicants, ({ words }) => words.join(""));
  for (const applicant of applicants) {
    const rivals = byWish.get(applicant.words.join(""))?.filter((other) => other !== applicant) ?? [];
    const owner = ownerOf(applicant.declaration, names);
    const isWishOfOthers = (name: string): boolean => name !== applicant.words.join("") && byWish.has(name);
    const choices = choicesOf(applicant, rivals, owner).filter((name) => !isWishOfOthers(name));
    names.set(applicant.declaration, pool.claim(choices, joined(owner, applicant.words)));
  }
  return names;
}
