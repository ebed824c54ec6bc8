// The one walk over a schema.
import { RESOURCE_FIELDS } from "../apiserver/admission/children.js";
import type { Schema } from "./crd.js";
import type { DocumentPath } from "../core/path.js";
import { elementPath, propertyPath } from "../core/field-path.js";
import { isJsonObject } from "../core/json.js";

export const PRESERVE = "x-kubernetes-preserve-unknown-fields";
export const EMBEDDED = "x-kubernetes-embedded-resource";
export const INT_OR_STRING = "x-kubernetes-int-or-string";
export const LIST_TYPE = "x-kubernetes-list-type";
export const LIST_MAP_KEYS = "x-kubernetes-list-map-keys";
export const MAP_TYPE = "x-kubernetes-map-type";
export const VALIDATIONS = "x-kubernetes-validations";

export type Junctor = "allOf" | "anyOf" | "oneOf" | "not";

/** A schema node, and where it stands. */
export interface Site {
  readonly schema: Schema;
  readonly parent?: Site;
  /** The keys that lead here from the parent. */
  readonly steps: DocumentPath;
  /** The outermost `allOf`, `anyOf`, `oneOf` or `not` around it. Such a node checks values, but declares nothing. */
  readonly junctor?: Junctor;
}

/** Not a list of schemas, and not a boolean. */
export function asSchema(value: Schema | boolean | undefined): Schema | undefined {
  return isJsonObject(value) ? value : undefined;
}

export function fieldNames({ properties = {} }: Schema): string[] {
  return Object.keys(properties);
}

/** Fields come sorted, so that the findings do not depend on the order of keys. */
export function childSites(parent: Site): Site[] {
  const { schema } = parent;
  const children: Site[] = [];
  const add = (child: Schema | undefined, steps: DocumentPath, junctor?: Junctor): void => {
    if (child) children.push({ schema: child, parent, steps, junctor: parent.junctor ?? junctor });
  };
  for (const name of fieldNames(schema).sort()) add(schema.properties?.[name], ["properties", name]);
  add(asSchema(schema.items), ["items"]);
  add(asSchema(schema.additionalProperties), ["additionalProperties"]);
  for (const junctor of ["allOf", "anyOf", "oneOf"] as const) {
    schema[junctor]?.forEach((branch, index) => add(branch, [junctor, index], junctor));
  }
  add(schema.not, ["not"], "not");
  return children;
}

/** Every node, parents first. */
export function sitesIn(root: Schema): Site[] {
  const sites: Site[] = [];
  const visit = (site: Site): void => {
    sites.push(site);
    childSites(site).forEach(visit);
  };
  visit({ schema: root, steps: [] });
  return sites;
}

/** From the root down to the site itself. */
export function lineageOf(site: Site): Site[] {
  return site.parent ? [...lineageOf(site.parent), site] : [site];
}

export function documentPathOf(site: Site): DocumentPath {
  return lineageOf(site).flatMap(({ steps }) => steps);
}

/** The field of a custom resource that the node is about. */
export function fieldPathOf({ parent, steps: [keyword, name] }: Site): string {
  if (!parent) return "";
  const above = fieldPathOf(parent);
  if (keyword === "properties") return propertyPath(above, String(name));
  return keyword === "items" || keyword === "additionalProperties" ? elementPath(above) : above;
}

/** The root, or an embedded resource. */
export function isResource({ parent, schema }: Site): boolean {
  return !parent || schema[EMBEDDED] === true;
}

/** The `apiVersion`, `kind` or `metadata` of a resource. */
export function isMetaField({ parent, steps: [keyword, name] }: Site): boolean {
  const isMetaName = RESOURCE_FIELDS.includes(String(name));
  return keyword === "properties" && isMetaName && parent !== undefined && isResource(parent);
}
