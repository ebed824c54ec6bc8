// How the releases of kube-apiserver differ. Each row is a behaviour, with the first release that has it.
import { isAtLeast, type Release } from "../core/release.js";

export const SINCE = {
  // What a CRD may hold.
  /** 1.30 drops `selectableFields`. */
  selectableFields: "1.31",
  /** `additionalProperties: false` inside a junctor. */
  closedBranches: "1.31",
  /** A default must fit the format `k8s-short-name` or `k8s-long-name`. */
  nameFormatsInDefaults: "1.34",
  /** A pattern may have a class such as `\p{Letter}`, if the server was built with Go 1.25. */
  longClassNamesInSomeBuilds: "1.34",
  longClassNames: "1.35",
  /** `observedGeneration` in the status of a CRD and in its conditions. */
  observedCrdGeneration: "1.35",

  // What a new rule may use. A release runs a library of its own in stored rules, and accepts it one release later.
  networkFunctions: "1.31",
  /** A constant template of `format()` is checked against its arguments. */
  checkedTemplates: "1.31",
  /** A list or map may mix types anywhere in the arguments of `format()`, and not only right in its list. */
  mixedTypesInFormat: "1.31",
  /** `optMap()` on a value that holds `[]`, `{}`, `optional.none()` or a macro which builds one of them. */
  chainedOptionalMaps: "1.32",
  formatFunctions: "1.32",
  /** `self.namespace` for `self.__namespace__`. */
  unescapedReservedWords: "1.32",
  twoVariableMacros: "1.33",
  /** `first()`, `last()`, `optional.unwrap()` and `unwrapOpt()`. */
  optionalListFunctions: "1.33",
  semverFunctions: "1.34",
  listFunctions: "1.35",

  // What a rule costs.
  /** `==` on URLs, addresses, ranges and quantities has a bounded estimate. */
  libraryEqualityCost: "1.32",
  /** Sizes are followed through `dyn()`, optionals, and the lists and maps that a rule builds. */
  computedSizes: "1.33",
  /** `maxLength` bounds the size of an int-or-string. */
  intOrStringLength: "1.34",

  // What a rule gives.
  /** `indexOf()` and `lastIndexOf()` give -1 when they start past the end of a string, and not an error. */
  searchPastEnd: "1.32",
  /** `containsCIDR()` ignores the host bits of its argument. */
  unmaskedRanges: "1.33",
  /** `lastIndexOf()` gives -1 in an empty string, and not an error. */
  lastIndexInEmptyString: "1.34",

  // How text is read, in a format and in a rule. This follows the release of Go that the server is built with.
  /** An email address may have `[192.0.2.1]` for its domain. */
  emailAtAddress: "1.32",
  /** A group of an IPv6 address may not be padded to more than four digits. */
  shortIpv6Groups: "1.32",
  /** Brackets in a URL's host must hold an IPv6 address. */
  checkedUrlBrackets: "1.34",
  /** Nothing may stand before a host's bracket, and the host of an HTTP URL has no colon but that of its port. */
  strictUrlHosts: "1.36",
  /** A MAC address needs no separators. */
  bareMacAddresses: "1.36",

  // What a resource may hold.
  /** An update of the status subresource may keep an invalid value. */
  statusRatcheting: "1.33",
  nameFormats: "1.35",
  /** A number and its bounds must fit the type `integer`, and the format `int32` or `float`. */
  numberRanges: "1.36",
  /** The format of a string has no effect on another type. */
  formatsByType: "1.36",
} as const satisfies Record<string, Release>;

export type Feature = keyof typeof SINCE;

export function hasFeature(release: Release, feature: Feature): boolean {
  return isAtLeast(release, SINCE[feature]);
}
