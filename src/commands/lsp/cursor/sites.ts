// The places in the CRDs that a declaration describes.
import { covers } from "../../../compiler/acceptance/allowance.js";
import { placesOf } from "../../../compiler/acceptance/field-places.js";
import { schemaWriter } from "../../../compiler/merge/schema/to-schema.js";
import type { ResolvedCrd, ResolvedVersion } from "../../../compiler/model/resolved.js";
import type { OutlinedDeclaration } from "../../../compiler/parse/comments/outline.js";
import { fieldsAt } from "../../../compiler/position.js";
import type { ResolvedApi } from "../../../compiler/resolve.js";
import { ownValue } from "../../../core/json.js";
import { EACH, type FieldPath, type PathStep, showPath } from "../../../core/path.js";
import { elementCursor, fieldCursor, rootCursor, type SchemaCursor } from "../../../schema/walk.js";
import { type Field, stepInto } from "../../explain/fields.js";

/** One node of a version's schema: with the places in the sources, and as the server sees it. */
export interface Site {
  readonly crd: ResolvedCrd;
  readonly version: ResolvedVersion;
  readonly field: Field;
  readonly cursor: SchemaCursor;
}

const PROBE_KIND = "CrdgenProbe";

const write = schemaWriter((description) => description);

export function rootSite({ crd, version }: Pick<Site, "crd" | "version">): Site {
  return { crd, version, field: { path: [], node: version.schema }, cursor: rootCursor(write(version.schema)) };
}

/** A name that is no field of a map is one of its keys. */
function childSite(site: Site, step: PathStep): Site | undefined {
  const schema = typeof step === "string" ? ownValue(site.cursor.schema.properties, step) : undefined;
  if (typeof step === "string" && !schema && site.cursor.schema.type === "array") return undefined;
  const cursor = schema ? fieldCursor(site.cursor, step as string, schema) : elementCursor(site.cursor);
  const field = stepInto(site.field, schema ? step : EACH);
  return cursor && field && { ...site, cursor, field };
}

export function siteBeneath(site: Site, path: FieldPath): Site | undefined {
  return path.reduce<Site | undefined>((parent, step) => parent && childSite(parent, step), site);
}

/** A type may describe a field, or only the items or values in it. */
export function sitesOf(api: ResolvedApi, { name, extent }: OutlinedDeclaration): Site[] {
  const describedLevel = (site: Site | undefined): Site | undefined =>
    !site || placesOf(site.field.node).some((place) => covers(extent, place))
      ? site
      : describedLevel(childSite(site, EACH));
  return fieldsAt(api, name).flatMap(({ crd, version: versionName, path }) => {
    const version = crd.versions.find((each) => each.name.value === versionName);
    const site = version && siteBeneath(rootSite({ crd, version }), path);
    return describedLevel(site) ?? site ?? [];
  });
}

/** A kind to put at the end of a file, which gives a schema to a type that no kind uses yet. */
export function probeKind(type: string): string {
  return `\n/** @resource @group probe.example.com @version v1 */\nexport interface ${PROBE_KIND} { spec: ${type} }\n`;
}

/** Such as `Widget/v1.spec.size`. Gives nothing for the site of a type that no kind uses. */
export function showSite({ crd, version, field }: Site): string | undefined {
  const path = showPath(field.path);
  return crd.kind.value === PROBE_KIND ? undefined : `${crd.kind.value}/${version.name.value}${path && `.${path}`}`;
}
