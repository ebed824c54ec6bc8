import type { Cluster } from "../../runtime/cluster/cluster.js";
import type { WebhookRequest, WebhookResponse } from "../../runtime/webhook/review-listener.js";
import type { Crd } from "../../schema/crd.js";

/** A listener for `https.createServer`. As a method's type, it also takes one that is written with Node's own types. */
export type Handler = { listen(request: WebhookRequest, response: WebhookResponse): unknown }["listen"];

/** Each handler under the path at which the manifests call it, such as `/convert`. */
export type Handlers = Readonly<Record<string, Handler>>;

/** A file or folder of manifests, a CRD, or a constant of the generated module. */
export type ManifestSource = string | Crd | { readonly crd: Crd };

export interface ApiServerOptions {
  /** The CRDs to install, and the guards, roles, bindings and webhook configurations that are among them. */
  readonly crds?: ManifestSource | readonly ManifestSource[];
  /** The handlers to serve. A function gets a connection to the server, for handlers that need one. */
  readonly webhooks?: Handlers | ((cluster: Cluster) => Handlers | Promise<Handlers>);
  /** Flags for kube-apiserver, without their dashes, such as `{ "feature-gates": "AllBeta=true" }`. */
  readonly flags?: Readonly<Record<string, string>>;
  /** The folder that the paths in `crds` start from. Default: the working folder. */
  readonly cwd?: string;
}

export interface ApiServer {
  /** The file of a kubeconfig for the administrator. */
  readonly kubeconfig: string;
  /** A connection as the administrator, which needs no client package. */
  readonly cluster: Cluster;
  readonly url: string;
  /** The administrator's bearer token. */
  readonly token: string;
  /** The file of the certificates that a client must trust. */
  readonly caFile: string;
  /** Returns the file of a kubeconfig for the service account `NAMESPACE/NAME`, which is created if it is missing. */
  readonly kubeconfigFor: (serviceAccount: string) => Promise<string>;
  /** Points the webhook configurations that were installed since the start, as by Helm, at the handlers. */
  readonly redirectWebhooks: () => Promise<void>;
  /** Ends the processes and removes their files. */
  readonly stop: () => Promise<void>;
}
