// One version's schema: a section for each object, with a table of its fields.
import { elementPath, propertyPath } from "../../core/field-path.js";
import { sortedBy } from "../../core/order.js";
import type { Schema } from "../../schema/crd.js";
import { type Anchors, heading } from "./anchors.js";
import { markdownCode, markdownTable, markdownText } from "./escape.js";
import { constraintsOf, elementOf, typeName } from "./facts.js";
import { paragraphs, valueCode } from "./prose.js";

interface ObjectAt {
  readonly schema: Schema;
  readonly path: string;
}

interface Section extends ObjectAt {
  readonly anchor: string;
}

const COLUMNS = ["Field", "Type", "Default", "Description", "Constraints"];

/** The object with fields at the bottom of any lists and maps. */
function objectWithin({ schema, path }: ObjectAt): ObjectAt | undefined {
  const element = elementOf(schema);
  if (element) return objectWithin({ schema: element, path: elementPath(path) });
  return Object.keys(schema.properties ?? {}).length > 0 ? { schema, path } : undefined;
}

function description(schema: Schema): string {
  const example = schema.example === undefined ? [] : [`Example: ${valueCode(schema.example)}`];
  const own = paragraphs(schema.description ?? elementOf(schema)?.description);
  const { url, description: label } = schema.externalDocs ?? {};
  const further = url ? [`${markdownText(label || "See")}: ${markdownCode(url)}`] : [];
  return [...paragraphs(schema.title), ...own, ...example, ...further].join("<br><br>");
}

/** The table of an object, then the sections of the objects within it. `name` makes their anchors unique. */
export function objectBlocks({ schema, path }: ObjectAt, name: string, anchors: Anchors): string[] {
  const sections: Section[] = [];
  const row = ([key, field]: [string, Schema]): string[] => {
    const within = objectWithin({ schema: field, path: propertyPath(path, key) });
    const section = within && { ...within, anchor: anchors.create(`${name} ${within.path}`) };
    if (section) sections.push(section);
    return [
      markdownCode(key) + (schema.required?.includes(key) ? " (required)" : ""),
      typeName(field, section && `[object](#${section.anchor})`),
      field.default === undefined ? "" : valueCode(field.default),
      description(field),
      constraintsOf(field).join("<br>"),
    ];
  };
  // The version's heading gives the values of these two.
  const isShown = ([key]: [string, Schema]): boolean => path !== "" || (key !== "apiVersion" && key !== "kind");
  const rows = sortedBy(Object.entries(schema.properties ?? {}).filter(isShown), ([key]) => key).map(row);
  return [
    ...(rows.length > 0 ? [markdownTable(COLUMNS, rows)] : []),
    ...sections.flatMap((section) => [
      heading(4, section.anchor, markdownCode(section.path)),
      ...objectBlocks(section, name, anchors),
    ]),
  ];
}
