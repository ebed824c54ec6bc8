// Where each node of a schema is written, and by whom: in a CRD file, or in types.
import { isWithinEmbeddedType } from "../../analysis/lint/embedded-types.js";
import type { SchemaOrigin } from "../../analysis/lint/rule.js";
import { FILE_VOCABULARY, type Vocabulary } from "../../apiserver/check/vocabulary.js";
import { TYPE_VOCABULARY } from "../../compiler/markers/vocabulary.js";
import { toDocument } from "../../compiler/merge/to-document.js";
import type { SchemaNode } from "../../compiler/model/resolved.js";
import { AUTHOR_TYPES } from "../../core/installation.js";
import type { Location } from "../../core/location.js";
import { remembered } from "../../core/memoize.js";
import { resolve } from "../../core/portable-path.js";
import type { CrdVersion, Schema } from "../../schema/crd.js";
import { ancestorsOf, documentPathOf, type SchemaCursor } from "../../schema/walk.js";
import type { LoadedCrd } from "../inputs/load-crds.js";

export interface LocatedOrigin extends SchemaOrigin {
  locate(cursor: SchemaCursor, keyword?: keyof Schema): Location;
}

type LocateNode = LocatedOrigin["locate"];

function fileOrigin(locate: LocateNode): LocatedOrigin {
  return {
    isOwn: (cursor) => !isWithinEmbeddedType(cursor),
    isDuration: () => false,
    dropsDescription: () => false,
    vocabularyAt: () => FILE_VOCABULARY,
    // With sorted keys, the `type` of a list may be hundreds of lines below the field's name.
    locate: (cursor, keyword) => locate(cursor, keyword === "type" ? undefined : keyword),
  };
}

const isElement = (cursor: SchemaCursor): cursor is SchemaCursor & { parent: SchemaCursor } =>
  cursor.parent !== undefined && cursor.steps[0] !== "properties";

const isInPackage = ({ file }: Location): boolean => file.split("/").includes("node_modules");

function isOnLinesOf({ file, line, endLine = line }: Location, place: Location): boolean {
  return place.file === file && place.line >= line && place.line <= endLine;
}

/** A node that only `@schema` declares has none. */
function nodeAt(root: SchemaNode, { parent, steps: [keyword, name] }: SchemaCursor): SchemaNode | undefined {
  if (!parent) return root;
  const holder = nodeAt(root, parent);
  if (keyword === "properties") return holder?.properties?.get(String(name))?.schema;
  return keyword === "items" ? holder?.items : holder?.values;
}

function typesOrigin(cwd: string, root: SchemaNode, kind: Location, locateNode: LocateNode): LocatedOrigin {
  const editable = new Map<string, boolean>();
  const isEditable = (place: Location): boolean =>
    remembered(
      editable,
      place.file,
      (file) => resolve(cwd, file) !== resolve(AUTHOR_TYPES) && (!isInPackage(place) || isInPackage(kind)),
    );
  const fieldPlace = (cursor: SchemaCursor): Location => {
    if (isElement(cursor)) return fieldPlace(cursor.parent);
    return cursor.parent ? (nodeAt(root, cursor)?.at ?? locateNode(cursor)) : kind;
  };
  // An alias that many fields use is reported at the alias, where one tag fixes them all.
  const locate: LocateNode = (cursor, keyword) => {
    const place = keyword && nodeAt(root, cursor)?.keywords.get(keyword)?.at;
    return place && isEditable(place) ? place : fieldPlace(cursor);
  };
  // An element that is written within its list or map has no comment of its own, and is reached through theirs.
  const tagPrefix = (cursor: SchemaCursor): string => {
    if (!isElement(cursor)) return "@";
    const holders = [locate(cursor.parent, "type"), fieldPlace(cursor)];
    if (!holders.some((holder) => isOnLinesOf(holder, locate(cursor, "type")))) return "@";
    return `${tagPrefix(cursor.parent)}${cursor.steps[0] === "items" ? "items" : "values"}.`;
  };
  return {
    isOwn: (cursor) => isEditable(fieldPlace(cursor)),
    isDuration: (cursor) => nodeAt(root, cursor)?.scalar === "Duration",
    dropsDescription: ({ parent }) =>
      (parent ? ancestorsOf(parent) : []).some((holder) =>
        nodeAt(root, holder)?.markers.some(({ spelling }) => spelling === "@noDescriptions"),
      ),
    vocabularyAt: (cursor): Vocabulary => ({
      ...TYPE_VOCABULARY,
      keyword: (name, value) => TYPE_VOCABULARY.keyword(name, value).replace(/^@/, tagPrefix(cursor)),
    }),
    locate,
  };
}

export function versionsWithOrigins(
  cwd: string,
  { crd, resolved, locate }: LoadedCrd,
): { version: CrdVersion; origin: LocatedOrigin }[] {
  // Descriptions are linted as they are written, before `maxDescriptionLength` shortens them.
  return (resolved ? toDocument(resolved) : crd).spec.versions.map((version, index) => {
    const base = ["spec", "versions", index, "schema", "openAPIV3Schema"];
    const locateNode: LocateNode = (cursor, keyword) =>
      locate([...base, ...documentPathOf(cursor), ...(keyword ? [keyword] : [])]);
    const types = resolved?.versions[index];
    return { version, origin: types ? typesOrigin(cwd, types.schema, types.at, locateNode) : fileOrigin(locateNode) };
  });
}
