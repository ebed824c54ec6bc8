// Upstream: apiserver/pkg/cel/environment/base.go baseOpts
//
// The functions that each release accepts in a new rule.
import { groupBy } from "../../../core/order.js";
import { type Release, RELEASES } from "../../../core/release.js";
import { hasFeature } from "../../features.js";
import {
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  listOf,
  mapOf,
  NULL,
  optionalOf,
  STRING,
  TIMESTAMP,
  type Type,
  typeOf,
  UINT,
} from "../typing/types.js";
import { CONVERSIONS } from "./conversions.js";
import { FORMAT_FUNCTIONS } from "./formats.js";
import { LIST_EXTENSIONS } from "./list-extensions.js";
import { LIST_FUNCTIONS } from "./lists.js";
import { CIDR, IP, NETWORK_FUNCTIONS } from "./network.js";
import { OPERATORS } from "./operators.js";
import { OPTIONAL_FUNCTIONS } from "./optionals.js";
import { type Overload, since } from "./overload.js";
import { QUANTITY_FUNCTIONS } from "./quantity.js";
import { REGEX_FUNCTIONS } from "./regex.js";
import { SEMVER_FUNCTIONS } from "./semver.js";
import { STRING_FUNCTIONS } from "./strings.js";
import { TIME_FUNCTIONS } from "./time.js";
import { URL_FUNCTIONS } from "./url.js";

const ALL_OVERLOADS = [
  ...OPERATORS,
  ...CONVERSIONS,
  ...TIME_FUNCTIONS,
  ...LIST_FUNCTIONS,
  ...STRING_FUNCTIONS,
  ...REGEX_FUNCTIONS,
  ...OPTIONAL_FUNCTIONS,
  ...URL_FUNCTIONS,
  ...QUANTITY_FUNCTIONS,
  ...since("networkFunctions", NETWORK_FUNCTIONS),
  ...since("formatFunctions", FORMAT_FUNCTIONS),
  ...since("semverFunctions", SEMVER_FUNCTIONS),
  ...since("listFunctions", LIST_EXTENSIONS),
];

const OVERLOADS = groupBy(ALL_OVERLOADS, ({ name }) => name);

export function overloadsOf(name: string, release: Release): readonly Overload[] {
  return (OVERLOADS.get(name) ?? []).filter(
    ({ since, until, only = release }) =>
      only === release && (!since || hasFeature(release, since)) && !(until && hasFeature(release, until)),
  );
}

export function firstReleaseWith(name: string): Release | undefined {
  return RELEASES.find((release) => overloadsOf(name, release).length > 0);
}

/** The names of the functions, without the operators. */
export function functionNames(release: Release): string[] {
  return [...OVERLOADS.keys()].filter((name) => /^[a-z]/.test(name) && overloadsOf(name, release).length > 0);
}

const NAMED_TYPES: readonly Type[] = [
  ...[NULL, BOOL, INT, UINT, DOUBLE, STRING, BYTES, DURATION, TIMESTAMP],
  ...[listOf(DYN), mapOf(DYN, DYN), optionalOf(DYN), typeOf(DYN)],
];

/** A type that a rule can name. */
export function typeNamed(name: string, release: Release): Type | undefined {
  const types = hasFeature(release, "networkFunctions") ? [...NAMED_TYPES, IP, CIDR] : NAMED_TYPES;
  return types.find((type) => type.name === name);
}
