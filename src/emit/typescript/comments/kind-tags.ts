// Writes a kind's tags, which express every part of a CRD except its schema.
import { type FactRow, SHARED_FACTS } from "../../../compiler/markers/table.js";
import { isJsonList, isJsonObject, type JsonValue } from "../../../core/json.js";
import { sortedBy } from "../../../core/order.js";
import type { Crd, CrdVersion } from "../../../schema/crd.js";
import { commaList, flow, quoted, restOfLine, type Tag } from "./values.js";

type MaybeTag = Tag | false | undefined;

/** Every version repeats these, so that removing one cannot change where the resources are served. */
const isIdentity = ({ marker }: FactRow): boolean => marker === "plural" || marker === "scope";

/** Returns the tags that set one of the facts that versions share, as its row in the marker table describes it. */
function factTags(crd: Crd, row: FactRow): Tag[] {
  const { marker, merge, path } = row;
  const value = path.reduce<JsonValue | undefined>(
    (parent, key) => (isJsonObject(parent) ? parent[key] : undefined),
    crd,
  );
  if (value === undefined || value === "") return [];
  if (isIdentity(row) && value === row.otherwise?.({ kind: crd.spec.names.kind, isOnlyVersion: true })) return [];
  if (merge !== "agree-by-key") return [`${marker} ${isJsonList(value) ? commaList(value) : flow(value)}`];
  const entries = sortedBy(Object.entries(value as Readonly<Record<string, string>>), ([key]) => key);
  return entries.map((entry) => `${marker} ${restOfLine(entry.join("="))}`);
}

function versionTags(version: CrdVersion): MaybeTag[] {
  const { deprecationWarning, subresources, additionalPrinterColumns = [], selectableFields = [] } = version;
  const warning = deprecationWarning === undefined ? "" : ` ${quoted(deprecationWarning)}`;
  return [
    !version.served && "unserved",
    version.deprecated && `deprecated${warning}`,
    subresources?.status && "statusSubresource",
    subresources?.scale && `scaleSubresource ${flow(subresources.scale)}`,
    ...additionalPrinterColumns.map(
      ({ name, type, jsonPath, format, priority, description }) =>
        `printColumn ${flow({ name, type, jsonPath, format, priority, description })}`,
    ),
    ...selectableFields.map(({ jsonPath }) => `selectableField ${flow(jsonPath)}`),
  ];
}

/** Settings of the whole CRD are written once, on the storage version. */
export function kindTags(crd: Crd, version: CrdVersion): Tag[] {
  const tags = [
    `group ${flow(crd.spec.group)}`,
    ...SHARED_FACTS.filter(isIdentity).flatMap((row) => factTags(crd, row)),
    ...SHARED_FACTS.filter((row) => version.storage && !isIdentity(row)).flatMap((row) => factTags(crd, row)),
    version.storage && crd.spec.versions.length > 1 && "storageVersion",
    ...versionTags(version),
  ];
  return tags.filter((tag): tag is Tag => Boolean(tag));
}
