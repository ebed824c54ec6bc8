// Upstream: apiserver/pkg/cel/library/ip.go IP
// Upstream: apiserver/pkg/cel/library/cidr.go CIDR
import { isIPv4, isIPv6 } from "node:net";
import { DEFAULT_RELEASE, type Release } from "../../../core/release.js";
import { hasFeature } from "../../features.js";
import { withoutPadding } from "../../formats/network.js";
import { containmentPrice, PRICES } from "../cost/prices.js";
import { Boxed, type Value } from "../evaluation/values.js";
import { fail } from "../problems.js";
import { BOOL, INT, namedType, STRING } from "../typing/types.js";
import { func, inEachRelease, method, type Overload } from "./overload.js";

class Address extends Boxed {
  readonly typeName = "net.IP";

  constructor(
    readonly bits: bigint,
    readonly width: 32 | 128,
  ) {
    super(`${width}:${bits}`);
  }
}

class Range extends Boxed {
  readonly typeName = "net.CIDR";

  constructor(
    readonly address: Address,
    readonly prefixLength: number,
  ) {
    super(`${address.identity}/${prefixLength}`);
  }

  masked(): Range {
    const { bits, width } = this.address;
    const hostBits = BigInt(width - this.prefixLength);
    return new Range(new Address((bits >> hostBits) << hostBits, width), this.prefixLength);
  }

  contains({ bits, width }: Address): boolean {
    return width === this.address.width && (bits ^ this.address.bits) >> BigInt(width - this.prefixLength) === 0n;
  }

  containsRange(other: Range): boolean {
    return this.prefixLength <= other.prefixLength && this.contains(other.address);
  }
}

export const IP = namedType<Address>("net.IP");
export const CIDR = namedType<Range>("net.CIDR");

const hexOfIPv4 = (text: string): string => Buffer.from(text.split(".").map(Number)).toString("hex");

/** Kubernetes refuses an address with a zone, and an IPv4 address that is mapped into IPv6. */
function parseAddress(written: string, release: Release): Address | undefined {
  const text = withoutPadding(written, release);
  if (isIPv4(text)) return new Address(BigInt(`0x${hexOfIPv4(text)}`), 32);
  if (!isIPv6(text) || text.includes("%")) return undefined;
  const hexOfGroup = (group: string): string =>
    group.includes(".") ? hexOfIPv4(group) : group && group.padStart(4, "0");
  const [head = "", tail = ""] = text.split("::").map((half) => half.split(":").map(hexOfGroup).join(""));
  const bits = BigInt(`0x${head}${tail.padStart(32 - head.length, "0")}`);
  return bits >> 32n === 0xffffn ? undefined : new Address(bits, 128);
}

function parseRange(text: string, release: Release): Range | undefined {
  const [, written = "", length] = /^([^/]*)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const address = parseAddress(written, release);
  return address && Number(length) <= address.width ? new Range(address, Number(length)) : undefined;
}

const toAddress = (text: string, release: Release): Address =>
  parseAddress(text, release) ?? fail(`${JSON.stringify(text)} is not an IP address`);
const toRange = (text: string, release: Release): Range =>
  parseRange(text, release) ?? fail(`${JSON.stringify(text)} is not a CIDR range`);

function showAddress({ bits, width }: Address): string {
  const hex = bits.toString(16).padStart(width / 4, "0");
  if (width === 32) return Buffer.from(hex, "hex").join(".");
  // URL writes an address in the canonical form of RFC 5952.
  return new URL(`http://[${hex.replace(/.{4}(?!$)/g, "$&:")}]`).hostname.slice(1, -1);
}

function within(...ranges: string[]): (address: Address) => boolean {
  const parsed = ranges.map((range) => toRange(range, DEFAULT_RELEASE));
  return (address) => parsed.some((range) => range.contains(address));
}

const UNSPECIFIED = ["0.0.0.0/32", "::/128"];
const LOOPBACK = ["127.0.0.0/8", "::1/128"];
const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"];
const LINK_LOCAL_MULTICAST = ["224.0.0.0/24", ...[..."0123456789abcdef"].map((flags) => `ff${flags}2::/16`)];
const isNotGlobal = within(...UNSPECIFIED, ...LOOPBACK, ...LINK_LOCAL, "224.0.0.0/4", "ff00::/8", "255.255.255.255/32");

const prefixBytes = (range: Value | undefined): number => Math.ceil((range as Range).prefixLength / 8);

/** The functions that read text, and those that changed. */
function functionsOf(release: Release): Overload[] {
  const [address, range] = [(text: string) => toAddress(text, release), (text: string) => toRange(text, release)];
  // The server once kept the other's host bits, so its address had to be the first of the range.
  const holds = (outer: Range, other: Range): boolean =>
    outer.containsRange(other) &&
    (hasFeature(release, "unmaskedRanges") || outer.masked().address.bits === other.address.bits);
  return [
    func("ip", [STRING], IP, address, PRICES.read),
    func("isIP", [STRING], BOOL, (text) => parseAddress(text, release) !== undefined, PRICES.read),
    func("ip.isCanonical", [STRING], BOOL, (text) => showAddress(address(text)) === text, PRICES.readTwice),
    func("cidr", [STRING], CIDR, range, PRICES.read),
    func("isCIDR", [STRING], BOOL, (text) => parseRange(text, release) !== undefined, PRICES.read),
    method(
      "containsIP",
      [CIDR, STRING],
      BOOL,
      (outer, text) => outer.contains(address(text)),
      containmentPrice(prefixBytes, "address", "text"),
    ),
    method("containsCIDR", [CIDR, CIDR], BOOL, holds, containmentPrice(prefixBytes, "range", "parsed")),
    method(
      "containsCIDR",
      [CIDR, STRING],
      BOOL,
      (outer, text) => holds(outer, range(text)),
      containmentPrice(prefixBytes, "range", "text"),
    ),
  ];
}

export const NETWORK_FUNCTIONS: readonly Overload[] = [
  func("string", [IP], STRING, showAddress),
  method("family", [IP], INT, ({ width }) => (width === 32 ? 4n : 6n)),
  method("isUnspecified", [IP], BOOL, within(...UNSPECIFIED)),
  method("isLoopback", [IP], BOOL, within(...LOOPBACK)),
  method("isLinkLocalUnicast", [IP], BOOL, within(...LINK_LOCAL)),
  method("isLinkLocalMulticast", [IP], BOOL, within(...LINK_LOCAL_MULTICAST)),
  method("isGlobalUnicast", [IP], BOOL, (address) => !isNotGlobal(address)),

  func("string", [CIDR], STRING, ({ address, prefixLength }) => `${showAddress(address)}/${prefixLength}`),
  method("ip", [CIDR], IP, ({ address }) => address),
  method("prefixLength", [CIDR], INT, ({ prefixLength }) => BigInt(prefixLength)),
  method("masked", [CIDR], CIDR, (range) => range.masked()),
  method(
    "containsIP",
    [CIDR, IP],
    BOOL,
    (range, address) => range.contains(address),
    containmentPrice(prefixBytes, "address", "parsed"),
  ),
  ...inEachRelease(functionsOf),
];
