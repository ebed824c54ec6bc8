import { dirname } from "../../core/portable-path.js";
import { counted, type Presentation } from "./present.js";

interface WrittenFile {
  readonly file: string;
  readonly action: string;
}

/** One line for all the files, after `subject`. A file that is removed is always named. */
export function writtenFiles(subject: string, files: readonly WrittenFile[]): Presentation {
  const changes = files.filter(({ action }) => action !== "unchanged");
  const lines = (isRemoved: boolean): string[] =>
    changes.filter(({ action }) => (action === "removed") === isRemoved).map(({ action, file }) => `${action} ${file}`);
  const [folder, ...others] = new Set(changes.map(({ file }) => dirname(file)));
  const where = others.length > 0 ? counted(others.length + 1, "folder") : folder;
  const count = folder === undefined ? "no file changed" : `${counted(changes.length, "file")} changed in ${where}`;
  return { summary: [...lines(true), `${subject}, ${count}.`], details: lines(false) };
}
