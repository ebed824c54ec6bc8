// Upstream: apiserver/pkg/cel/library/semverlib.go SemverLib
import { PRICES } from "../cost/prices.js";
import { order } from "../evaluation/compare.js";
import { Boxed } from "../evaluation/values.js";
import { fail } from "../problems.js";
import { BOOL, INT, namedType, STRING } from "../typing/types.js";
import { comparisonMethods } from "./comparable.js";
import { func, method, type Overload } from "./overload.js";

class Version extends Boxed {
  readonly typeName = "kubernetes.Semver";

  constructor(
    readonly numbers: readonly string[],
    readonly preRelease: readonly string[],
  ) {
    super([...numbers, ...preRelease].join("."));
  }
}

const SEMVER = namedType<Version>("kubernetes.Semver");

const isNumber = (part: string): boolean => /^\d+$/.test(part);
const isValidPart = (part: string): boolean =>
  isNumber(part) ? /^(0|[1-9]\d{0,19})$/.test(part) && BigInt(part) < 2n ** 64n : part !== "";

function parse(written: string, normalizes = false): Version | undefined {
  const match = /^(\d+\.\d+\.\d+)(?:-([\da-z.-]+))?(?:\+([\da-z.-]+))?$/i.exec(
    normalizes ? normalize(written) : written,
  );
  const [numbers, preRelease = [], build = []] = [1, 2, 3].map((group) => match?.[group]?.split("."));
  const isValid = numbers && [...numbers, ...preRelease].every(isValidPart) && !build.includes("");
  return isValid ? new Version(numbers, preRelease) : undefined;
}

/** Drops a `v` and leading zeros, and fills in a missing minor or patch. */
function normalize(text: string): string {
  const parts = text.replace(/^v/, "").split(".");
  const trimmed = parts.slice(0, 3).map(withoutLeadingZeros);
  if (parts.length >= 3) return [...trimmed, ...parts.slice(3)].join(".");
  return /[+-]/.test(text) ? text : [...trimmed, "0", "0"].slice(0, 3).join(".");
}

function withoutLeadingZeros(part: string): string {
  const rest = part.replace(/^0+/, "");
  return part === "" || /^\d/.test(rest) ? rest : `0${rest}`;
}

function orderParts(a: readonly string[], b: readonly string[]): number {
  for (const [index, ours] of a.entries()) {
    const theirs = b[index];
    if (theirs === undefined || ours === theirs) continue;
    if (isNumber(ours) !== isNumber(theirs)) return isNumber(ours) ? -1 : 1;
    return isNumber(ours) ? order(BigInt(ours), BigInt(theirs)) : order(ours, theirs);
  }
  return order(a.length, b.length);
}

function orderVersions(a: Version, b: Version): number {
  const isRelease = ({ preRelease }: Version): number => Number(preRelease.length === 0);
  return orderParts(a.numbers, b.numbers) || isRelease(a) - isRelease(b) || orderParts(a.preRelease, b.preRelease);
}

function toVersion(text: string, normalizes = false): Version {
  return parse(text, normalizes) ?? fail(`${JSON.stringify(text)} is not a semantic version`);
}

export const SEMVER_FUNCTIONS: readonly Overload[] = [
  func("semver", [STRING], SEMVER, toVersion, PRICES.read),
  func("semver", [STRING, BOOL], SEMVER, toVersion, PRICES.read),
  func("isSemver", [STRING], BOOL, (text) => parse(text) !== undefined, PRICES.read),
  func("isSemver", [STRING, BOOL], BOOL, (...args) => parse(...args) !== undefined, PRICES.read),
  ...comparisonMethods(SEMVER, orderVersions),
  ...["major", "minor", "patch"].map((name, index) =>
    method(name, [SEMVER], INT, ({ numbers }) => BigInt.asIntN(64, BigInt(numbers[index] ?? 0))),
  ),
];
