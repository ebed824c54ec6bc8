import { collectInto, type Diagnostic } from "../../../core/diagnostic.js";
import type { Location } from "../../../core/location.js";
import { dirname, normalize } from "../../../core/portable-path.js";
import { type Comment, isAllowedOn, readComment, reportMisplaced } from "../../markers/comments.js";
import { findMarker, type Marker } from "../../markers/marker.js";
import type { TS } from "../compiler.js";
import type { ParseMemory, Slot } from "../memory.js";
import { sourcesIn } from "../sources/find-sources.js";
import type { SourceSet } from "../sources/source-set.js";
import { type CommentFinder, isBadGroupOrVersion } from "./attachment.js";

interface Folder {
  readonly markers: readonly Marker[];
  /** Errors in the folder's group and version. They are reported only if the folder has a kind. */
  readonly badValues: readonly Diagnostic[];
}

/** What the top of one file says about its folder. */
interface Header {
  readonly markers: readonly Marker[];
  readonly found: readonly Diagnostic[];
}

const HEADERS: Slot<Header> = "headers";

export function folderOf(node: TS.Node): string {
  return dirname(normalize(node.getSourceFile().fileName));
}

/** A folder's markers come from all of its files, so they are the same whichever of them are inputs. */
export class FolderMarkers {
  private readonly folders = new Map<string, Folder>();

  constructor(
    private readonly sources: SourceSet,
    private readonly comments: CommentFinder,
    private readonly memory: ParseMemory,
    private readonly diagnostics: Diagnostic[],
  ) {}

  around(node: TS.Node): readonly Marker[] {
    return this.folderAround(node).markers;
  }

  /** Like `around`, but also reports a bad group or version, which matters only to a kind. */
  aroundKind(kind: TS.Node): readonly Marker[] {
    const { markers, badValues } = this.folderAround(kind);
    this.diagnostics.push(...badValues);
    return markers;
  }

  /** The place of the marker that makes the fields in this node's folder optional. */
  optionalAt(node: TS.Node): Location | undefined {
    return findMarker(this.around(node), "optional")?.at;
  }

  isSkipped(node: TS.Node): boolean {
    return findMarker(this.around(node), "skipFolder") !== undefined;
  }

  private folderAround(node: TS.Node): Folder {
    const path = folderOf(node);
    const folder = this.folders.get(path) ?? this.read(path);
    this.folders.set(path, folder);
    return folder;
  }

  private readHeader(file: TS.SourceFile): Header {
    const found: Diagnostic[] = [];
    const read = (comment: Comment): readonly Marker[] =>
      readComment(comment, "folder", collectInto(found), this.comments.constantsAt(file)).markers;
    return { markers: this.comments.ofFolder(file).flatMap(read), found };
  }

  private read(folder: string): Folder {
    const headers = sourcesIn(this.sources.host, folder)
      .flatMap((path) => this.sources.peek(path) ?? [])
      .map((file) => this.memory.remember(HEADERS, file, () => this.readHeader(file)));
    const markers = headers.flatMap((header) => header.markers);
    const found = headers.flatMap((header) => header.found);
    const report = collectInto(found);
    for (const marker of markers) {
      if (!isAllowedOn(marker, "folder")) reportMisplaced(marker, "in a comment that belongs to no type", report);
    }
    this.diagnostics.push(...found.filter((each) => !isBadGroupOrVersion(each)));
    return {
      markers: markers.filter((marker) => isAllowedOn(marker, "folder")),
      badValues: found.filter(isBadGroupOrVersion),
    };
  }
}
