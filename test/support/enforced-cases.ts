// Types that a plain schema would not enforce, each with values that it takes and values that it does not.
import { expect } from "vitest";
import { createValidator } from "../../src/runtime/validator/create-validator.js";
import { generateFrom, widget } from "./project.js";

const keyed = (...keys) => keys.map((key) => ({ [key]: "v" }));
const INT64_MAX = 9223372036854775807n;

export const DECLARED = String.raw`
/** @minLength 2 @maxLength 3 */ type Short = string;
/** @enum a, "it's" */ type Listed = string;
/**
 * @pattern ^(\d'|é")$
 */
type Quoted = string;
/** @rule { rule: "self.split('.').all(k, k != self + 'self' && k != '') // No empty part.", message: no empty part } */
type Dotted = string;
/** @minimum 1 @maximum 65535 @multipleOf 5 */ type Port = Int32;
/** @exclusiveMinimum 0 @maximum 1.5 */ type Ratio = number;
/** @format k8s-short-name */ type Label = string;
/** @format ipv4 */ type Address = string;
/** @format cidr */ type Range = string;
/** @minimum 0.5 */ type Half = number;
/** @maximum -2 */ type Low = number;
/** @minimum 0 @maximum 9223372036854775807 */ type Count = Int64;
interface ByShort { [key: Short]: string }
interface Heir extends ByShort {}`;

/** Each has the field's tags, its type, the values that it takes and those that it refuses. */
export const NUMBERS = [
  ["@minimum 0.5", "number", [0.5, 1], [0, 0.4, -1]],
  ["@minimum 0.001 @maximum 1.5e6", "number", [0.001, 1500000], [0]],
  ["@minimum -1.5 @maximum 1.5", "number", [-1.5, -1, 1, 1.5], [-2, 2, 1.6]],
  ["@maximum -0.5", "number", [-0.5, -1], [0, -0.4]],
  ["@minimum 2.5", "number | null", [null, 2.5, 3], [2]],
  ["@exclusiveMinimum -1.5 @exclusiveMaximum 1.5", "number", [-1, 0, 1, 1.4], [-2, -1.5, 1.5, 2]],
  ["@exclusiveMinimum -0.5 @exclusiveMaximum 0.5", "number", [0, 0.25], [-1, 0.5, 1]],
  ["@exclusiveMinimum 0.5", "number", [0.6, 1], [0, 0.5]],
  ["@multipleOf 0.5", "number", [0, 1, 1.5, -1, -2.5], [1.2, -0.3]],
  ["@multipleOf 0.1", "number", [0.3, 0.7, -0.3, 2], [0.25]],
  ["@multipleOf 2.5", "number", [0, 2.5, 5, -7.5, -10], [2, 4, 1.5]],
  ["@multipleOf 0.01", "number", [0.29, 0.07, -0.07, 19.99, 3], [0.295, -0.001]],
  ["@multipleOf 0.3", "number", [0.3, 0.9, -2.1, 3], [1, 0.4]],
  ["@minimum 0.5 @exclusiveMaximum 2.5 @multipleOf 0.25", "number", [0.5, 1, 2, 2.25], [0, 0.6, 2.5]],
  ["", "0 | 0.25 | 1", [0, 0.25, 1], [0.7, 1.9, -0.3, 2]],
  ["@enum 1, -2", "number", [1, -2], [1.5, -2.9, 0]],
  ["", "0.5 | 2 | null", [0.5, 2, null], [2.5, 0]],
  ["@maximum 1e30", "number", [1, 0.5, 1e29], [1e31]],
  ["", "Count", [0, 1, INT64_MAX], [-1]],
  ["@minimum -9223372036854775808 @maximum 5", "Int64", [-INT64_MAX, 5], [6]],
  ["@maximum 9223372036854775807", "IntOrString", [1, "a"], [1.5]],
  ["", 'Count | "auto"', [1, "auto"], [-1, "a"]],
  ["@format int32", "Half", [1], [0, 0.5]],
  ["", "Half | Low", [0.5, 1, -2], [0, -1]],
  [
    "",
    '{ sort: "a"; size: Half } | { sort: "b"; size: number }',
    [
      { sort: "a", size: 1 },
      { sort: "b", size: 0 },
    ],
    [{ sort: "a", size: 0 }],
  ],
];

export const KEYS = [
  ["", "Record<number, string>", [{}, ...keyed("80", "-1.5", "0", "1e+21")], keyed("http", "", "01", "1.0", "1 ")],
  ["", "{ [key: Integer]: string }", keyed("0", "-7"), keyed("1.5", "-0")],
  ["", "Record<Port, string>", keyed("80", "65535"), keyed("0", "81", "65540", "a", "99999999999999999999")],
  ["", "Record<Ratio, string>", keyed("1", "1.5"), keyed("0", "1.6", "a")],
  ["", "Record<`x-${string}`, string>", keyed("x-a", "x-"), keyed("a", "ax-")],
  ["@maxProperties 9", "Record<`x.${string}` | number, string>", keyed("x.a", "1"), keyed("xya")],
  ["", "Record<Short, string>", keyed("ab", "ééé"), keyed("a", "abcd")],
  ["", "{ [key: string]: string | number; [key: number]: number }", [{ a: "v", 1: 2 }], keyed("1")],
  ["@maxProperties 9", '{ [key: string]: string; [key: `x-${string}`]: "a" }', [{ b: "v", "x-b": "a" }], keyed("x-b")],
  ["", "Heir", keyed("ab"), keyed("abcd")],
  ["", "Partial<Readonly<Record<Short, string>>>", keyed("ab"), keyed("abcd")],
  ["", "{ [K in Short]: string }", keyed("ab"), keyed("abcd")],
  ["@maxProperties 9", "Record<Short, string> & Record<Quoted, string>", keyed("1'"), keyed("ab")],
  ["@maxProperties 9", "Record<Short | Listed, string>", keyed("a", "ab", "it's"), keyed("b", "abcd")],
  ["@maxProperties 9", "Record<Quoted, string>", keyed("1'", 'é"'), keyed("d'", "1")],
  ["@maxProperties 9", "Record<Dotted, string>", keyed("a.b"), keyed("a..b")],
  ["@maxProperties 9", "Record<Label, string>", keyed("a-b"), keyed("A", "a.b")],
  ["@maxProperties 9", "Record<Address | Range, string>", keyed("10.0.0.1", "10.0.0.0/8"), keyed("::1", "a")],
  ["@maxProperties 9", "Record<Time, string>", keyed("2030-01-31T12:00:00Z"), keyed("soon")],
  ["@maxProperties 9", "Record<Duration, string>", keyed("1h"), keyed("1d")],
  ["@maxItems 9 @items.maxProperties 9", "Record<number, string>[]", [keyed("1", "2")], [keyed("1", "a")]],
];

export const DURATIONS = [
  ["", "Duration", ["1h30m", "0.5s", "0", "-1µs"], ["banana", "1d", "", "5", "1h "]],
  ["@format duration", "Duration", ["1d"], ["banana"]],
  ["@type string", "Duration", ["banana"], [1]],
  ["@maxLength 3", "Duration | null", ["1h", null], ["1h30m", "1d"]],
  ["", 'Duration | "never"', ["1h", "never"], ["always"]],
];

const OWNER = { apiVersion: "v1", kind: "Pod", name: "a", uid: "1", controller: true };

export const NESTED_METADATA = [
  [
    "",
    "{ metadata?: ObjectMeta }",
    [{ metadata: { generateName: "a-", ownerReferences: [OWNER] } }],
    [{ metadata: { ownerReferences: [{}] } }],
  ],
];

export const GROUPS = Object.entries({ NUMBERS, KEYS, DURATIONS, NESTED_METADATA });

/** A `Spec` with the optional fields f0, f1 and so on, one for each case. */
export function typesOf(cases) {
  const fields = cases.map(([tags, type], index) => `${tags && `/** ${tags} */`} f${index}?: ${type};`);
  return `interface Spec {\n${fields.join("\n")}\n}\n${DECLARED}`;
}

/** `accepts` judges a spec. */
export async function expectVerdicts(cases, accepts) {
  for (const [index, [tags, type, taken, refused]] of cases.entries()) {
    const accepted = [];
    for (const value of [...taken, ...refused]) if (await accepts({ [`f${index}`]: value })) accepted.push(value);
    expect.soft(accepted, `${tags} ${type}`).toEqual(taken);
  }
}

/** The CRD of `types`, which must generate without a diagnostic. */
export async function crdOf(types) {
  const { crds, diagnostics } = await generateFrom(widget(types));
  expect(diagnostics).toEqual([]);
  return crds[0];
}

/** Gives the validator's verdict on a spec, as an update if there is an old one. */
export async function acceptorOf(types) {
  const { admit } = await createValidator((await crdOf(types)).crd);
  const object = (spec) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" }, spec });
  return (spec, old) => admit(object(spec), { old: old && object(old) }).ok;
}

/** A Widget whose own metadata has this type. */
export const withMetadata = (type, declared = "") => ({
  "api/v1/widget.ts": `import type { Int32, ObjectMeta, Resource } from "crdgen";
/** @group example.com */ export interface Widget extends Resource {
  metadata: ${type};
  spec?: { size?: Int32 } }
${declared}`,
});

const named = (...names) => names.map((name) => ({ name }));

/** Each has the metadata's type, what it needs declared, the metadata that it takes and some that it refuses. */
export const ROOT_NAMES = [
  ['{ name: "cluster" }', "", named("cluster"), [...named("other"), { generateName: "cluster" }]],
  ['ObjectMeta & { name?: "a" | "b" }', "", named("a", "b"), named("c")],
  ['{ name: "a" } | { name: `b-${string}`; namespace: string }', "", named("a", "b-c"), named("c")],
  [
    "{ name: Name }",
    "/** @maxLength 3 @rule !self.endsWith('x') */ type Name = string;",
    named("abc"),
    named("abcd", "ax"),
  ],
  ["Meta", "interface Meta extends ObjectMeta { /** @maxLength 3 */ name?: string }", named("abc"), named("abcd")],
  ["{ generateName?: `job-${string}` }", "", [{ generateName: "job-" }, { name: "a" }], [{ generateName: "a-" }]],
];
