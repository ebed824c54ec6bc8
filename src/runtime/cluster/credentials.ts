import type { RequestOptions } from "node:https";
import { RUNTIME_LIMITS } from "../limits.js";
import type { KubeConfigLike } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";

export type AuthOptions = Omit<RequestOptions, "headers"> & { headers: Record<string, string> };

/** A context's TLS options and headers. They are cached for a while, since getting them may run a plugin. */
export class Credentials {
  private cached?: { readonly authOptions: Promise<AuthOptions>; readonly expires: number };

  constructor(private readonly kubeConfig: KubeConfigLike) {}

  get(): Promise<AuthOptions> {
    if (!this.cached || this.cached.expires < Date.now())
      this.cached = { authOptions: this.fetch(), expires: Date.now() + RUNTIME_LIMITS.credentialMilliseconds };
    return this.cached.authOptions;
  }

  forget(): void {
    this.cached = undefined;
  }

  private async fetch(): Promise<AuthOptions> {
    // Verification is set explicitly, so that only the kubeconfig can turn it off, and NODE_TLS_REJECT_UNAUTHORIZED cannot.
    const authOptions: AuthOptions = { headers: {}, rejectUnauthorized: true };
    try {
      await this.kubeConfig.applyToHTTPSOptions(authOptions);
    } catch (error) {
      this.forget();
      throw this.failure(error as NodeJS.ErrnoException);
    }
    // A token file ends with a line break.
    if (authOptions.headers.Authorization) authOptions.headers.Authorization = authOptions.headers.Authorization.trim();
    // The client's agent is needed only for a proxy. Node's default agent is better otherwise: it reuses connections.
    return this.kubeConfig.getCurrentCluster()?.proxyUrl ? authOptions : { ...authOptions, agent: undefined };
  }

  /** The original message is left out, since it may quote a plugin's output and with it a credential. */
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

/** Hides the credentials in a response, which might echo the request's headers. */
export function withoutSecrets(text: string, { headers, auth }: AuthOptions): string {
  const secrets = [headers.Authorization?.replace(/^\S+ /, ""), auth && Buffer.from(auth).toString("base64")];
  return secrets.reduce<string>((safe, secret) => (secret ? safe.replaceAll(secret, "[hidden]") : safe), text);
}
