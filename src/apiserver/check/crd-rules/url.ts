// Upstream: go/src/net/url/url.go Parse, ParseRequestURI
import type { Release } from "../../../core/release.js";
import { isRequestUri } from "../../formats/url.js";

export interface UrlParts {
  /** In lower case. */
  readonly scheme: string;
  readonly hasUser: boolean;
  readonly query: string;
}

/** The parts of an absolute URL that has a host, as Go reads it. Returns undefined for any other text. */
export function urlParts(text: string, release: Release): UrlParts | undefined {
  const [, scheme, authority = "", query = ""] = /^([a-z][a-z\d+.-]*):\/\/([^/?]*)[^?]*\??(.*)$/is.exec(text) ?? [];
  const hasHost = authority !== "" && !authority.endsWith("@");
  if (scheme === undefined || !hasHost || !isRequestUri(text, release)) return undefined;
  return { scheme: scheme.toLowerCase(), hasUser: authority.includes("@"), query };
}
