import type { Cluster } from "../../runtime/index.js";
import type { ApplyOptions } from "./options.js";
import type { ServerWarnings } from "./server-warnings.js";

/** The options, with their defaults filled in and the cluster chosen. */
export interface ConnectedOptions extends ApplyOptions {
  readonly cluster: Cluster;
  readonly warnings: ServerWarnings;
  readonly fieldManager: string;
  readonly timeoutSeconds: number;
  /** Returns the release that the user named, or else the cluster's own. */
  readonly release: () => Promise<string | undefined>;
}
