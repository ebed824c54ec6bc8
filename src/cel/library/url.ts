// URLs as Go reads them, which is far from how browsers and Node do.
import { isIPv6 } from "node:net";
import { PRICES } from "../cost/prices.js";
import { Boxed, BuiltMap, List } from "../evaluation/values.js";
import { fail } from "../problems.js";
import { BOOL, listOf, mapOf, namedType, STRING } from "../typing/types.js";
import { func, method, type Overload } from "./overload.js";

interface Parts {
  readonly scheme: string;
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

class Url extends Boxed {
  readonly typeName = "kubernetes.URL";

  constructor(
    readonly parts: Parts,
    text: string,
  ) {
    super(parts.scheme + text.slice(parts.scheme.length));
  }
}

const URL_TYPE = namedType<Url>("kubernetes.URL");
const BAD_ESCAPE = /%(?![\da-f]{2})/i;

/** The bytes that the text stands for, one to a character. */
function unescapeBytes(text: string): string {
  const bytes = Buffer.from(text).toString("latin1");
  return bytes.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

function isHost(host: string): boolean {
  if (/[^\w.~!$&'()*+,;=:[\]<>"%\u0080-\uffff-]|%(?!25|[89a-f][\da-f])/i.test(host)) return false;
  if (!host.includes("[")) return !host.includes(":") || /:\d*$/.test(host);
  return isIPv6(/^\[([^%\]]*)(%25[^\]]+)?\](:\d*)?$/.exec(host)?.[1] ?? "");
}

/** An absolute URL or an absolute path. In a request, `//a` is a path and `#` is a character like any other. */
function parse(text: string, isRequest: boolean): Parts | undefined {
  if (/(?=\p{ASCII})\p{Cc}/u.test(text)) return undefined;
  const [, written = "", rest = "", query = ""] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(?:\?([^]*))?$/i.exec(text) ?? [];
  const scheme = written.toLowerCase();
  if (text === "*") return { scheme, host: "", path: text, query };
  if (!rest.startsWith("/")) return scheme === "" ? undefined : { scheme, host: "", path: "", query };

  const hasAuthority = rest.startsWith("//") && (scheme !== "" || (!isRequest && !rest.startsWith("///")));
  const [, user = "", host = "", path = rest] = (hasAuthority && /^\/\/(?:([^/]*)@)?([^/]*)([^]*)$/.exec(rest)) || [];
  const isValid =
    /^[\w.:~!$&'()*+,;=%@-]*$/.test(user) && isHost(host) && !BAD_ESCAPE.test(user) && !BAD_ESCAPE.test(path);
  return isValid ? { scheme, host: Buffer.from(unescapeBytes(host), "latin1").toString(), path, query } : undefined;
}

export function isUrl(text: string): boolean {
  return parse(text, true) !== undefined;
}

function toUrl(text: string): Url {
  const [beforeFragment = ""] = text.split("#", 1);
  const parts = isUrl(text) && !BAD_ESCAPE.test(text.slice(beforeFragment.length)) && parse(beforeFragment, false);
  return parts ? new Url(parts, text) : fail(`${JSON.stringify(text)} is not a URL`);
}

function escapedPath(path: string): string {
  if (/^[\w.~!$&'()*+,;=:@[\]%/-]*$/.test(path)) return path;
  const escape = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return unescapeBytes(path).replace(/[^\w.~$&+,/:;=@-]/g, escape);
}

function queryMap(query: string): BuiltMap {
  const wellFormed = query.split("&").filter((pair) => !pair.includes(";") && !BAD_ESCAPE.test(pair));
  const values = new Map<string, List>();
  for (const [key, value] of new URLSearchParams(`&${wellFormed.join("&")}`)) {
    const list = values.get(key) ?? new List([]);
    list.items.push(value);
    values.set(key, list);
  }
  return new BuiltMap(values);
}

const TEXT_PARTS: Readonly<Record<string, (parts: Parts) => string>> = {
  getScheme: ({ scheme }) => scheme,
  getHost: ({ host }) => host,
  getHostname: ({ host }) => host.replace(/:\d*$/, "").replace(/^\[(.*)\]$/, "$1"),
  getPort: ({ host }) => /:(\d*)$/.exec(host)?.[1] ?? "",
  getEscapedPath: ({ path }) => escapedPath(path),
};

export const URL_FUNCTIONS: readonly Overload[] = [
  func("url", [STRING], URL_TYPE, toUrl, PRICES.rewrite),
  func("isURL", [STRING], BOOL, isUrl),
  ...Object.entries(TEXT_PARTS).map(([name, read]) => method(name, [URL_TYPE], STRING, ({ parts }) => read(parts))),
  method("getQuery", [URL_TYPE], mapOf(STRING, listOf(STRING)), ({ parts }) => queryMap(parts.query)),
];
