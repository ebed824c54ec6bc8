// Where a served version and the storage version disagree. Without a webhook, the server converts between them by
// changing `apiVersion` and pruning, so each such path loses or garbles data.
import { convertsByWebhook } from "../../apiserver/admission/storage.js";
import { compareText } from "../../core/order.js";
import { type DocumentPath, EACH, type FieldPath, showPath } from "../../core/path.js";
import type { Crd } from "../../schema/crd.js";
import { PRESERVE } from "../../schema/keywords.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import { childPairs, otherFields, type PlacedSchema, rootSchema, showType } from "../placed-schema.js";

/**
 * - `dropped`: the served version has a field that the storage version prunes, so it is dropped on every write.
 * - `mistyped`: they have different JSON types, so readers get what their schema forbids.
 * - `erased`: the served version prunes a field that is stored, so any write through it erases the field.
 */
export type SkewEffect = "dropped" | "mistyped" | "erased";

interface Mismatch {
  readonly effect: SkewEffect;
  /** Unless the effect is `mistyped`, a last step of `EACH` stands for the fields that an object does not declare. */
  readonly path: FieldPath;
  /** The place in the CRD that declares the field: in the storage version if it is `erased`, else in the served one. */
  readonly at: DocumentPath;
  /** Both versions have the field, and what is lost is a null in it. */
  readonly ofNull?: true;
  /** Set if the effect is `mistyped`. */
  readonly types?: { readonly served: string; readonly stored: string };
}

export interface Skew extends Mismatch {
  /** The name of the served version. */
  readonly version: string;
  readonly storageVersion: string;
}

const WORST_FIRST: readonly SkewEffect[] = ["dropped", "mistyped", "erased"];

function oneSided(served: PlacedSchema | undefined, stored: PlacedSchema | undefined, path: FieldPath): Mismatch[] {
  if (served) return stored ? [] : [{ effect: "dropped", path, at: served.at }];
  return stored ? [{ effect: "erased", path, at: stored.at }] : [];
}

/**
 * Whether one side declares a field of any type where the other has a scalar. Objects and lists are compared by their
 * parts instead, and a field that is only preserved as unknown is assumed to have the other side's type.
 */
function takesAnyForScalar(one: PlacedSchema, other: PlacedSchema): boolean {
  const isScalar = !["any", "object", "array"].includes(showType(other.schema));
  return isScalar && showType(one.schema) === "any" && !one.at.includes(PRESERVE);
}

/** The server prunes a null that a field does not allow. In a list it stays, where the other version refuses it. */
function nullMismatches(served: PlacedSchema, stored: PlacedSchema, path: FieldPath): Mismatch[] {
  const [inServed, inStored] = [served, stored].map(({ schema }) => schema.nullable === true);
  const isDeclared = [served, stored].every(({ at }) => !at.includes(PRESERVE));
  if (inServed === inStored || !isDeclared || showType(served.schema) !== showType(stored.schema)) return [];
  if (served.at.at(-1) !== "items" || path.at(-1) !== EACH)
    return [{ effect: inServed ? "dropped" : "erased", path, at: (inServed ? served : stored).at, ofNull: true }];
  const typeOf = ({ schema }: PlacedSchema): string => showType(schema) + (schema.nullable ? " or null" : "");
  return [{ effect: "mistyped", path, at: served.at, types: { served: typeOf(served), stored: typeOf(stored) } }];
}

function mismatches(served: PlacedSchema, stored: PlacedSchema, path: FieldPath): Mismatch[] {
  // A type that both versions use is one object.
  if (served.schema === stored.schema) return [];
  const types = { served: showType(served.schema), stored: showType(stored.schema) };
  const [type, otherType = type] = Object.values(types).filter((each) => each !== "any");
  if (type !== otherType || takesAnyForScalar(served, stored) || takesAnyForScalar(stored, served))
    return [{ effect: "mistyped", path, at: served.at, types }];

  const mayBeObject = type === undefined || type === "object";
  const ofUndeclared = mayBeObject ? oneSided(otherFields(served), otherFields(stored), [...path, EACH]) : [];
  const ofDeclared = childPairs(served, stored).flatMap(({ step, children: [inServed, inStored] }) => {
    if (inServed && inStored) return mismatches(inServed, inStored, [...path, step]);
    return step === EACH ? [] : oneSided(inServed, inStored, [...path, step]);
  });
  return [...nullMismatches(served, stored, path), ...ofUndeclared, ...ofDeclared];
}

function worstFirst(a: Skew, b: Skew): number {
  return (
    WORST_FIRST.indexOf(a.effect) - WORST_FIRST.indexOf(b.effect) ||
    compareVersionPriority(a.version, b.version) ||
    compareText(showPath(a.path), showPath(b.path))
  );
}

/** Sorted by effect, version and path. A field that is lost as a whole is listed without the fields within it. */
export function findSkew(crd: Crd): Skew[] {
  if (convertsByWebhook(crd)) return [];
  const versions = crd.spec.versions.map((version, index) => ({
    ...version,
    root: rootSchema(version.schema.openAPIV3Schema, ["spec", "versions", index]),
  }));
  const stored = versions.find(({ storage }) => storage);
  if (!stored) return [];
  return versions
    .filter((version) => version.served && version !== stored)
    .flatMap(({ name, root }) =>
      mismatches(root, stored.root, []).map((each) => ({ ...each, version: name, storageVersion: stored.name })),
    )
    .sort(worstFirst);
}

/** The path, or for `spec[*]` in an object that is pruned, "the undeclared fields of spec". */
export function showSkewPath({ effect, path, ofNull }: Skew): string {
  if (ofNull) return `a null in ${showPath(path)}`;
  if (effect === "mistyped" || path.at(-1) !== EACH) return showPath(path) || "the root";
  return `the undeclared fields of ${showPath(path.slice(0, -1)) || "the root"}`;
}
