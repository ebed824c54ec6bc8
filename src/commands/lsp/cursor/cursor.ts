// All that is known of one position in a file: its comment, its marker, and the schema that the marker is on.
import type { Position } from "vscode-languageserver";
import type { Outline } from "../../../compiler/parse/comments/outline.js";
import type { ResolvedApi } from "../../../compiler/resolve.js";
import { EACH } from "../../../core/path.js";
import type { EditorFiles } from "../workspace/editor-files.js";
import type { Project } from "../workspace/project.js";
import type { SourceText } from "../workspace/source-text.js";
import { probeKind, type Site, siteBeneath, sitesOf } from "./sites.js";
import type { ValuePart } from "./value-parts.js";
import { type WrittenMarker, writtenMarkers } from "./written-markers.js";

/** A block that is not closed yet would swallow the declaration below it. This closes it after its last line. */
function withBlockClosed(text: string, offset: number): string {
  const start = text.lastIndexOf("/**", offset - "/**".length);
  if (start < 0 || /[^\s{;,]/.test(text.charAt(start - 1))) return text;
  const next = /\*\/|\s\/\*\*|$/.exec(text.slice(start + "/*".length));
  if (next?.[0] === "*/") return text;
  const end = start + (/^.*(?:\n[ \t]*\*.*)*/.exec(text.slice(start))?.[0].length ?? 0);
  return offset > end ? text : `${text.slice(0, end)} */${text.slice(end)}`;
}

export interface Cursor {
  readonly project: Project;
  readonly files: EditorFiles;
  readonly path: string;
  readonly source: SourceText;
  readonly offset: number;
  readonly marker?: WrittenMarker;
  readonly part?: ValuePart;
  readonly outline: Outline;
  /** What the declaration describes. A type that no kind uses yet has a site all the same. */
  readonly sites: readonly Site[];
  /** What the marker is about, which may be the declaration's items or values. */
  readonly markedSites: readonly Site[];
}

async function declarationAt(
  project: Project,
  path: string,
  text: string,
  offset: number,
  api: ResolvedApi,
): Promise<Pick<Cursor, "outline" | "sites">> {
  const outline = api.outlineAt(path, offset);
  const { declaration } = outline;
  const sites = declaration ? sitesOf(api, declaration) : [];
  if (sites.length > 0 || declaration?.outerType === undefined) return { outline, sites };
  return { outline, sites: sitesOf(await project.apiWith(path, text + probeKind(declaration.outerType)), declaration) };
}

/** Gives nothing in code or prose, where most requests come from. No type is resolved for those. */
export async function cursorAt(
  project: Project,
  files: EditorFiles,
  path: string,
  position: Position,
): Promise<Cursor | undefined> {
  const source = files.textOf(path);
  const offset = source.offsetAt(position);
  const text = withBlockClosed(source.text, offset);
  const { comments, isOnName } = project.glanceAt(path, text, offset);
  const marker = writtenMarkers(comments).findLast(({ start, end }) => start <= offset && offset <= end);
  if (!marker && !isOnName) return undefined;
  const part = marker?.parts.findLast(({ reach }) => reach.start <= offset && offset <= reach.end);
  const written = { project, files, path, source, offset, marker, part };
  if (!(await project.readsTypesIn(path))) return { ...written, outline: { comments }, sites: [], markedSites: [] };

  const api = await (text === source.text ? project.api() : project.apiWith(path, text));
  const { outline, sites } = await declarationAt(project, path, text, offset, api);
  const steps = marker?.through.map((): typeof EACH => EACH) ?? [];
  return { ...written, outline, sites, markedSites: sites.flatMap((site) => siteBeneath(site, steps) ?? []) };
}
