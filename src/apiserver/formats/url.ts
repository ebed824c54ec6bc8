// Parses URLs as Go does, which differs in many ways from Node's URL class.
import { isIPv6 } from "node:net";

export interface UrlParts {
  readonly scheme: string;
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

export const BAD_ESCAPE = /%(?![\da-f]{2})/i;

/** Decodes percent escapes. Each character of the result is one byte. */
export function unescapeBytes(text: string): string {
  const bytes = Buffer.from(text).toString("latin1");
  return bytes.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

const BAD_IN_HOST = /[^\w.~!$&'()*+,;=:[\]<>"%\u0080-\uffff-]|%(?!25|[89a-f][\da-f])/i;

/** Go drops everything before the last opening bracket. */
function hostIn(written: string): string {
  return written.slice(Math.max(0, written.lastIndexOf("[")));
}

function isHost(host: string): boolean {
  if (!host.startsWith("[")) return !BAD_IN_HOST.test(host) && (!host.includes(":") || /:\d*$/.test(host));
  const [, address = "", zone = ""] = /^\[([^%]*)(%25.+)?\](?::\d*)?$/.exec(host) ?? [];
  return isIPv6(address) && !BAD_ESCAPE.test(zone);
}

/** An absolute URL or an absolute path. In a request, `//a` is a path and `#` is a character like any other. */
export function parseUrl(text: string, isRequest: boolean): UrlParts | undefined {
  if (/(?=\p{ASCII})\p{Cc}/u.test(text)) return undefined;
  const [, written = "", rest = "", query = ""] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(?:\?([^]*))?$/i.exec(text) ?? [];
  const scheme = written.toLowerCase();
  if (text === "*") return { scheme, host: "", path: text, query };
  if (!rest.startsWith("/")) return scheme === "" ? undefined : { scheme, host: "", path: "", query };

  const hasAuthority = rest.startsWith("//") && (scheme !== "" || (!isRequest && !rest.startsWith("///")));
  const [, user = "", place = "", path = rest] = (hasAuthority && /^\/\/(?:([^/]*)@)?([^/]*)([^]*)$/.exec(rest)) || [];
  const host = hostIn(place);
  const isValid =
    /^[\w.:~!$&'()*+,;=%@-]*$/.test(user) && isHost(host) && !BAD_ESCAPE.test(user) && !BAD_ESCAPE.test(path);
  return isValid ? { scheme, host: Buffer.from(unescapeBytes(host), "latin1").toString(), path, query } : undefined;
}

/** Accepts what an HTTP request line may have: an absolute URI, an absolute path, or `*`. */
export function isRequestUri(text: string): boolean {
  return parseUrl(text, true) !== undefined;
}
