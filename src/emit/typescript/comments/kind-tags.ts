// Writes a kind's tags, which express every part of a CRD except its schema.
import { defaultPlural } from "../../../compiler/markers/effects/plural.js";
import { sortedBy } from "../../../core/order.js";
import type { Crd, CrdVersion } from "../../../schema/crd.js";
import { commaList, flow, quoted, restOfLine, type Tag } from "./values.js";

type MaybeTag = Tag | false | undefined;

function entryTags(name: string, entries: Readonly<Record<string, string>> = {}): Tag[] {
  return sortedBy(Object.entries(entries), ([key]) => key).map((entry) => `${name} ${restOfLine(entry.join("="))}`);
}

/** Every version repeats these, so that removing one cannot change where the resources are served. */
function identityTags({ spec: { group, names, scope } }: Crd): MaybeTag[] {
  return [
    `group ${flow(group)}`,
    names.plural !== defaultPlural(names.kind) && `plural ${flow(names.plural)}`,
    scope !== "Namespaced" && `scope ${flow(scope)}`,
  ];
}

function crdTags({ metadata, spec: { names, conversion } }: Crd): MaybeTag[] {
  return [
    names.singular && `singular ${flow(names.singular)}`,
    names.listKind && `listKind ${flow(names.listKind)}`,
    names.shortNames && `shortNames ${commaList(names.shortNames)}`,
    names.categories && `categories ${commaList(names.categories)}`,
    ...entryTags("label", metadata.labels),
    ...entryTags("annotation", metadata.annotations),
    conversion && `conversion ${flow(conversion)}`,
  ];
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
    ...identityTags(crd),
    ...(version.storage ? crdTags(crd) : []),
    version.storage && crd.spec.versions.length > 1 && "storageVersion",
    ...versionTags(version),
  ];
  return tags.filter((tag): tag is Tag => Boolean(tag));
}
