// Runs a kubeconfig's `exec` plugin as client-go does. No error quotes the plugin's output, which may be a credential.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { isatty } from "node:tty";
import { normalizeSpawnCommand } from "tinyexec";
import { isJsonObject } from "../../core/json.js";
import type { ClusterEntry, PluginEntry } from "./kubeconfig-entries.js";
import { NoCredentials } from "./tokens.js";

export interface PluginCredential {
  readonly token?: string;
  readonly cert?: string;
  readonly key?: string;
  /** A time as `Date.now` gives it. It is infinite if the plugin names none. */
  readonly expires: number;
}

export interface PluginCluster extends ClusterEntry {
  readonly caData?: string;
}

const ASK_KUBECTL = "Run kubectl with this context to see why";

function isInteractive({ interactiveMode }: PluginEntry): boolean {
  if (interactiveMode === "Always" && !isatty(0))
    throw new NoCredentials(
      "its credential plugin has the interactiveMode Always, and standard input is not a terminal",
    );
  return interactiveMode !== "Never" && isatty(0);
}

function execInfo(plugin: PluginEntry, cluster: PluginCluster, interactive: boolean): string {
  const info = {
    server: cluster.server,
    "tls-server-name": cluster.tlsServerName || undefined,
    "insecure-skip-tls-verify": cluster.skipTLSVerify || undefined,
    "certificate-authority-data": cluster.caData,
    "proxy-url": cluster.proxyUrl || undefined,
    ...plugin.clusterInfo,
  };
  const spec = { cluster: plugin.provideClusterInfo ? info : undefined, interactive };
  return JSON.stringify({ kind: "ExecCredential", apiVersion: plugin.apiVersion, spec });
}

function statusIn(output: string): Readonly<Record<string, unknown>> {
  try {
    const answer: unknown = JSON.parse(output);
    return isJsonObject(answer) && isJsonObject(answer.status) ? answer.status : {};
  } catch {
    return {};
  }
}

function credentialIn(output: string): PluginCredential {
  const status = statusIn(output);
  const [token, cert, key, expiry = ""] = ["token", "clientCertificateData", "clientKeyData", "expirationTimestamp"]
    .map((name) => status[name])
    .map((value) => (typeof value === "string" && value !== "" ? value : undefined));
  if (!(token ?? cert) || !cert !== !key)
    throw new NoCredentials(`its credential plugin gave no token, and no certificate with its key. ${ASK_KUBECTL}`);
  const expires = Date.parse(expiry);
  return { token, cert, key, expires: Number.isNaN(expires) ? Infinity : expires };
}

export async function runPlugin(plugin: PluginEntry, cluster: PluginCluster): Promise<PluginCredential> {
  const { command, installHint } = plugin;
  if (!command) throw new NoCredentials("its credential plugin has no command");
  const interactive = isInteractive(plugin);
  const env = {
    ...process.env,
    ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: execInfo(plugin, cluster, interactive),
  };
  // A person needs to see the plugin's prompts, such as a code to log in with. A log must not get them.
  const stderr = isatty(2) ? "inherit" : "ignore";
  // On Windows a plugin such as az or gcloud is a .cmd file, which only cmd.exe can start.
  const start = normalizeSpawnCommand(command, plugin.args ?? [], { env });
  const child = spawn(start.command, start.args, {
    ...start.options,
    stdio: [interactive ? "inherit" : "ignore", "pipe", stderr],
  });
  const hint = installHint?.replace(/[\s\p{Cc}]+/gu, " ").replace(/^ |[. ]+$/g, "");
  const [output] = await Promise.all([text(child.stdout), once(child, "close")]).catch((error: unknown) => {
    const reason = `cannot run ${command} (${(error as NodeJS.ErrnoException).code})`;
    throw new NoCredentials(hint ? `${reason}. ${hint}` : reason);
  });
  if (child.exitCode !== 0) {
    // cmd.exe reports a program that is missing as it does one that failed.
    const ifMissing = hint && start.options.windowsVerbatimArguments ? `. If ${command} is missing: ${hint}` : "";
    throw new NoCredentials(`its credential plugin failed. ${ASK_KUBECTL}${ifMissing}`);
  }
  return credentialIn(output);
}
