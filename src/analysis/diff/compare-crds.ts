// Every change between two states of one CRD. Pure.
import { compareText } from "../../core/order.js";
import type { DocumentPath } from "../../core/path.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import { type Change, type Difference, levelOf } from "./change.js";
import { conversionStrategy, CRD_RULES } from "./crd-rules.js";
import { type Pair, pairUp } from "./pair-up.js";
import { compareSchemas } from "./schema/compare-schemas.js";
import { type Node, rootNode } from "./schema/node.js";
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

function inVersion({ name }: CrdVersion, difference: Difference): VersionChange {
  return { ...difference, level: levelOf(difference.code), version: name };
}

function schemaDifferences({ before, after }: Pair<PlacedVersion>): Difference[] {
  const root = ({ version, at }: PlacedVersion): Node =>
    rootNode(version.schema.openAPIV3Schema, [...at, "schema", "openAPIV3Schema"]);
  return compareSchemas({ before: root(before), after: root(after), path: "" });
}

function removedVersion({ version, at }: PlacedVersion): VersionChange {
  const role = version.storage ? "storage" : version.served ? "served" : "unserved";
  const code = role === "unserved" ? "version-changed" : "version-removed";
  return inVersion(version, { code, message: `The ${role} version was removed.`, before: at, after: VERSIONS });
}

function addedVersion({ version, at }: PlacedVersion): VersionChange {
  const message = version.storage ? "The version is new, and is the storage version." : "The version is new.";
  return inVersion(version, { code: "version-added", message, before: VERSIONS, after: at });
}

function keptVersion({ before, after }: Pair<PlacedVersion>): VersionChange[] {
  const settings = VERSION_RULES.flatMap((rule) => rule({ before: before.version, after: after.version })).map(
    ({ at, ...finding }) => ({ ...finding, before: [...before.at, ...at], after: [...after.at, ...at] }),
  );
  const changes = [...settings, ...schemaDifferences({ before, after })].map((each) => inVersion(after.version, each));
  const wasInUse = before.version.served || before.version.storage;
  return wasInUse ? changes : changes.map((change) => ({ ...change, level: "info" }));
}

/** Without a webhook, what is written through any version is pruned to the schema of the storage version. */
function movedStorage(oldCrd: Crd, newCrd: Crd): VersionChange[] {
  const storageName = oldCrd.spec.versions.find(({ storage }) => storage)?.name;
  const before = versionsOf(oldCrd).find(({ version }) => version.name === storageName);
  const after = versionsOf(newCrd).find(({ version }) => version.storage);
  if (!before || !after || after.version.name === storageName || conversionStrategy(newCrd) !== "None") return [];
  const message = `The new storage version drops what ${storageName} stored here.`;
  return schemaDifferences({ before, after })
    .filter(({ code }) => code === "field-removed" || code === "unknown-fields-dropped")
    .map((lost) => inVersion(after.version, { ...lost, code: "storage-lacks-field", message }));
}

function byVersionAndPath(a: VersionChange, b: VersionChange): number {
  return compareVersionPriority(a.version ?? "", b.version ?? "") || compareText(a.path ?? "", b.path ?? "");
}

/** The changes to the whole CRD come first, then each version's by field path. Either side may come from a cluster. */
export function compareCrds(before: Crd, after: Crd): Change[] {
  const shared = CRD_RULES.flatMap((rule) => rule({ before, after }));
  const { added, removed, kept } = pairUp(versionsOf(before), versionsOf(after), ({ version }) => version.name);
  const inVersions = [
    ...removed.map(removedVersion),
    ...added.map(addedVersion),
    ...kept.flatMap(keptVersion),
    ...movedStorage(before, after),
  ];
  return [
    ...shared.map((difference) => ({ ...difference, level: levelOf(difference.code) })),
    ...inVersions.sort(byVersionAndPath),
  ].map((change) => ({ ...change, kind: before.spec.names.kind }));
}
