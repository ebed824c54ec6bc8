// The request options that lead through a proxy. This module, with its packages, is loaded only if there is one.
import { existsSync, readFileSync } from "node:fs";
import type { Agent } from "node:http";
import type { RequestOptions } from "node:https";
import { checkServerIdentity, type ConnectionOptions, rootCertificates } from "node:tls";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { SocksProxyAgent } from "socks-proxy-agent";
import { withoutBrackets } from "./choose-proxy.js";
import type { AuthOptions } from "./credentials.js";

export interface Deadline {
  readonly signal: AbortSignal;
  readonly milliseconds: number;
}

/** client-go meets an https:// proxy with the cluster's TLS settings. We trust Node's authorities as well. */
function tlsForProxy({ ca, cert, key, rejectUnauthorized }: AuthOptions): ConnectionOptions {
  const { NODE_EXTRA_CA_CERTS: extraFile = "" } = process.env;
  const extra = existsSync(extraFile) ? [readFileSync(extraFile)] : [];
  const authorities = ca && [ca, rootCertificates, extra].flat();
  return { ca: authorities, cert, key, rejectUnauthorized, allowPartialTrustChain: true };
}

function socksAgent(proxy: URL, timeout: number): Agent {
  // Go leaves it to the proxy to resolve the server's name, which this package does only for socks5h.
  const agent = new SocksProxyAgent(proxy.href.replace(/^socks5:/, "socks5h:"), { timeout });
  agent.proxy.host = withoutBrackets(proxy.hostname);
  return agent;
}

/** An agent serves one request, so that the request's deadline also closes a connection to a proxy that is silent. */
function agentFor(proxy: URL, server: URL, authOptions: AuthOptions, { signal, milliseconds }: Deadline): Agent {
  if (proxy.protocol.startsWith("socks")) return socksAgent(proxy, milliseconds);
  const options = { ...(proxy.protocol === "https:" && tlsForProxy(authOptions)), signal };
  return server.protocol === "http:" ? new HttpProxyAgent(proxy, options) : new HttpsProxyAgent(proxy, options);
}

export function throughProxy(proxy: URL, server: URL, authOptions: AuthOptions, deadline: Deadline): RequestOptions {
  // For a server named by its address, the agents would check the certificate against the name of the proxy.
  const name = authOptions.servername || withoutBrackets(server.hostname);
  return {
    agent: agentFor(proxy, server, authOptions, deadline),
    checkServerIdentity: (_host, certificate) => checkServerIdentity(name, certificate),
  };
}
