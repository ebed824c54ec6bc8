// From a path in a generated CRD back to the TypeScript that set the value there.
import { isJsonList, isJsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { Location } from "../../core/location.js";
import type { DocumentPath } from "../../core/path.js";
import type { Keyword, ResolvedCrd, ResolvedVersion, SchemaNode } from "../model/resolved.js";

function hasPath(value: JsonValue | undefined, [step, ...rest]: DocumentPath): boolean {
  if (step === undefined || isJsonList(value)) return value !== undefined;
  return isJsonObject(value) && hasPath(ownValue(value, String(step)), rest);
}

/** The places of what `to-schema.ts` puts in `allOf`, in the same order. */
function conditionPlaces({ patterns, keywords, constraints }: SchemaNode): Location[] {
  const hiddenEnum = keywords.has("nullable") ? keywords.get("enum") : undefined;
  return [...(patterns.length > 1 ? patterns : []), ...(hiddenEnum ? [hiddenEnum] : []), ...constraints].map(
    ({ at }) => at,
  );
}

/** The places of the entries of a keyword that several markers add to. */
function entryPlaces(node: SchemaNode, keyword: string | number): Location[] {
  if (keyword === "allOf") return conditionPlaces(node);
  return keyword === "x-kubernetes-validations" ? node.rules.map(({ at }) => at) : [];
}

function inSchema(node: SchemaNode, path: DocumentPath): Location {
  const [keyword, step, ...rest] = path;
  if (keyword === undefined) return node.at;
  const own = entryPlaces(node, keyword)[Number(step ?? 0)];
  if (own) return own;
  const fragment = node.fragments.findLast(({ value }) => hasPath(value, path));
  if (fragment) return fragment.at;
  const property = keyword === "properties" ? node.properties?.get(String(step)) : undefined;
  if (property) return inSchema(property.schema, rest);
  const child = keyword === "items" ? node.items : keyword === "additionalProperties" ? node.values : undefined;
  if (child) return inSchema(child, path.slice(1));
  // A type's own place is not worth more than the field's.
  if (keyword === "type") return node.at;
  const fact = keyword === "pattern" ? node.patterns[0] : node.keywords.get(keyword as Keyword);
  return fact?.at ?? node.fragments.findLast(({ value }) => hasPath(value, [keyword]))?.at ?? node.at;
}

function inVersion(version: ResolvedVersion, [key, step, ...rest]: DocumentPath): Location | undefined {
  switch (key) {
    case "schema":
      return inSchema(version.schema, rest);
    case "name":
    case "served":
    case "storage":
      return version[key].at;
    case "deprecated":
    case "deprecationWarning":
      return version.deprecated?.at;
    case "subresources":
      return step === "scale" ? version.scaleSubresource?.at : version.statusSubresource;
    case "additionalPrinterColumns":
      return version.columns[Number(step ?? 0)]?.at;
    case "selectableFields":
      return version.selectableFields[Number(step ?? 0)]?.at;
    default:
      return undefined;
  }
}

function inSpec(crd: ResolvedCrd, [key, step, ...rest]: DocumentPath): Location | undefined {
  if (key === "group" || key === "scope" || key === "conversion") return crd[key]?.at;
  if (key === "versions") {
    const version = crd.versions[Number(step)];
    return version && (inVersion(version, rest) ?? version.at);
  }
  if (step === "shortNames" || step === "categories") return crd[step][Number(rest[0] ?? 0)]?.at;
  return step === "plural" || step === "singular" || step === "listKind" ? crd[step].at : undefined;
}

export function locateInSources(crd: ResolvedCrd, [section, ...path]: DocumentPath): Location {
  if (section === "spec") return inSpec(crd, path) ?? crd.kind.at;
  if (section !== "metadata") return crd.kind.at;
  const [key, name] = path;
  const inMetadata = key === "labels" || key === "annotations" ? crd[key].get(String(name))?.at : crd.plural.at;
  return inMetadata ?? crd.kind.at;
}
