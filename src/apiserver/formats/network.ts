// Upstream: kube-openapi/pkg/validation/strfmt/default.go IsHostname, IsEmail, isIPv4, isCIDR
// Upstream: go/src/net/mac.go ParseMAC
// Upstream: go/src/net/mail/message.go ParseAddress
//
// Addresses as Go's net and net/mail packages read them.
import { isIP, isIPv6 } from "node:net";
import type { Release } from "../../core/release.js";
import { hasFeature } from "../features.js";

/** Takes out the leading zeros that make a group of an IPv6 address too long, where the release ignores them. */
export function withoutPadding(text: string, release: Release): string {
  if (hasFeature(release, "shortIpv6Groups") || !text.includes(":")) return text;
  return text.replace(/(?<=^|:)0+(?=[\da-f]{4}(?::|$))/gi, "");
}

export function isIpv6(text: string, release: Release): boolean {
  return !text.includes("%") && isIPv6(withoutPadding(text, release));
}

/** Gives 4, 6, or 0 for an invalid address. Kubernetes still accepts leading zeros, which Go now refuses. */
function lenientIpVersion(text: string): number {
  return text.includes("%") ? 0 : isIP(text.replace(/(?<![\da-f])0+(?=[\da-f])/gi, ""));
}

/** An IPv6 address that ends in a dotted quad counts too. */
export function isIpv4(text: string): boolean {
  return text.includes(".") && lenientIpVersion(text) !== 0;
}

export function isCidr(text: string): boolean {
  const [, address = "", bits] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const version = lenientIpVersion(address);
  return version !== 0 && Number(bits) <= (version === 4 ? 32 : 128);
}

export function isMac(text: string, release: Release): boolean {
  const isGrouped = /^[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2}){4,18}$|^[\da-f]{4}(?:\.[\da-f]{4}){2,9}$/i.test(text);
  const isBare = hasFeature(release, "bareMacAddresses") && /^[\da-f]+$/i.test(text);
  return (isGrouped || isBare) && [6, 8, 20].includes(text.replace(/[:.-]/g, "").length / 2);
}

const HOST_LETTER = String.raw`[\d\p{S}\p{L}]`;
const LONE_LABEL = new RegExp(`^${HOST_LETTER}-?${HOST_LETTER}*$`, "u");
const INNER_LABEL = new RegExp(`^(?!-)(?:${HOST_LETTER}|-)+(?<!-)$`, "u");

export function isHostname(text: string): boolean {
  const labels = text.split(".");
  if (Buffer.byteLength(text) > 255 || labels.some((label) => Buffer.byteLength(label) > 63)) return false;
  const last = labels.pop() ?? "";
  if (labels.length === 0) return LONE_LABEL.test(last);
  return labels.every((label) => INNER_LABEL.test(label)) && /^\p{L}{2,}$/u.test(last);
}

const ATOM_LETTER = String.raw`[\w!#$%&'*+/=?^\x60{|}~\u0080-\uffff-]`;
const DOTTED = String.raw`${ATOM_LETTER}+(?:\.${ATOM_LETTER}+)*`;
const QUOTED_LETTER = String.raw`(?:[\t !#-[\]-~\u0080-\uffff]|\\[\t -~\u0080-\uffff])`;
const SPACE = String.raw`[ \t]*`;
const COMMENTS = String.raw`${SPACE}(?:\((?:[^()\\]|\\.|\([^()]*\))*\)${SPACE})*`;
const ADDRESS = String.raw`${SPACE}(?:${DOTTED}|"${QUOTED_LETTER}+")@${SPACE}(?:${DOTTED}|\[[\da-fA-F:.]+\])`;
const NAME = String.raw`(?:${ATOM_LETTER}|[. \t]|"${QUOTED_LETTER}*")*`;
const MAILBOX = `(?:${ADDRESS}|${NAME}<${ADDRESS}>)${COMMENTS}`;
const EMAIL = new RegExp(`^(?:${MAILBOX}|(?!${SPACE}:)${NAME}:${MAILBOX};${COMMENTS})$`);

/** Accepts one RFC 5322 mailbox, with or without a display name. It may be wrapped in a group. */
export function isEmail(text: string, release: Release): boolean {
  const literal = /@[ \t]*\[([\da-f:.]+)\]/i.exec(text)?.[1];
  return EMAIL.test(text) && (literal === undefined || (hasFeature(release, "emailAtAddress") && isIP(literal) !== 0));
}
