// Upstream: apiserver/pkg/cel/library/urls.go URLs
//
// The functions on URLs, as in url(self).getHost().
import type { Release } from "../../../core/release.js";
import { hasFeature } from "../../features.js";
import { BAD_ESCAPE, isRequestUri, parseUrl, unescapeBytes, type UrlParts } from "../../formats/url.js";
import { PRICES } from "../cost/prices.js";
import { Boxed, BuiltMap, List } from "../evaluation/values.js";
import { fail } from "../problems.js";
import { BOOL, listOf, mapOf, namedType, STRING } from "../typing/types.js";
import { func, inEachRelease, method, type Overload } from "./overload.js";

class Url extends Boxed {
  readonly typeName = "kubernetes.URL";

  constructor(
    readonly parts: UrlParts,
    text: string,
  ) {
    super(parts.scheme + text.slice(parts.scheme.length));
  }
}

const URL_TYPE = namedType<Url>("kubernetes.URL");

function toUrl(text: string, release: Release): Url {
  const [beforeFragment = ""] = text.split("#", 1);
  const parts =
    isRequestUri(text, release) &&
    !BAD_ESCAPE.test(text.slice(beforeFragment.length)) &&
    parseUrl(beforeFragment, false, release);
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

const TEXT_PARTS: Readonly<Record<string, (parts: UrlParts) => string>> = {
  getScheme: ({ scheme }) => scheme,
  getHost: ({ host }) => host,
  getHostname: ({ host }) => host.replace(/:\d*$/, "").replace(/^\[(.*)\]$/, "$1"),
  getPort: ({ host }) => /:(\d*)$/.exec(host)?.[1] ?? "",
  getEscapedPath: ({ path }) => escapedPath(path),
};

export const URL_FUNCTIONS: readonly Overload[] = [
  ...inEachRelease((release) => {
    const price = hasFeature(release, "libraryEqualityCost") ? PRICES.rewrite : PRICES.read;
    return func("url", [STRING], URL_TYPE, (text) => toUrl(text, release), price);
  }),
  ...inEachRelease((release) => func("isURL", [STRING], BOOL, (text) => isRequestUri(text, release))),
  ...Object.entries(TEXT_PARTS).map(([name, read]) => method(name, [URL_TYPE], STRING, ({ parts }) => read(parts))),
  method("getQuery", [URL_TYPE], mapOf(STRING, listOf(STRING)), ({ parts }) => queryMap(parts.query)),
];
