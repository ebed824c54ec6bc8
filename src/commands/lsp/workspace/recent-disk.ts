// A run asks about every file that tsconfig.json includes, which is too slow to do for each key that is typed.
import { askingOnce } from "../../../compiler/parse/sources/asking-once.js";
import type { Host, Overlay } from "../../../core/host.js";
import { remembered } from "../../../core/memoize.js";
import { diskHost, followLinks } from "../../../host/disk-host.js";
import { withOverlay } from "../../../host/overlay.js";
import { withPlugAndPlay } from "../../../host/plug-and-play.js";

/** Not every file is watched, and a watch may miss a change, so no answer is kept longer than this. */
const KEPT_MS = 3000;

interface Answers {
  readonly since: number;
  readonly disk: Host;
  readonly realPaths: Map<string, string>;
}

/** The disk's answers, kept while only buffers change. */
export class RecentDisk {
  private answers?: Answers;

  /** `folder` is a real path. */
  constructor(private readonly folder: string) {}

  forget(): void {
    this.answers = undefined;
  }

  hostWith(overlay: Overlay): Host {
    const now = performance.now();
    if (!this.answers || now - this.answers.since > KEPT_MS)
      this.answers = { since: now, disk: askingOnce(diskHost(this.folder)), realPaths: new Map() };
    const { disk, realPaths } = this.answers;
    return withPlugAndPlay(withOverlay(disk, overlay, (path) => remembered(realPaths, path, followLinks)));
  }
}
