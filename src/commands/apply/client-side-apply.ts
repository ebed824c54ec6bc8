// Takes a CRD over from client-side apply, as `kubectl apply --server-side` does. Forcing a conflict moves only that
// field. The others would stay with a manager that never comes back, so no later file could remove them.
import { isJsonList, isJsonObject, type JsonValue, sameJson } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import { applyRequest } from "../../runtime/apply-if-changed.js";
import { changedPaths } from "../../runtime/changed-paths.js";
import { type ApplyOutcome, type Cluster, ClusterError } from "../../runtime/index.js";
import { RUNTIME_LIMITS } from "../../runtime/limits.js";
import {
  entriesOf,
  type FieldSet,
  hasField,
  isAppliedBy,
  type ManagedFieldsEntry,
} from "../../runtime/managed-fields.js";
import type { Crd } from "../../schema/crd.js";
import { LAST_APPLIED } from "../../schema/keywords.js";
import { crdPath, type LiveCrd, readCrd } from "./live-crd.js";

const LAST_APPLIED_PATH = ["metadata", "annotations", LAST_APPLIED];

/** Client-side apply is known by its annotation, since its manager may have any name. */
export function isClientSideApply(entry: ManagedFieldsEntry): boolean {
  return entry.operation === "Update" && !entry.subresource && hasField(entry, LAST_APPLIED_PATH);
}

function union(a: FieldSet = {}, b: FieldSet = {}): FieldSet {
  return Object.fromEntries(Object.keys({ ...a, ...b }).map((key) => [key, union(a[key], b[key])]));
}

function fieldsOf(entries: readonly ManagedFieldsEntry[]): FieldSet {
  return entries.reduce<FieldSet>((all, { fieldsV1 }) => union(all, fieldsV1), {});
}

/** The step to an item of a list: `v:` with its value, or `k:` with its keys. */
function stepTo(item: JsonValue, fields: FieldSet): string | undefined {
  return Object.keys(fields).find((step) => {
    if (!/^[kv]:/.test(step)) return false;
    const wanted = JSON.parse(step.slice(2)) as JsonValue;
    return sameJson(item, isJsonObject(item) && isJsonObject(wanted) ? { ...item, ...wanted } : wanted);
  });
}

/** `value` without the fields that are `released`, and not `kept` by any manager. */
function withoutFields(
  value: JsonValue,
  released: FieldSet | undefined,
  kept: FieldSet | undefined,
): JsonValue | undefined {
  if (!released) return value;
  if (!kept && ("." in released || Object.keys(released).length === 0)) return undefined;
  const within = (child: JsonValue | undefined, step = ""): JsonValue | undefined =>
    child === undefined ? child : withoutFields(child, released[step], kept?.[step]);
  if (isJsonList(value))
    return value.map((item) => within(item, stepTo(item, released))).filter((item) => item !== undefined);
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => [key, within(child, `f:${key}`)] as const);
  return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
}

async function patchCrd(cluster: Cluster, name: string, values: object, dryRun?: "All"): Promise<LiveCrd> {
  const body = Object.entries(values).map(([path, value]: [string, unknown]) => ({ op: "replace", path, value }));
  const contentType = "application/json-patch+json";
  return (await cluster.request({ method: "PATCH", path: crdPath(name), query: { dryRun }, contentType, body }))
    .body as LiveCrd;
}

/**
 * Predicts a forced apply after `takeOver`, given its dry run `forced`. One dry run cannot show two writes, so the
 * fields are removed here, and the server validates and defaults the remaining spec. Returns undefined if there is
 * nothing to take over, or if only the annotation would be removed.
 */
export async function previewTakeOver(
  cluster: Cluster,
  desired: Crd,
  fieldManager: string,
  forced: ApplyOutcome<LiveCrd>,
): Promise<ApplyOutcome<LiveCrd> | undefined> {
  if (!entriesOf(forced.object).some(isClientSideApply)) return undefined;
  const { name } = desired.metadata;
  // An unchanged outcome has the live CRD, which does not show the fields that we would own.
  const request = applyRequest(desired, { path: crdPath(name) }, { fieldManager, force: true, dryRun: true });
  const next = (await cluster.request(request)).body as LiveCrd;
  const released = entriesOf(next).filter(isClientSideApply);
  const kept = entriesOf(next).filter((entry) => !isClientSideApply(entry));
  const left = withoutFields(next, fieldsOf(released), fieldsOf(kept)) as LiveCrd;
  const { spec } = await patchCrd(cluster, name, { "/spec": left.spec }, "All");
  const previous = forced.outcome === "changed" ? forced.previous : forced.object;
  const object = { ...left, spec, status: forced.object.status };
  const paths = changedPaths(previous, object);
  const isChanged = forced.outcome === "changed" || paths.some((path) => path !== showPath(LAST_APPLIED_PATH));
  return isChanged ? { outcome: "changed", object, previous, paths } : undefined;
}

/** Returns the fields of client-side apply to `fieldManager`, whose next apply removes those that it does not have. */
export async function takeOver(cluster: Cluster, name: string, fieldManager: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    const live = await readCrd(cluster, name);
    const entries = entriesOf(live);
    const merged = entries.filter((entry) => isClientSideApply(entry) || isAppliedBy(entry, { fieldManager }));
    if (!merged.some(isClientSideApply)) return;
    const ours = { ...merged[0], manager: fieldManager, operation: "Apply", fieldsV1: fieldsOf(merged) };
    try {
      await patchCrd(cluster, name, {
        "/metadata/managedFields": [ours, ...entries.filter((entry) => !merged.includes(entry))],
        // The server refuses the patch if the entries have changed since they were read.
        "/metadata/resourceVersion": live.metadata.resourceVersion,
      });
      return;
    } catch (error) {
      if (!(error instanceof ClusterError) || error.code !== "stale" || tries === RUNTIME_LIMITS.tries) throw error;
    }
  }
}
