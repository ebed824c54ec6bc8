// Every change between two states of one CRD.
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import { compareText } from "../../core/order.js";
import type { DocumentPath } from "../../core/path.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import { rootSchema } from "../placed-schema.js";
import { type Change, type ChangeFinding, levelOf, rebased, shownField } from "./change.js";
import { conversionStrategy, CRD_RULES } from "./crd-rules.js";
import { newSkew } from "./new-skew.js";
import { type Pair, pairUp } from "./pair-up.js";
import { compareSchemas } from "./schema/compare-schemas.js";
import { type Node, nodeOf } from "./schema/node.js";
import { VERSION_RULES } from "./version-rules.js";

interface PlacedVersion {
  readonly version: CrdVersion;
  readonly at: DocumentPath;
}

type VersionChange = Omit<Change, "kind">;

const VERSIONS = ["spec", "versions"];

function versionsOf({ spec }: Crd): PlacedVersion[] {
  return spec.versions.map((version, index) => ({ version, at: [...VERSIONS, index] }));
}

function inVersion({ name }: CrdVersion, finding: ChangeFinding): VersionChange {
  return { ...finding, level: finding.level ?? levelOf(finding.code), version: name };
}

function schemaChanges({ before, after }: Pair<PlacedVersion>): Promise<ChangeFinding[]> {
  const root = ({ version, at }: PlacedVersion): Node => nodeOf(rootSchema(version.schema.openAPIV3Schema, at));
  return compareSchemas({ before: root(before), after: root(after), path: [] });
}

/** Only a CRD that was read from a cluster has a status. */
function wasStored(name: string, { status }: JsonObject): boolean {
  return isJsonObject(status) && isJsonList(status.storedVersions) && status.storedVersions.includes(name);
}

function removedVersion({ version, at }: PlacedVersion, crd: Crd): VersionChange {
  const old = { served: Boolean(version.served), stored: version.storage || wasStored(version.name, crd) };
  const removal = (message: string): VersionChange =>
    inVersion(version, { code: "version-removed", message, at: VERSIONS, wasAt: at, values: { old } });
  if (version.storage || version.served)
    return removal(`The ${version.storage ? "storage" : "served"} version was removed.`);
  if (wasStored(version.name, crd))
    return removal("The unserved version was removed, but status.storedVersions lists it.");
  const message = "The unserved version was removed. A cluster may still have objects that are stored in it.";
  return { ...removal(message), level: "risky" };
}

function addedVersion({ version, at }: PlacedVersion): VersionChange {
  const message = version.storage ? "The version is new, and is the storage version." : "The version is new.";
  return inVersion(version, { code: "version-added", message, at, wasAt: VERSIONS });
}

async function keptVersion({ before, after }: Pair<PlacedVersion>): Promise<VersionChange[]> {
  const settings = VERSION_RULES.flatMap((rule) => rule({ before: before.version, after: after.version })).map(
    (finding) => rebased(finding, { before: before.at, after: after.at }),
  );
  const findings = [...settings, ...(await schemaChanges({ before, after }))];
  const changes = findings.map((finding) => inVersion(after.version, finding));
  const wasInUse = before.version.served || before.version.storage;
  return wasInUse ? changes : changes.map((change) => ({ ...change, level: "info" }));
}

/** Without a webhook, what is written through any version is pruned to the schema of the storage version. */
async function movedStorage(oldCrd: Crd, newCrd: Crd): Promise<VersionChange[]> {
  const storageName = oldCrd.spec.versions.find(({ storage }) => storage)?.name;
  const before = versionsOf(oldCrd).find(({ version }) => version.name === storageName);
  const after = versionsOf(newCrd).find(({ version }) => version.storage);
  if (!before || !after || after.version.name === storageName || conversionStrategy(newCrd) !== "None") return [];
  const message = `The new storage version drops what ${storageName} stored here.`;
  return (await schemaChanges({ before, after }))
    .filter(({ code }) => code === "field-removed" || code === "unknown-fields-dropped")
    .map((lost) =>
      inVersion(after.version, {
        ...lost,
        code: "storage-lacks-field",
        message,
        values: { old: { storageVersion: storageName } },
      }),
    );
}

function byVersionAndPath(a: VersionChange, b: VersionChange): number {
  return (
    compareVersionPriority(a.version ?? "", b.version ?? "") || compareText(shownField(a) ?? "", shownField(b) ?? "")
  );
}

/** The changes to the whole CRD come first, then each version's by field path. Either side may come from a cluster. */
export async function compareCrds(before: Crd, after: Crd): Promise<Change[]> {
  const shared = CRD_RULES.flatMap((rule) => rule({ before, after }));
  const { added, removed, kept } = pairUp(versionsOf(before), versionsOf(after), ({ version }) => version.name);
  const inVersions = [
    ...removed.map((each) => removedVersion(each, before)),
    ...added.map(addedVersion),
    ...(await Promise.all(kept.map(keptVersion))).flat(),
    ...(await movedStorage(before, after)),
  ];
  const ofKind = (change: VersionChange): Change => ({ ...change, kind: before.spec.names.kind });
  const reported = inVersions.map(ofKind);
  return [
    ...shared.map((finding) => ofKind({ ...finding, level: levelOf(finding.code) })),
    ...[...reported, ...newSkew(before, after, reported)].sort(byVersionAndPath),
  ];
}
