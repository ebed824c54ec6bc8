import type { Host, HostOptions } from "../core/host.js";
import { resolve } from "../core/portable-path.js";
import { diskHost, followLinks } from "./disk-host.js";
import { workingFolder } from "./files.js";
import { withOverlay } from "./overlay.js";
import { withPlugAndPlay } from "./plug-and-play.js";

/** The host of one call to the library. */
export function openHost({ cwd = ".", overlay = {} }: HostOptions): Host {
  if (Object.keys(overlay).length === 0) return withPlugAndPlay(diskHost(workingFolder(cwd)));
  const host = withOverlay(diskHost(followLinks(resolve(cwd))), overlay, followLinks);
  // The working folder may be one that only the overlay has. If neither has it, this throws.
  if (!host.kindOf(host.cwd)) workingFolder(cwd);
  return withPlugAndPlay(host);
}
