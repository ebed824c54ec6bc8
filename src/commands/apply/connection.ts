// How the commands that work on a cluster connect to it.
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { resolve } from "../../core/portable-path.js";
import { applySeverityPolicy, type SeverityOptions } from "../../core/verdict.js";
import { type Cluster, connect } from "../../runtime/index.js";
import type { ServerWarnings } from "./server-warnings.js";

export interface ConnectionOptions extends SeverityOptions {
  /** What the other paths are relative to. Default: the process's working folder. */
  readonly cwd?: string;
  /** Default: as kubectl finds one. */
  readonly kubeconfig?: string;
  /** Default: the kubeconfig's current one. */
  readonly context?: string;
  /** How long to wait for each answer, and for the server to take up a changed CRD. Default: 30. */
  readonly timeoutSeconds?: number;
}

/** `problems` holds the messages of the command's own usage errors, with `false` for each check that passed. */
export function usageErrors(
  command: string,
  { timeoutSeconds = 1 }: ConnectionOptions,
  problems: readonly (string | false | undefined)[],
): Diagnostic[] {
  const messages = [...problems, !(timeoutSeconds > 0) && "The time-out must be more than 0 seconds."];
  const fix = `Run crdgen ${command} --help.`;
  return messages.flatMap((message) => (message ? [diagnostic("usage", { message, fix })] : []));
}

/** Warns if the server will not be verified. Under `strict` that is an error, and no request may be sent. */
export async function openConnection(
  options: ConnectionOptions,
  diagnostics: Diagnostic[],
  warnings: ServerWarnings,
): Promise<Cluster> {
  const { cwd = ".", context, timeoutSeconds } = options;
  const kubeconfig = options.kubeconfig && resolve(cwd, options.kubeconfig);
  const cluster = await connect({ kubeconfig, context, timeoutSeconds, onWarning: warnings.add });
  if (!cluster.verifiesTls) {
    const message = `The kubeconfig says not to verify that ${cluster.server} is who it claims to be.`;
    diagnostics.push(...applySeverityPolicy([diagnostic("insecure-connection", { message })], options));
  }
  return cluster;
}
