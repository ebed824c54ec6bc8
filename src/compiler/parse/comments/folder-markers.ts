import { dirname, normalize } from "node:path";
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { canStandOn, readComment, reportMisplaced } from "../../markers/comments.js";
import { findMarker, type Marker } from "../../markers/marker.js";
import type { TS } from "../compiler.js";
import { sourcesIn } from "../sources/find-sources.js";
import type { SourceSet } from "../sources/source-set.js";
import type { CommentFinder } from "./attachment.js";

export function folderOf(node: TS.Node): string {
  return dirname(normalize(node.getSourceFile().fileName));
}

/** A folder's markers come from all of its files, so they are the same whichever of them are inputs. */
export class FolderMarkers {
  private readonly folders = new Map<string, readonly Marker[]>();

  constructor(
    private readonly sources: SourceSet,
    private readonly comments: CommentFinder,
    private readonly report: DiagnosticReporter,
  ) {}

  around(node: TS.Node): readonly Marker[] {
    const folder = folderOf(node);
    const markers =
      this.folders.get(folder) ?? sourcesIn(this.sources.host, folder).flatMap((path) => this.inFile(path));
    this.folders.set(folder, markers);
    return markers;
  }

  isSkipped(node: TS.Node): boolean {
    return findMarker(this.around(node), "skipFolder") !== undefined;
  }

  private inFile(path: string): Marker[] {
    const file = this.sources.peek(path);
    const comments = file ? this.comments.ofFolder(file) : [];
    const markers = comments.flatMap((comment) => readComment(comment, "folder", this.report).markers);
    for (const marker of markers) {
      if (!canStandOn(marker, "folder")) reportMisplaced(marker, "in a comment that belongs to no type", this.report);
    }
    return markers.filter((marker) => canStandOn(marker, "folder"));
  }
}
