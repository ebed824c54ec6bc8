// The paths at which the versions of a CRD lose data now, and did not before.
import { type JsonObject, withoutUndefined } from "../../core/json.js";
import { EACH, type FieldPath, showPath, startsWith } from "../../core/path.js";
import type { Crd } from "../../schema/crd.js";
import { findSkew, type Skew } from "../skew/find-skew.js";
import type { Change } from "./change.js";

function messageOf({ effect, path, storageVersion, types, ofNull }: Skew): string {
  const stored = `the storage version ${storageVersion}`;
  if (types) return `It is ${types.served} here but ${types.stored} in ${stored}, and no webhook converts it.`;
  const lost = path.at(-1) === EACH ? ["undeclared fields", "them"] : ["the field", "it"];
  const [subject, object] = ofNull ? ["a null", "it"] : lost;
  return effect === "dropped"
    ? `No webhook converts, and ${stored} prunes ${subject}, so every write drops ${object}.`
    : `No webhook converts, and this version prunes ${subject} that ${stored} keeps, so any write through it erases ${object}.`;
}

function lossOf({ effect, storageVersion, types, ofNull }: Skew): JsonObject {
  return withoutUndefined({ effect, storageVersion, types, ofNull });
}

/** A type mismatch exists whichever version is stored, so its key ignores which of the two is the storage version. */
function keyOf({ effect, version, storageVersion }: Skew, path: FieldPath, ofNull = false): string {
  const versions = effect === "mistyped" ? [version, storageVersion].sort() : [version];
  return JSON.stringify([effect, versions, showPath(path), ofNull]);
}

/** `before` is absent for a new CRD. A loss that one of the `reported` changes already states is left out. */
export function newSkew(before: Crd | undefined, after: Crd, reported: readonly Change[] = []): Change[] {
  const known = new Set((before ? findSkew(before) : []).map((skew) => keyOf(skew, skew.path, skew.ofNull)));
  const wasLost = (skew: Skew): boolean =>
    known.has(keyOf(skew, skew.path, skew.ofNull)) ||
    skew.path.some((_, index) => known.has(keyOf(skew, skew.path.slice(0, index + 1))));
  const unstored = reported.filter(({ code }) => code === "storage-lacks-field").map(({ path = [] }) => path);
  const isReported = ({ effect, path }: Skew): boolean => {
    const field = path.at(-1) === EACH ? path.slice(0, -1) : path;
    return effect === "dropped" && unstored.some((each) => each.length === field.length && startsWith(field, each));
  };
  return findSkew(after)
    .filter((skew) => !wasLost(skew) && !isReported(skew))
    .map((skew) => {
      const name = after.spec.versions[Number(skew.at[2])]?.name;
      const index = before?.spec.versions.findIndex((version) => version.name === name) ?? -1;
      return {
        code: "version-loses-data",
        level: "breaking",
        kind: (before ?? after).spec.names.kind,
        version: skew.version,
        path: skew.path,
        message: messageOf(skew),
        values: { new: lossOf(skew) },
        at: skew.at,
        wasAt: index === -1 ? ["spec", "versions"] : skew.at.with(2, index),
      };
    });
}
