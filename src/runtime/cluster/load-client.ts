// The only module that loads @kubernetes/client-node, and it takes nothing from it but credentials: that package's
// serialiser strips enum, default and x-kubernetes-* from a CRD. Any release may be installed beside crdgen, so the
// release is checked here.
import type { KubeConfig } from "@kubernetes/client-node";
import { ClusterError } from "./cluster-error.js";
import lazy from "./import-client.cjs";

/** Returns undefined if the package is missing, or if its package.json cannot be reached, as in some bundles. */
async function installedRelease(): Promise<string | undefined> {
  try {
    return (await import("@kubernetes/client-node/package.json", { with: { type: "json" } })).default.version;
  } catch {
    return undefined;
  }
}

/** Says why a release of the client cannot be used under a release of Node, if it cannot. */
export function releaseError(client: string, node: string): string | undefined {
  const installed = `@kubernetes/client-node ${client} is installed`;
  // These releases would silently ignore a kubeconfig's proxy-url.
  if (client.startsWith("0.")) return `${installed}, but reading credentials needs 1.4 or 2.`;
  const [major = 0, minor = 0] = node.split(".").map(Number);
  const isOldNode = major < 22 || (major === 22 && minor < 19);
  // There, importing it can end the process even if the error is caught.
  return client.startsWith("2.") && isOldNode
    ? `${installed}, which needs Node 22.19 or later, not ${node}.`
    : undefined;
}

export async function emptyKubeConfig(): Promise<KubeConfig> {
  const release = await installedRelease();
  const unusable = release === undefined ? undefined : releaseError(release, process.versions.node);
  if (unusable !== undefined) throw new ClusterError("missing-client", unusable);
  try {
    return new (await lazy.importClient()).KubeConfig();
  } catch (error) {
    // A bundle may load the package with `require`, whose code for this differs from that of `import`.
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ERR_MODULE_NOT_FOUND" && code !== "MODULE_NOT_FOUND") throw error;
    const message = "Credentials are read by @kubernetes/client-node 1.4, an optional peer that is not installed.";
    throw new ClusterError("missing-client", message);
  }
}
