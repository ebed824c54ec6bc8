// The functions that Kubernetes 1.34 accepts in a new rule. A function is allowed one release after it is added, so the
// list functions of 1.34, such as sort() and distinct(), are not among them.
import { groupBy } from "../../../core/order.js";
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
import { LIST_FUNCTIONS } from "./lists.js";
import { CIDR, IP, NETWORK_FUNCTIONS } from "./network.js";
import { OPERATORS } from "./operators.js";
import { OPTIONAL_FUNCTIONS } from "./optionals.js";
import type { Overload } from "./overload.js";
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
  ...NETWORK_FUNCTIONS,
  ...FORMAT_FUNCTIONS,
  ...SEMVER_FUNCTIONS,
];

const OVERLOADS = groupBy(ALL_OVERLOADS, ({ name }) => name);

export function overloadsOf(name: string): readonly Overload[] {
  return OVERLOADS.get(name) ?? [];
}

/** The names of the functions, without the operators. */
export const FUNCTION_NAMES = [...OVERLOADS.keys()].filter((name) => /^[a-z]/.test(name));

const NAMED_TYPES: readonly Type[] = [
  ...[NULL, BOOL, INT, UINT, DOUBLE, STRING, BYTES, DURATION, TIMESTAMP, IP, CIDR],
  ...[listOf(DYN), mapOf(DYN, DYN), optionalOf(DYN), typeOf(DYN)],
];

/** A type that a rule can name. */
export function typeNamed(name: string): Type | undefined {
  return NAMED_TYPES.find((type) => type.name === name);
}
