// Upstream: none
//
// The fields that one write of one resource loses because no webhook converts its version.
import type { Finding } from "../../core/finding.js";
import type { JsonObject } from "../../core/json.js";
import { diffJson } from "../../core/json-diff.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import type { CrdVersion, Schema } from "../../schema/crd.js";
import type { ValueFinding } from "../value-finding.js";
import type { Request } from "./admit.js";
import { applyDefaults } from "./apply-defaults.js";
import { pruneNulls, pruneUnknown } from "./prune.js";
import { asResource } from "./resource-schema.js";
import { storageVersionFor } from "./storage.js";

/** How many paths one `version-loses-data` message names. */
export const NAMED_PATHS = 5;

/** The paths in `object` that the version `from` keeps and the version `to` prunes, or where it does not keep a null. */
function lostBetween(object: JsonObject, from: CrdVersion, to: CrdVersion): DocumentPath[] {
  const [source, target] = [from.schema.openAPIV3Schema, to.schema.openAPIV3Schema];
  const pruned: ValueFinding[] = [];
  const kept = pruneNulls(source, pruneUnknown(asResource(source), object, [], []));
  const known = pruneUnknown(asResource(target), kept, [], pruned);
  const lostNulls = (schema: Schema): DocumentPath[] =>
    diffJson(known, applyDefaults(schema, pruneNulls(schema, known)), { pairItems: () => "index" })
      .filter(({ before }) => before === null)
      .map(({ path }) => path as DocumentPath);
  // A null that is replaced by the default is not a lost value.
  const defaulted = new Set(lostNulls(source).map(showPath));
  return [...pruned.map(({ at }) => at), ...lostNulls(target).filter((path) => !defaulted.has(showPath(path)))];
}

function listed(paths: readonly DocumentPath[]): string {
  const unnamed = paths.length - NAMED_PATHS;
  return paths.slice(0, NAMED_PATHS).map(showPath).join(", ") + (unnamed > 0 ? ` and ${unnamed} more` : "");
}

/** One warning at most, for the fields of the object that are not stored, and the stored ones that it erases. */
export function lostFieldWarnings({ crd, version, object, old, isStatusUpdate, isMeant }: Request): Finding[] {
  const storage = storageVersionFor(crd, version);
  if (storage === version) return [];
  // With a status subresource, each of the two endpoints ignores the other's part of the object in any case.
  const isWritten = ([field]: DocumentPath): boolean =>
    !version.subresources?.status || (field === "status") === (isStatusUpdate === true);
  const isNews = (path: DocumentPath): boolean => !isMeant?.("version-loses-data", path);
  const dropped = lostBetween(object, version, storage).filter(isWritten).filter(isNews);
  const erased = old ? lostBetween(old, storage, version).filter(isNews) : [];
  const [path] = [...dropped, ...erased];
  if (!path) return [];

  const clauses = [
    dropped.length > 0 && `drops ${listed(dropped)}, which ${storage.name} does not store`,
    erased.length > 0 && `erases the stored ${listed(erased)}, which ${version.name} does not have`,
  ].filter(Boolean);
  const message = `No webhook converts the versions of ${crd.spec.names.kind}, so this write through ${version.name} ${clauses.join(", and ")}.`;
  const remedy = dropped.length > 0 ? `Add the fields to ${storage.name}` : `Write it as ${storage.name}`;
  const fix = `${remedy}, or give the CRD a conversion webhook.`;
  return [{ code: "version-loses-data", at: dropped[0] ?? ["apiVersion"], path, message, fix }];
}
