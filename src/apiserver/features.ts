// Upstream: none
//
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
  /** `example` and `externalDocs` count as keywords in the root's metadata and in the branches of an int-or-string. */
  structuralExamples: "1.36",
  /** The server warns of a set of objects or lists. */
  nonScalarSetWarning: "1.37",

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
  /** A field's name may be written in backticks after the dot. */
  quotedFieldNames: "1.37",
  /** A macro's variable hides a type such as `net.IP`, and a name with a leading dot skips such variables. */
  scopedNames: "1.37",
  /** `duration()` of an int, which always failed, does not compile. */
  noDurationOfInt: "1.37",

  // What a rule costs.
  /** `==` on URLs, addresses, ranges and quantities has a bounded estimate. */
  libraryEqualityCost: "1.32",
  /** Sizes are followed through `dyn()`, optionals, and the lists and maps that a rule builds. */
  computedSizes: "1.33",
  /** `maxLength` bounds the size of an int-or-string. */
  intOrStringLength: "1.34",
  /** `metadata.name` and `generateName` have at most 253 and 252 characters, unless the schema declares all it could. */
  boundedNames: "1.37",
  /** `matches(text, pattern)` costs as much as `text.matches(pattern)`, and not 1. */
  globalMatchesCost: "1.37",
  /** A run of `startsWith()` or `endsWith()` is charged by the affix, and not by the text. */
  chargeByAffix: "1.37",
  /** A run of `flatten()` with a negative depth, which fails, is charged for one pass. */
  negativeDepthCharge: "1.37",

  // What a rule gives.
  /** `indexOf()` and `lastIndexOf()` give -1 when they start past the end of a string, and not an error. */
  searchPastEnd: "1.32",
  /** `containsCIDR()` ignores the host bits of its argument. */
  unmaskedRanges: "1.33",
  /** `lastIndexOf()` gives -1 in an empty string, and not an error. */
  lastIndexInEmptyString: "1.34",
  /** `==` and `+` on the resource's lists work on CEL's values, and not on JSON. evaluation/data-lists.ts has the rest. */
  correctedListOperations: "1.37",
  /** An object or list in an optional keeps its schema, as `oldSelf` does under `optionalOldSelf`. */
  typedOptionals: "1.37",
  /** `or()` and `orValue()` fail on a value that is no optional. */
  checkedFallbacks: "1.37",
  /** A search for the empty string fails from a negative index, and gives at most the string's length. */
  checkedEmptySearch: "1.37",
  /** `lists.range()` fails for a negative count, and for one above a million. */
  checkedListRange: "1.37",
  /** `add()` and `sub()` never change the quantity that they are called on. */
  unchangedQuantities: "1.37",

  // How text is read, in a format and in a rule. This follows the release of Go that the server is built with.
  /** An email address may have `[192.0.2.1]` for its domain. */
  emailAtAddress: "1.32",
  /** A group of an IPv6 address may not be padded to more than four digits. */
  shortIpv6Groups: "1.32",
  /** Brackets in a URL's host must hold an IPv6 address. */
  checkedUrlBrackets: "1.34",
  /** Nothing may precede a host's bracket, and the host of an HTTP URL has no colon but that of its port. */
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
  /** A float counts as whole if it is very near an integer on either side, so 0.29 is a multiple of 0.01. */
  nearestIntegers: "1.37",
} as const satisfies Record<string, Release>;

export type Feature = keyof typeof SINCE;

export function hasFeature(release: Release, feature: Feature): boolean {
  return isAtLeast(release, SINCE[feature]);
}
