import type { RequestOptions } from "node:https";
import { RUNTIME_LIMITS } from "../limits.js";
import type { KubeConfigLike } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";

export type Access = Omit<RequestOptions, "headers"> & { headers: Record<string, string> };

/** What makes a request a context's own. It is kept for a while, since getting it may mean running a plugin. */
export class Credentials {
  private cached?: { readonly access: Promise<Access>; readonly expires: number };

  constructor(private readonly kubeConfig: KubeConfigLike) {}

  get(): Promise<Access> {
    if (!this.cached || this.cached.expires < Date.now())
      this.cached = { access: this.fetch(), expires: Date.now() + RUNTIME_LIMITS.credentialMilliseconds };
    return this.cached.access;
  }

  forget(): void {
    this.cached = undefined;
  }

  private async fetch(): Promise<Access> {
    // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED has no say. Only the kubeconfig can turn it off.
    const access: Access = { headers: {}, rejectUnauthorized: true };
    try {
      await this.kubeConfig.applyToHTTPSOptions(access);
    } catch (error) {
      this.forget();
      throw this.failure(error as NodeJS.ErrnoException);
    }
    // A token file ends with a line break.
    if (access.headers.Authorization) access.headers.Authorization = access.headers.Authorization.trim();
    // The agent that comes with it is needed only for a proxy. Node's own keeps connections open.
    return this.kubeConfig.getCurrentCluster()?.proxyUrl ? access : { ...access, agent: undefined };
  }

  /** The error's own message may quote a plugin's output, and so a credential. */
  private failure({ code, path, syscall }: NodeJS.ErrnoException): ClusterError {
    const context = this.kubeConfig.getCurrentContext();
    if (code === "ERR_INVALID_URL")
      return new ClusterError(
        "bad-kubeconfig",
        `A URL of the context "${context}", such as its proxy-url, is malformed.`,
      );
    const verb = syscall?.startsWith("spawn") ? "run" : "read";
    const cause = path
      ? `cannot ${verb} ${path} (${code})`
      : "its credential plugin failed. Run kubectl with this context to see why";
    return new ClusterError("bad-kubeconfig", `There are no credentials for the context "${context}": ${cause}.`);
  }
}

/** For text from the other end, which might echo the request. */
export function withoutSecrets(text: string, { headers, auth }: Access): string {
  const secrets = [headers.Authorization?.replace(/^\S+ /, ""), auth && Buffer.from(auth).toString("base64")];
  return secrets.reduce<string>((safe, secret) => (secret ? safe.replaceAll(secret, "[hidden]") : safe), text);
}
