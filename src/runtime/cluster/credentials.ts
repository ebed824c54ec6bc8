import type { RequestOptions } from "node:https";
import type { SecureContextOptions } from "node:tls";
import { withoutUndefined } from "../../core/json.js";
import { RUNTIME_LIMITS } from "../limits.js";
import type { KubeConfigLike } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";
import type { PluginCredential } from "./credential-plugin.js";
import { currentUser, type PluginEntry, type UserEntry, withUser } from "./kubeconfig-entries.js";
import { NoCredentials, oidcToken, readTokenFile } from "./tokens.js";

export type AuthOptions = Omit<RequestOptions, "headers"> & SecureContextOptions & { headers: Record<string, string> };

/** As in client-go, a plugin is not run for a user who has a token, a password or a certificate too. */
function hasStaticCredential({ token, username, certFile, certData }: UserEntry): boolean {
  return [token, username, certFile, certData].some(Boolean);
}

/**
 * A context's TLS options and headers, which are cached for a while. Plugins, token files and oidc are not left to the
 * `KubeConfig`, since it has no way to drop a token that the server has refused.
 */
export class Credentials {
  private cached?: { readonly authOptions: Promise<AuthOptions>; expires: number };
  private fromPlugin?: { readonly plugin: PluginEntry; readonly credential: PluginCredential };
  private fromFile?: { readonly path: string; readonly token: string };

  constructor(private readonly kubeConfig: KubeConfigLike) {}

  get(): Promise<AuthOptions> {
    if (this.cached && this.cached.expires > Date.now()) return this.cached.authOptions;
    // The time starts once they have come, so that a plugin which waits for a person is not started a second time.
    const cached = { authOptions: this.fetch(), expires: Infinity };
    const expiry = (): number => this.fromPlugin?.credential.expires ?? Infinity;
    cached.authOptions.then(
      () => (cached.expires = Math.min(Date.now() + RUNTIME_LIMITS.credentialMilliseconds, expiry())),
      () => (cached.expires = 0),
    );
    this.cached = cached;
    return cached.authOptions;
  }

  /** `refused` is what `get` gave. Requests that are refused together lead to one renewal. */
  forget(refused: Promise<AuthOptions>): void {
    if (this.cached?.authOptions !== refused) return;
    this.cached = undefined;
    this.fromPlugin = undefined;
  }

  private async fetch(): Promise<AuthOptions> {
    // Verification is set explicitly, so that only the kubeconfig can turn it off, and NODE_TLS_REJECT_UNAUTHORIZED cannot.
    const authOptions: AuthOptions = { headers: {}, rejectUnauthorized: true };
    try {
      await this.applyUser(authOptions);
    } catch (error) {
      throw this.failure(error as NodeJS.ErrnoException);
    }
    // A token that was read from a file ends with a line break.
    if (authOptions.headers.Authorization) authOptions.headers.Authorization = authOptions.headers.Authorization.trim();
    // Go trusts each certificate that it is given as an authority. OpenSSL by itself trusts only self-signed ones.
    // Node's default agent is better than the client's: it reuses connections.
    return { ...authOptions, allowPartialTrustChain: true, agent: undefined };
  }

  private async applyUser(authOptions: AuthOptions): Promise<void> {
    const user = currentUser(this.kubeConfig) ?? {};
    const { name, config } = user.authProvider ?? {};
    const plugin = user.exec ?? config?.exec;
    if (!plugin && !config?.tokenFile && name !== "oidc") return this.kubeConfig.applyToHTTPSOptions(authOptions);

    let { token } = user;
    if (config?.tokenFile) token = await this.tokenIn(config.tokenFile, token);
    else if (name === "oidc") token ||= oidcToken(config?.["id-token"]);
    const rest = { ...user, token, exec: null, authProvider: null };
    await withUser(this.kubeConfig, rest).applyToHTTPSOptions(authOptions);
    if (!plugin || hasStaticCredential(rest)) return;

    const credential = await this.askPlugin(plugin, authOptions);
    if (credential.token) authOptions.headers.Authorization = `Bearer ${credential.token}`;
    Object.assign(authOptions, withoutUndefined({ cert: credential.cert, key: credential.key }));
  }

  private async tokenIn(path: string, inline: string | undefined): Promise<string> {
    const token = await readTokenFile(path, this.fromFile?.path === path ? this.fromFile.token : inline);
    this.fromFile = { path, token };
    return token;
  }

  private async askPlugin(plugin: PluginEntry, { ca }: AuthOptions): Promise<PluginCredential> {
    const known = this.fromPlugin;
    if (known?.plugin === plugin && known.credential.expires > Date.now()) return known.credential;
    const { runPlugin } = await import("./credential-plugin.js");
    const caData = Buffer.isBuffer(ca) ? ca.toString("base64") : undefined;
    const credential = await runPlugin(plugin, { server: "", ...this.kubeConfig.getCurrentCluster(), caData });
    this.fromPlugin = { plugin, credential };
    return credential;
  }

  /** A message that is not ours is left out, since it may quote a provider's output and with it a credential. */
  private failure(error: NodeJS.ErrnoException): ClusterError {
    const { code, path } = error;
    const context = this.kubeConfig.getCurrentContext();
    if (code === "ERR_INVALID_URL")
      return new ClusterError(
        "bad-kubeconfig",
        `A URL of the context "${context}", such as its proxy-url, is malformed.`,
      );
    const otherCause = path
      ? `cannot read ${path} (${code})`
      : "its user's entry does not work. Run kubectl with this context to see why";
    const cause = error instanceof NoCredentials ? error.message : otherCause;
    return new ClusterError("bad-kubeconfig", `There are no credentials for the context "${context}": ${cause}.`);
  }
}

/** Hides the credentials in a response, which might echo the request's headers. */
export function withoutSecrets(text: string, { headers, auth }: AuthOptions): string {
  const secrets = [headers.Authorization?.replace(/^\S+ /, ""), auth && Buffer.from(auth).toString("base64")];
  return secrets.reduce<string>((safe, secret) => (secret ? safe.replaceAll(secret, "[hidden]") : safe), text);
}
