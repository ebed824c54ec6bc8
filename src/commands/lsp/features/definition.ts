import type { Location } from "vscode-languageserver";
import type { Cursor } from "../cursor/cursor.js";
import { fieldReferenceAt } from "../cursor/references.js";

export function definition(cursor: Cursor): Location | null {
  const site = fieldReferenceAt(cursor)?.site;
  if (!site) return null;
  const { field, version } = site;
  return cursor.files.locate(cursor.project.folder, field.path.length === 0 ? version.at : field.node.at);
}
