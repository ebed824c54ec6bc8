// Gives each declaration of one API version a name of its own.
import { groupBy } from "../../model/order.js";
import type { Declaration } from "../declarations.js";
import { propose, wordsOfUse, type Proposal } from "./proposal.js";
import { NamePool } from "./reserved.js";
import { commonEnding, joined, split } from "./words.js";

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

/** The names to try, best first, and the one to fall back on. `names` has those of its owners. */
function choicesOf(applicant: Applicant, rivals: readonly Applicant[], names: Names): [string[], string] {
  const { declaration, words, isVague, isAttested, ancestry } = applicant;
  const owners = declaration.uses.map(({ owner }) => split((names.get(owner) ?? "").replace(/(?<=.)Spec$/, "")));
  const sharedOwner = commonEnding(owners);
  const underFirst = joined(owners[0] ?? [], words);
  const underAll = sharedOwner.length > 0 ? [joined(sharedOwner, words)] : [];
  const isInKind = declaration.uses.every(({ owner }) => owner.uses.length === 0);
  const isSharedValue = declaration.shape.form.is !== "object" && sharedOwner.length === 0;
  const needsOwner = !isAttested && (isInKind || (isVague && !isSharedValue));
  const alone = !needsOwner && rivals.every((rival) => outranks(applicant, rival)) ? [words.join("")] : [];
  const distinctive = ancestry.filter((step) => !rivals.some((rival) => rival.ancestry.includes(step)));
  const underAncestor = distinctive.map((step) => joined(split(step), words));
  const qualified = needsOwner ? [...underAll, underFirst, ...underAncestor] : [...underAncestor, ...underAll];
  return [[...alone, ...qualified.filter((name) => name !== words.join(""))], underFirst];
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
    const [choices, last] = choicesOf(applicant, rivals, names);
    const isOthers = (name: string): boolean => name !== applicant.words.join("") && byWish.has(name);
    names.set(
      applicant.declaration,
      pool.claim(
        choices.filter((name) => !isOthers(name)),
        last,
      ),
    );
  }
  return names;
}
