// What is in the output folder now.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { compareText } from "../../core/order.js";
import { isGenerated } from "../../emit/crd-file.js";
import { reading } from "../../host/files.js";
import { crdIn } from "./existing-crd.js";

export interface PresentFile {
  readonly bytes: Buffer;
  readonly text: string;
  hasBytesOf(text: string): boolean;
}

export class OutputFolder {
  constructor(
    private readonly cwd: string,
    readonly path: string,
  ) {
    if (reading(this.shown(""), () => statSync(path, { throwIfNoEntry: false }))?.isDirectory() === false) {
      const file = this.shown("");
      throw new DiagnosticError("unreadable-input", {
        message: `${file} is not a folder.`,
        at: { file },
        fix: "Name a folder with -o.",
      });
    }
  }

  shown(name: string): string {
    return shownPath(this.cwd, join(this.path, name));
  }

  read(name: string): PresentFile | undefined {
    const path = join(this.path, name);
    const bytes = reading(this.shown(name), () => statSync(path, { throwIfNoEntry: false }) && readFileSync(path));
    return bytes && { bytes, text: bytes.toString(), hasBytesOf: (text) => bytes.equals(Buffer.from(text)) };
  }

  /** The files with our header that are not among `current`, and hold none of those CRDs under another name. */
  leftovers(current: readonly string[]): string[] {
    const isFile = (name: string): boolean =>
      statSync(join(this.path, name), { throwIfNoEntry: false })?.isFile() === true;
    const listed = reading(this.shown(""), () =>
      statSync(this.path, { throwIfNoEntry: false })
        ? readdirSync(this.path).filter((name) => /\.ya?ml$/.test(name) && isFile(name))
        : [],
    );
    return listed
      .filter((name) => {
        const text = current.includes(name) ? "" : (this.read(name)?.text ?? "");
        const crdName = isGenerated(text) ? (crdIn(text)?.name ?? "") : undefined;
        return typeof crdName === "string" && !current.includes(crdName.replace(/^([^.]*)\.(.*)$/, "$2_$1.yaml"));
      })
      .sort(compareText);
  }
}
