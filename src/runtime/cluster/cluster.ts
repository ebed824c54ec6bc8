/** A `KubeConfig` of @kubernetes/client-node, described so that these types do not need that package. */
export interface KubeConfigLike {
  getCurrentContext(): string;
  getContextObject(name: string): { readonly namespace?: string } | null;
  getCurrentCluster(): { readonly server: string; readonly skipTLSVerify?: boolean; readonly proxyUrl?: string } | null;
  applyToHTTPSOptions(options: object): Promise<void>;
}

export interface ConnectOptions {
  /** A file, or a `KubeConfig` that you have loaded. Default: as kubectl finds one. */
  readonly kubeconfig?: string | KubeConfigLike;
  /** A context of the file or files. Default: their current one. */
  readonly context?: string;
  /** How long to wait for each answer. Default: 30. */
  readonly timeoutSeconds?: number;
  /** Called with each warning that the server sends with an answer, such as that a version is deprecated. */
  readonly onWarning?: (message: string) => void;
}

export interface ClusterRequest {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Such as `/api/v1/namespaces/default/configmaps/settings`. */
  readonly path: string;
  readonly query?: Readonly<Record<string, string | undefined>>;
  /** Sent as JSON. It may hold a `bigint`. */
  readonly body?: unknown;
  /** Default: `application/json`. */
  readonly contentType?: string;
}

export interface ClusterResponse {
  readonly status: number;
  /** A whole number is a `bigint` where a `number` would lose digits. */
  readonly body: unknown;
}

export interface Cluster {
  readonly context: string;
  /** The server's address, without any user name or password. */
  readonly server: string;
  /** The namespace for objects that do not name one. */
  readonly namespace: string;
  /** False if the kubeconfig asks for plain HTTP or for `insecure-skip-tls-verify`. */
  readonly verifiesTls: boolean;
  /** Sends one JSON request. Any response other than a 2xx is a `ClusterError`. */
  request(request: ClusterRequest): Promise<ClusterResponse>;
}
