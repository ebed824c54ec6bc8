// Ties the fields of a CRD to the declarations that they come from, in both directions.
import type { Subject } from "../../analysis/diff/acceptance.js";
import type { Location } from "../../core/location.js";
import { type DocumentPath, EACH, type FieldPath } from "../../core/path.js";
import type { ResolvedCrd, SchemaNode } from "../model/resolved.js";
import { covers, type Extent } from "./allowance.js";

/** The field that has this schema, and the types that it is made from. */
export function placesOf({ at, keywords, markers }: SchemaNode): Location[] {
  return [at, ...[...keywords.values(), ...markers].map((each) => each.at)];
}

const elementOf = ({ items, values }: SchemaNode): SchemaNode | undefined => items ?? values;

/**
 * The declarations of each field along a path in the CRD, innermost first. A list's items and a map's values count as a
 * part of their field.
 */
export function placesAlong(crd: ResolvedCrd, [, list, index, part, , ...steps]: DocumentPath): Location[][] {
  const version = list === "versions" ? crd.versions[Number(index)] : undefined;
  if (!version || part !== "schema") return [];
  const fields = [[version.at, ...placesOf(version.schema)]];
  for (let node: SchemaNode | undefined = version.schema; node;) {
    const keyword = steps.shift();
    if (keyword === "properties") {
      node = node.properties?.get(String(steps.shift()))?.schema;
      if (node) fields.unshift(placesOf(node));
    } else {
      node = keyword === "items" || keyword === "additionalProperties" ? elementOf(node) : undefined;
      if (node) fields[0]?.push(...placesOf(node));
    }
  }
  return fields;
}

/**
 * Each field that a declaration declares or, if there is none, whose type it describes. It comes as its own path, and
 * as that of its items or values.
 */
export function fieldsFrom(crds: readonly ResolvedCrd[], declaration: Extent): Subject[][] {
  const declared: Subject[][] = [];
  const described: Subject[][] = [];
  const visit = (node: SchemaNode, subject: Subject & { path: FieldPath }, own = node.at): void => {
    const levels: (typeof subject)[] = [];
    const places: Location[] = [];
    for (let level: SchemaNode | undefined = node; level; level = elementOf(level)) {
      const path: FieldPath = [...subject.path, ...levels.map((): typeof EACH => EACH)];
      levels.push({ ...subject, path });
      places.push(...placesOf(level));
      for (const [name, { schema }] of level.properties ?? []) visit(schema, { ...subject, path: [...path, name] });
    }
    if (covers(declaration, own)) declared.push(levels);
    else if (places.some((place) => covers(declaration, place))) described.push(levels);
  };
  for (const { kind, versions } of crds) {
    for (const { name, at, schema } of versions) visit(schema, { kind: kind.value, version: name.value, path: [] }, at);
  }
  return declared.length > 0 ? declared : described;
}
