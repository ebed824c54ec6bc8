// What a live CRD says about the migration of its objects.
import { entryFor, isAccepted } from "../../analysis/diff/acceptance.js";
import { findSkew } from "../../analysis/skew/find-skew.js";
import { convertsByWebhook } from "../../apiserver/admission/storage.js";
import { DiagnosticError } from "../../core/diagnostic.js";
import { compareText } from "../../core/order.js";
import type { FieldPath } from "../../core/path.js";
import { ANYTHING, bodyLayout, type SchemaLayout } from "../../runtime/conversion/layout.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import { fieldPathIn } from "../../testing/nodes.js";
import type { LiveCrd } from "../apply/live-crd.js";
import type { MigrateOptions } from "./options.js";

/** A field of a version that a rewrite loses. With an empty path, it may be any field. */
export interface Loss {
  readonly version: string;
  readonly path: FieldPath;
}

/** An object is read in one version, and compared with the result of a dry run through that one or another. */
export interface Comparison {
  readonly readIn: string;
  readonly dryRunIn: string;
}

export interface MigrationPlan {
  readonly crd: LiveCrd;
  readonly hasWebhook: boolean;
  readonly storageVersion: string;
  /** The versions in `status.storedVersions`, other than the storage version. */
  readonly oldVersions: readonly string[];
  /** Objects are patched through this one. */
  readonly via: string;
  readonly servedVersions: readonly string[];
  readonly comparisons: readonly Comparison[];
  /** Losses that no comparison can show, since objects may be stored in a version in which they cannot be read. */
  readonly unseenLosses: readonly Loss[];
  readonly accepts: (loss: Loss) => boolean;
  readonly layoutOf: (version: string) => SchemaLayout;
}

const CODE = "migration-loses-data";

type AcceptOptions = Pick<MigrateOptions, "accept" | "allow">;

/** The fields of old versions that the storage version prunes, whether or not those are still served. */
function prunedFields(crd: LiveCrd, oldVersions: readonly string[]): Loss[] {
  const versions = crd.spec.versions.map((version) => ({ ...version, served: oldVersions.includes(version.name) }));
  return findSkew({ ...crd, spec: { ...crd.spec, versions } }).filter(({ effect }) => effect === "dropped");
}

export function planMigration(crd: LiveCrd, { accept, allow }: AcceptOptions = {}): MigrationPlan {
  const { versions, names } = crd.spec;
  const accepts = ({ version, path }: Loss): boolean =>
    allow?.includes(CODE) === true || isAccepted({ code: CODE, kind: names.kind, version, path }, accept);
  const hasWebhook = convertsByWebhook(crd);
  const storage = versions.find((version) => version.storage);
  const served = versions.filter((version) => version.served);
  const servedVersions = served.map(({ name }) => name).sort(compareVersionPriority);
  // Without a webhook, a write through any other version would prune the fields that it lacks.
  const via = storage?.served ? storage.name : servedVersions.find(() => hasWebhook);
  if (!storage || via === undefined) {
    throw new DiagnosticError("migration-incomplete", {
      message: `The storage version of ${crd.metadata.name} is not served, so its objects cannot be rewritten.`,
      fix: "Serve the storage version, and run the command again.",
    });
  }
  const oldVersions = (crd.status?.storedVersions ?? []).filter((name) => name !== storage.name);
  // A webhook may lose any field, and only a read in the version that an object is stored in goes around it.
  const anyField = [...oldVersions, storage.name].map((version) => ({ version, path: [] }));
  const atRisk = (hasWebhook ? anyField : prunedFields(crd, oldVersions)).filter((loss) => !accepts(loss));
  const readable = oldVersions.filter(
    (name) => servedVersions.includes(name) && atRisk.some(({ version }) => version === name),
  );
  const comparisons =
    hasWebhook && readable.length > 0
      ? readable.map((name) => ({ readIn: name, dryRunIn: name }))
      : [via, ...readable].map((name) => ({ readIn: name, dryRunIn: via }));
  const layouts = new Map(versions.map(({ name, schema }) => [name, bodyLayout(schema.openAPIV3Schema)]));
  return {
    crd,
    hasWebhook,
    storageVersion: storage.name,
    oldVersions,
    via,
    servedVersions,
    comparisons,
    unseenLosses: atRisk.filter(({ version }) => !servedVersions.includes(version)),
    accepts,
    layoutOf: (version) => layouts.get(version) ?? ANYTHING,
  };
}

/** The loss as `accept` knows it, with `[*]` for each index of a list and each key of a map. */
export function asField(plan: MigrationPlan, { version, path }: Loss): Loss {
  // An annotation or a label is accepted by its name.
  return { version, path: path[0] === "metadata" ? path : fieldPathIn(plan.layoutOf(version), path) };
}

/** The step that accepts these losses and no others. */
export function acceptStep(plan: MigrationPlan, losses: Iterable<Loss>): string {
  const { kind } = plan.crd.spec.names;
  const entries = new Set([...losses].map((loss) => entryFor(CODE, { kind, ...asField(plan, loss) })));
  return `add ${[...entries].sort(compareText).join(", ")} to accept in crdgen.yaml`;
}
