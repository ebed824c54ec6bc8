// Upstream: go/src/net/url/url.go ParseRequestURI, parseHost
//
// Parses URLs as Go does, which differs in many ways from Node's URL class.
import { isIPv6 } from "node:net";
import type { Release } from "../../core/release.js";
import { hasFeature } from "../features.js";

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

/** An escape in an address's zone may stand for a space, a percent sign, or an ASCII character that a host may have. */
function isZone(zone: string): boolean {
  const escaped = unescapeBytes(zone.match(/%[\da-f]{2}/gi)?.join("") ?? "").replace(/[% ]/g, "");
  return !BAD_ESCAPE.test(zone) && !/\P{ASCII}/u.test(escaped) && !BAD_IN_HOST.test(zone.replaceAll("%", "") + escaped);
}

/** Returns undefined for a host that Go refuses. */
function hostIn(written: string, scheme: string, release: Release): string | undefined {
  const [checksBrackets, isStrict] = [hasFeature(release, "checkedUrlBrackets"), hasFeature(release, "strictUrlHosts")];
  const bracket = checksBrackets ? Math.max(0, written.lastIndexOf("[")) : 0;
  if (bracket > 0 && isStrict) return undefined;
  // Go drops everything before that bracket.
  const host = written.slice(bracket);
  if (!host.startsWith("[")) {
    const withPort = isStrict && /^https?$/.test(scheme) ? /^[^:]*:\d*$/ : /:\d*$/;
    return !BAD_IN_HOST.test(host) && (!host.includes(":") || withPort.test(host)) ? host : undefined;
  }
  const [, address, zone = ""] = /^\[(.*?)(%25.*)?\](?::\d*)?$/.exec(host) ?? [];
  if (address === undefined || !isZone(zone)) return undefined;
  return (checksBrackets ? isIPv6(address) && !address.includes("%") && zone !== "%25" : !BAD_IN_HOST.test(address))
    ? host
    : undefined;
}

/** An absolute URL or an absolute path. In a request, `//a` is a path and `#` is a character like any other. */
export function parseUrl(text: string, isRequest: boolean, release: Release): UrlParts | undefined {
  if (/(?=\p{ASCII})\p{Cc}/u.test(text)) return undefined;
  const [, written = "", rest = "", query = ""] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(?:\?([^]*))?$/i.exec(text) ?? [];
  const scheme = written.toLowerCase();
  if (text === "*") return { scheme, host: "", path: text, query };
  if (!rest.startsWith("/")) return scheme === "" ? undefined : { scheme, host: "", path: "", query };

  const hasAuthority = rest.startsWith("//") && (scheme !== "" || (!isRequest && !rest.startsWith("///")));
  const [, user = "", place = "", path = rest] = (hasAuthority && /^\/\/(?:([^/]*)@)?([^/]*)([^]*)$/.exec(rest)) || [];
  const host = hostIn(place, scheme, release);
  const isValid =
    /^[\w.:~!$&'()*+,;=%@-]*$/.test(user) && host !== undefined && !BAD_ESCAPE.test(user) && !BAD_ESCAPE.test(path);
  return isValid ? { scheme, host: Buffer.from(unescapeBytes(host), "latin1").toString(), path, query } : undefined;
}

/** Accepts what an HTTP request line may have: an absolute URI, an absolute path, or `*`. */
export function isRequestUri(text: string, release: Release): boolean {
  return parseUrl(text, true, release) !== undefined;
}
