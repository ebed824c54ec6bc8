// The parts of a `KubeConfig` that we read ourselves. Its entries come from a file, and nothing has checked their types.
import type { KubeConfigLike } from "./cluster.js";

export interface PluginEntry {
  readonly apiVersion?: string;
  readonly command?: string;
  readonly args?: readonly string[] | null;
  readonly env?: readonly { readonly name: string; readonly value: string }[] | null;
  readonly installHint?: string;
  readonly interactiveMode?: "Never" | "IfAvailable" | "Always";
  readonly provideClusterInfo?: boolean;
  /** What the cluster's entry has for the plugin, and a `KubeConfig` would drop. `loadKubeconfig` adds it. */
  readonly clusterInfo?: object;
}

export interface UserEntry {
  readonly token?: string;
  readonly username?: string;
  readonly certFile?: string;
  readonly certData?: string;
  readonly exec?: PluginEntry | null;
  readonly authProvider?: {
    readonly name?: string;
    readonly config?: { readonly tokenFile?: string; readonly "id-token"?: string; readonly exec?: PluginEntry };
  } | null;
}

export type ClusterEntry = NonNullable<ReturnType<KubeConfigLike["getCurrentCluster"]>> & {
  readonly tlsServerName?: string;
};

/** Returns undefined for an object that has only the methods of `KubeConfigLike`. */
export function currentUser(
  kubeConfig: KubeConfigLike & { getCurrentUser?(): UserEntry | null },
): UserEntry | undefined {
  return kubeConfig.getCurrentUser?.() ?? undefined;
}

/** A view of `kubeConfig` with another user. The caller's own object is not changed. */
export function withUser(kubeConfig: KubeConfigLike, user: UserEntry): KubeConfigLike {
  return Object.create(kubeConfig, { getCurrentUser: { value: () => user } }) as KubeConfigLike;
}
