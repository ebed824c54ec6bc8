// What the word at the cursor refers to, in a marker's value.
import { fieldNamed } from "../../../apiserver/cel/typing/field-names.js";
import { DYN } from "../../../apiserver/cel/typing/types.js";
import { leadingSteps } from "../../../apiserver/check/crd-rules/columns.js";
import { EACH, type FieldPath } from "../../../core/path.js";
import { fieldPathOf } from "../../../schema/walk.js";
import type { Span } from "../workspace/source-text.js";
import type { Cursor } from "./cursor.js";
import { RuleScope, selfAt } from "./rule-scope.js";
import { rootSite, type Site, siteBeneath } from "./sites.js";
import { indexIn, type ValuePart, wordIn } from "./value-parts.js";
import { hintsFor } from "./written-markers.js";

export const PATH_LETTER = /[\w$-]/;

export interface FieldReference extends Span {
  readonly site: Site;
}

/** The scope of the word at the cursor, in a part that is an expression. */
export function ruleScopeAt(cursor: Cursor, part: ValuePart): RuleScope {
  const { release } = cursor.project;
  const [site] = cursor.markedSites;
  const isOptional = cursor.marker?.parts.some(
    ({ keys, text }) => keys[0] === "optionalOldSelf" && text.trim() === "true",
  );
  const before = part.text.slice(0, wordIn(part, indexIn(part, cursor.offset)).index);
  return new RuleScope(before, (site && selfAt(site, release)?.type) ?? DYN, isOptional ?? false, release);
}

/** The site of the value, or of the object with the key, at a part of a default or an example. */
export function instanceSite(site: Site | undefined, keys: readonly string[]): Site | undefined {
  if (site?.cursor.schema.type === "array") return instanceSite(siteBeneath(site, [EACH]), keys);
  const [key, ...rest] = keys;
  return site && key !== undefined ? instanceSite(siteBeneath(site, [key]), rest) : site;
}

function inRule(cursor: Cursor, part: ValuePart, site: Site): FieldReference | undefined {
  const { word, start, end } = wordIn(part, indexIn(part, cursor.offset));
  const scope = ruleScopeAt(cursor, part);
  const [{ owner }, name] = [scope, fieldNamed(word)];
  const isSelf = scope.receiver === undefined && (word === "self" || word === "oldSelf");
  if (word === "" || scope.isInString) return undefined;
  if (isSelf) return { start, end, site };
  const field = owner && name !== undefined && siteBeneath(rootSite(site), [...fieldPathOf(owner.cursor), name]);
  return field ? { start, end, site: field } : undefined;
}

export function fieldReferenceAt(cursor: Cursor): FieldReference | undefined {
  const { marker, part, offset } = cursor;
  const subject = marker && part && hintsFor(marker, part).subject;
  const [site] = subject ? cursor.markedSites : [];
  if (!part || !site) return undefined;
  const beneath = (from: Site | undefined, path: FieldPath, { start, end }: Span): FieldReference | undefined => {
    const found = from && start < end ? siteBeneath(from, path) : undefined;
    return found && { start, end, site: found };
  };
  const name = part.text.trim();
  if (subject === "instance")
    return part.role === "key" ? beneath(instanceSite(site, part.keys), [name], part) : undefined;
  if (part.role === "key") return undefined;
  if (subject === "expression") return inRule(cursor, part, site);
  if (subject === "field") return beneath(site, [name], part);
  if (subject === "itemField") return beneath(site, [EACH, name], part);
  if (subject !== "path" && subject !== "ownPath") return undefined;
  const step = wordIn(part, indexIn(part, offset), PATH_LETTER);
  const { steps, rest } = leadingSteps(part.text.slice(0, step.index + step.word.length));
  return rest === "" ? beneath(site, steps, step) : undefined;
}
