// Chooses the proxy for a server by Go's rules. The npm packages for this know no address ranges, which clusters rely
// on, do not take `example.com` to cover its subdomains, and send loopback addresses to the proxy.
import { BlockList, isIP } from "node:net";
import { ClusterError } from "./cluster-error.js";

type Environment = Readonly<Record<string, string | undefined>>;

const NEVER_PROXIED = ["127.0.0.0/8", "::1"];
const PROXY_PROTOCOL = /^(https?|socks(4a?|5h?)?):$/;
const HOST_AND_PORT = /^(\[.*\]|[^:]*):(\d+)$/;

export const withoutBrackets = (host: string): string => host.replace(/^\[|\]$/g, "");

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

/** `range` is an address, with or without the length of a prefix. */
function isInRange(address: string, range: string): boolean {
  const [, network = "", prefix] = /^([^/]*)(?:\/(\d+))?$/.exec(range) ?? [];
  const bits = isIP(network) === 6 ? 128 : 32;
  if (!isIP(network) || Number(prefix) > bits) return false;
  const list = new BlockList();
  list.addSubnet(network, Number(prefix ?? bits), familyOf(network));
  return list.check(address, familyOf(address));
}

/** Whether an entry of NO_PROXY covers the server. */
function covers(entry: string, server: URL): boolean {
  if (entry === "*") return true;
  const [, name = entry, port] = HOST_AND_PORT.exec(entry) ?? [];
  if (port !== undefined && port !== (server.port || (server.protocol === "http:" ? "80" : "443"))) return false;
  const host = withoutBrackets(server.hostname);
  if (isIP(host)) return isInRange(host, withoutBrackets(name));
  const domain = name.replace(/^\*\./, ".");
  return domain.startsWith(".") ? host.endsWith(domain) : domain !== "" && `.${host}`.endsWith(`.${domain}`);
}

/** The address is not quoted, since it may hold a password. */
function parseProxy(address: string, source: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.hostname && PROXY_PROTOCOL.test(url.protocol)) return url;
  throw new ClusterError("bad-kubeconfig", `${source} is not an http://, https:// or socks5:// address.`);
}

/** The kubeconfig's `proxy-url` is always used. Without one, the environment decides. */
export function chooseProxy(server: URL, proxyUrl: string | undefined, env: Environment): URL | undefined {
  if (proxyUrl) return parseProxy(proxyUrl, "The kubeconfig's proxy-url");
  const read = (name: string): string => env[name] || env[name.toLowerCase()] || "";
  const variable = server.protocol === "http:" ? "HTTP_PROXY" : "HTTPS_PROXY";
  const address = read(variable);
  if (address === "" || server.hostname === "localhost") return undefined;
  const exceptions = [...NEVER_PROXIED, ...read("NO_PROXY").toLowerCase().split(",")];
  if (exceptions.some((entry) => covers(entry.trim(), server))) return undefined;
  return parseProxy(address.includes("://") ? address : `http://${address}`, variable);
}
