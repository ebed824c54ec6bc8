// The editor's open buffers and folders. The editor names a file by a URI, and the compiler by its real path.
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Location as EditorLocation } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { attempt } from "../../../core/diagnostic.js";
import type { Overlay } from "../../../core/host.js";
import type { Location } from "../../../core/location.js";
import { remembered } from "../../../core/memoize.js";
import { isWithin, join, relative, resolve } from "../../../core/portable-path.js";
import { followLinks, orNothing } from "../../../host/disk-host.js";
import { readText } from "../../../host/files.js";
import { SourceText } from "./source-text.js";

const givenPathOf = (uri: string): string | undefined => orNothing(() => resolve(fileURLToPath(uri)));

/** Gives nothing for what is not a file, such as an untitled buffer or a side of a diff. */
export function pathOf(uri: string): string | undefined {
  const given = givenPathOf(uri);
  return given && followLinks(given);
}

export class EditorFiles {
  private readonly buffers = new Map<string, TextDocument>();
  private texts = new Map<string, SourceText>();
  private earlierTexts = new Map<string, SourceText>();
  /** The editor's own path for each folder, by its real one. */
  private roots = new Map<string, string>();

  get openPaths(): string[] {
    return [...this.buffers.keys()];
  }

  get folders(): string[] {
    return [...this.roots.keys()];
  }

  setFolders(uris: readonly string[]): void {
    this.roots = new Map(uris.flatMap((uri) => givenPathOf(uri) ?? []).map((given) => [followLinks(given), given]));
  }

  /** Without a document, the file is read from the disk again. */
  setBuffer(path: string, document: TextDocument | undefined): void {
    if (document) this.buffers.set(path, document);
    else this.buffers.delete(path);
  }

  /** Each text is read again when it is next needed. */
  forgetTexts(): void {
    if (this.texts.size > 0) [this.earlierTexts, this.texts] = [this.texts, new Map<string, SourceText>()];
  }

  overlay(): Overlay {
    return Object.fromEntries([...this.buffers].map(([path, document]) => [path, document.getText()]));
  }

  versionOf(path: string): number | undefined {
    return this.buffers.get(path)?.version;
  }

  textOf(path: string): SourceText {
    return remembered(this.texts, path, () => {
      const written = this.buffers.get(path)?.getText() ?? attempt([], () => readText(".", path)) ?? "";
      const earlier = this.earlierTexts.get(path);
      return earlier?.written === written ? earlier : new SourceText(written);
    });
  }

  /** A file that is not open is named through the editor's folder, which may be a link. */
  uriOf(path: string): string {
    const [real, given] = [...this.roots].find(([folder]) => isWithin(folder, path)) ?? [path, path];
    return this.buffers.get(path)?.uri ?? pathToFileURL(join(given, relative(real, path))).href;
  }

  /** `folder` is what the place's file is relative to. */
  locate(folder: string, place: Partial<Location> & Pick<Location, "file">): EditorLocation {
    const path = resolve(folder, place.file);
    const source = this.textOf(path);
    return { uri: this.uriOf(path), range: source.rangeOf(source.spanOf(place)) };
  }
}
