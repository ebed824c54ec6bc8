// Renders one version's schema as a section for each object, with a table of its fields.
import { showPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { elementCursor, fieldCursors, fieldNames, fieldPathOf, type SchemaCursor } from "../../schema/walk.js";
import { type Anchors, heading } from "./anchors.js";
import { constraintsOf, elementOf, typeName } from "./constraints.js";
import { markdownCode, markdownTable, markdownText } from "./escape.js";
import { paragraphs, valueCode } from "./prose.js";

interface Section {
  readonly cursor: SchemaCursor;
  readonly path: string;
  readonly anchor: string;
}

const COLUMNS = ["Field", "Type", "Default", "Description", "Constraints"];

/** Looks through any lists and maps for an object that has fields. */
function objectWithin(cursor: SchemaCursor): SchemaCursor | undefined {
  const element = elementCursor(cursor, "items") ?? elementCursor(cursor, "additionalProperties");
  if (element) return objectWithin(element);
  return fieldNames(cursor.schema).length > 0 ? cursor : undefined;
}

function description(schema: Schema): string {
  const example = schema.example === undefined ? [] : [`Example: ${valueCode(schema.example)}`];
  const own = paragraphs(schema.description ?? elementOf(schema)?.description);
  const { url, description: label } = schema.externalDocs ?? {};
  const further = url ? [`${markdownText(label || "See")}: ${markdownCode(url)}`] : [];
  return [...paragraphs(schema.title), ...own, ...example, ...further].join("<br><br>");
}

/** The table of an object, then the sections of the objects within it. `name` makes their anchors unique. */
export function objectBlocks(object: SchemaCursor, name: string, anchors: Anchors): string[] {
  const sections: Section[] = [];
  const addSection = (cursor: SchemaCursor): string => {
    const path = showPath(fieldPathOf(cursor));
    const anchor = anchors.create(`${name} ${path}`);
    sections.push({ cursor, path, anchor });
    return `[object](#${anchor})`;
  };
  const row = ([key, field]: [string, SchemaCursor]): string[] => {
    const { schema } = field;
    const within = objectWithin(field);
    return [
      markdownCode(key) + (object.schema.required?.includes(key) ? " (required)" : ""),
      typeName(schema, within && addSection(within)),
      schema.default === undefined ? "" : valueCode(schema.default),
      description(schema),
      constraintsOf(schema).join("<br>"),
    ];
  };
  // The root's apiVersion and kind get no row, since the version's heading gives their values.
  const isShown = (key: string): boolean => object.parent !== undefined || (key !== "apiVersion" && key !== "kind");
  const rows = fieldCursors(object)
    .filter(([key]) => isShown(key))
    .map(row);
  return [
    ...(rows.length > 0 ? [markdownTable(COLUMNS, rows)] : []),
    ...sections.flatMap(({ cursor, path, anchor }) => [
      heading(4, anchor, markdownCode(path)),
      ...objectBlocks(cursor, name, anchors),
    ]),
  ];
}
