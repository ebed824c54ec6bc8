/**
 * Text to read in place of files, by path. A path is absolute or relative to the working folder, and need not exist.
 */
export type Overlay = Readonly<Record<string, string>>;

/** What every library function that reads files takes. */
export interface HostOptions {
  /** What the other paths are relative to. Default: the process's working folder. */
  readonly cwd?: string;
  /** Text to read in place of these files, such as an editor's unsaved buffers. It is never written. */
  readonly overlay?: Overlay;
}

/**
 * The only way in which the pure layers reach files. Paths are absolute, and have the one form of
 * portable-path.ts on every platform. A read that fails throws a `DiagnosticError` that names the file and the cause.
 */
export interface Host {
  /** The real path of the working folder. Diagnostics name files relative to it. */
  readonly cwd: string;
  /** Follows links, and returns undefined where there is no such entry. */
  kindOf(path: string): "file" | "folder" | undefined;
  /** Resolves links, so that a file has one name. */
  realPath(path: string): string;
  /** The text of a file in UTF-8 or UTF-16, without a byte order mark and with LF line endings. */
  readText(path: string): string;
  /** A file as tsc reads it, which takes bad bytes too. Returns undefined if the file cannot be read. */
  readLeniently(path: string): string | undefined;
  /** The names in a folder, in no particular order. */
  namesIn(folder: string): readonly string[];
  /** The files beneath a folder, in no particular order. Hidden names and `node_modules` are left out. */
  filesUnder(folder: string): readonly string[];
}
