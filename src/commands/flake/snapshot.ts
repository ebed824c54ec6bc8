// Reads the files that a run left in its output folder.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { globSync } from "tinyglobby";
import { DiagnosticError } from "../../core/diagnostic.js";
import { compareText } from "../../core/order.js";
import { join, nativePath } from "../../core/portable-path.js";
import { reading } from "../../host/files.js";
import { FLAKE_LIMITS } from "./limits.js";

export const OUT_PLACEHOLDER = "{out}";

/** Equal bytes share one object, so contents can be compared by identity. */
export interface Content {
  readonly digest: string;
  readonly bytes: Uint8Array;
}

export interface SeenFile {
  readonly content: Content;
  /** When it was last written, in nanoseconds. */
  readonly changedAt: bigint;
}

/** By path within the folder, sorted. */
export type Snapshot = ReadonlyMap<string, SeenFile>;

const NOT_OUTPUT = ["**/.git/**", "**/node_modules/**"];

export class SnapshotReader {
  private readonly contents = new Map<string, Content>();
  private heldBytes = 0;

  /** A temporary folder's path differs in every run, so where a file mentions it, it is replaced with `{out}`. */
  read(folder: string, isTemporary: boolean): Snapshot {
    const names = globSync("**", { cwd: folder, dot: true, ignore: NOT_OUTPUT }).sort(compareText);
    return new Map(
      names.map((name) => {
        const path = join(folder, name);
        const { size, ctimeNs } = reading(name, () => statSync(path, { bigint: true }));
        this.checkRoomFor(name, Number(size));
        const bytes = reading(name, () => readFileSync(path));
        return [
          name,
          { content: this.intern(isTemporary ? withPlaceholder(bytes, folder) : bytes), changedAt: ctimeNs },
        ];
      }),
    );
  }

  private checkRoomFor(name: string, bytes: number): void {
    if (this.heldBytes + bytes <= FLAKE_LIMITS.outputBytes) return;
    throw new DiagnosticError("limit-exceeded", {
      message: `With ${name}, the distinct outputs are larger than the limit of ${FLAKE_LIMITS.outputBytes / 2 ** 20} MiB.`,
      fix: "Name a smaller folder with -o, or use --fail-fast.",
    });
  }

  private intern(bytes: Uint8Array): Content {
    const digest = createHash("sha256").update(bytes).digest("hex");
    const known = this.contents.get(digest);
    if (known) return known;
    const content = { digest, bytes };
    this.contents.set(digest, content);
    this.heldBytes += bytes.length;
    return content;
  }
}

function withPlaceholder(bytes: Buffer, folder: string): Buffer {
  // On Windows a program may write either separator, and doubles a backslash in a quoted string.
  const forms = [folder, nativePath(folder), JSON.stringify(nativePath(folder)).slice(1, -1)];
  const present = forms.filter((form) => bytes.includes(form));
  if (present.length === 0) return bytes;
  // Decoding and encoding as Latin-1 preserves every byte.
  let text = bytes.toString("latin1");
  for (const form of present) text = text.replaceAll(Buffer.from(form).toString("latin1"), OUT_PLACEHOLDER);
  return Buffer.from(text, "latin1");
}

/** Waits until a write would get a later time than the files have. Some file systems count in steps of two seconds. */
export async function waitForClockTick(snapshot: Snapshot): Promise<void> {
  const times = [...snapshot.values()].map(({ changedAt }) => changedAt);
  const isCoarse = times.length > 0 && times.every((time) => time % 1_000_000_000n === 0n);
  await delay(isCoarse ? 2000 : 20);
}
