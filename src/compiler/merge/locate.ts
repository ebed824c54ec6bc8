// Maps a path in a generated CRD back to the TypeScript that set the value there.
import { isJsonList, isJsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { Location } from "../../core/location.js";
import { type DocumentPath, startsWith } from "../../core/path.js";
import type { Keyword, KindFact, ResolvedCrd, ResolvedVersion, SchemaNode } from "../model/resolved.js";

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
  // A finding about the type is more useful at the field than at the type's declaration.
  if (keyword === "type") return node.at;
  const fact = keyword === "pattern" ? node.patterns[0] : node.keywords.get(keyword as Keyword);
  return fact?.at ?? node.fragments.findLast(({ value }) => hasPath(value, [keyword]))?.at ?? node.at;
}

/** The path of a whole list is located at the list's first item. */
function inFacts(facts: readonly KindFact[], path: DocumentPath): Location | undefined {
  return facts.find(({ entries }) => entries.some((entry) => startsWith([...path, 0], entry.path)))?.at;
}

function inVersion(version: ResolvedVersion, path: DocumentPath): Location {
  if (path[0] === "schema") return inSchema(version.schema, path.slice(2));
  return path[0] === "name" ? version.name.at : (inFacts(version.facts, path) ?? version.at);
}

export function locateInSources(crd: ResolvedCrd, path: DocumentPath): Location {
  const [section, key, index, ...rest] = path;
  const version = section === "spec" && key === "versions" ? crd.versions[Number(index)] : undefined;
  if (version) return inVersion(version, rest);
  if (section === "spec" && key === "group") return crd.group.at;
  // The CRD's name is made from the plural.
  const isName = section === "metadata" && key !== "labels" && key !== "annotations";
  return inFacts(crd.facts, path) ?? (isName ? crd.plural.at : crd.kind.at);
}
