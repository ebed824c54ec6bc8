import { describe, expect, test } from "vitest";
import { specDespite } from "../../support/despite.js";
import { diagnosticsOf, schemaOf, specOf } from "../../support/project.js";

const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const INT_OR_STRING = { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, { type: "string" }] };
const string = { type: "string" };
const int32 = { type: "integer", format: "int32" };
const name = { type: "string", description: "A name.", maxLength: 9 };
const strings = (...values) => ({ type: "string", enum: values });
const object = (properties, ...required) => ({ type: "object", properties, ...(required.length > 0 && { required }) });

const types = `
  /** A name. @maxLength 9 */
  type Name = string;
  type Level = "low" | "high" | "mid";
  enum Count { Zero, One, Ten = 5 * 2 }
  const SIZES = ["s", "l"] as const;
  const ALL = [...SIZES, "m"] as const;
  const MODES = { Write: "w", Read: "r" } as const;
  interface Span<T = Int32> { from?: T; to: T }
  interface Host {
    /** Where. @minLength 1 */
    address: string;
    level?: Level;
    aliases: Name[];
  }
  type Deep<T> = T extends (infer U)[] ? Deep<U>[] : T extends Map<string, unknown> ? never : T extends object ? { [K in keyof T]?: Deep<T[K]> } : T;
`;
const address = { type: "string", description: "Where.", minLength: 1 };
const level = strings("low", "high", "mid");
const aliases = { type: "array", items: name };

test.each([
  ["number", { type: "number" }],
  ["Integer", { type: "integer" }],
  ["Int64", { type: "integer", format: "int64" }],
  ["Date", { type: "string", format: "date-time" }],
  ["Bytes", { type: "string", format: "byte" }],
  ["number | string", INT_OR_STRING],
  ["any", { [PRESERVE]: true }],
  ["object", { type: "object", [PRESERVE]: true }],
  ["Record<string, unknown>", { type: "object", [PRESERVE]: true }],
  ["Record<string, Json>", { type: "object", additionalProperties: { [PRESERVE]: true } }],
  ["{ a?: string; [key: string]: unknown }", { ...object({ a: string }), [PRESERVE]: true }],
  ["string | null", { type: "string", nullable: true }],
  ["Level | null", { type: "string", nullable: true, allOf: [{ enum: ["low", "high", "mid"] }] }],
  ['Level | "none"', strings("low", "high", "mid", "none")],
  ["true | false", { type: "boolean" }],
  ["2 | 0.5", { type: "number", enum: [2, 0.5], anyOf: [{ enum: [0.5] }, { multipleOf: 1 }] }],
  ["9007199254740993 | -1", { type: "integer", enum: [9007199254740993n, -1] }],
  ['1 | "auto"', { ...INT_OR_STRING, enum: [1, "auto"] }],
  ['"a" | (string & {})', string],
  ["Count", { type: "integer", enum: [0, 1, 10] }],
  ["(typeof ALL)[number]", strings("s", "l", "m")],
  ["(typeof MODES)[keyof typeof MODES]", strings("r", "w")],
  ['Exclude<Level, "mid">', strings("high", "low")],
  ["keyof Host", strings("address", "aliases", "level")],
  ['Uppercase<"b" | "a">', strings("A", "B")],
  ["`${bigint}.x`", { type: "string", pattern: String.raw`^-?\d+\.x$` }],
  ["readonly Name[]", aliases],
  ["[string, string?]", { type: "array", items: string, minItems: 1, maxItems: 2 }],
  ["[string, ...string[]]", { type: "array", items: string, minItems: 1 }],
  ["Span", object({ from: int32, to: int32 }, "to")],
  ["Partial<Span<Name>>", object({ from: name, to: name })],
  ['Pick<Host, "address" | "level">', object({ address, level }, "address")],
  ['Required<Omit<Host, "address">>', object({ aliases, level }, "aliases", "level")],
  [
    "Deep<{ hosts: Host[]; size: Int32; raw: Json }>",
    object({
      hosts: { type: "array", items: object({ address, aliases, level }) },
      size: int32,
      raw: { [PRESERVE]: true },
    }),
  ],
  ['{ [K in "a" as `max${Capitalize<K>}`]?: Name }', object({ maxA: name })],
  ['Host["address"]', address],
  ['Required<{ hosts?: Host[] }>["hosts"][number]["address"]', address],
  ['Required<Host>["level"]', level],
  [
    '{ [K in keyof Pick<Host, "address">]: Host[K][] }',
    object({ address: { type: "array", description: "Where.", items: address } }, "address"),
  ],
  ['Host["aliases"][number]', name],
  ["NonNullable<Name | null>", name],
  ['Int32 & { readonly brand: "Port" }', int32],
  ["ReturnType<() => Int32>", int32],
  ['{ a?: Level } & { a: "low" | "none" }', object({ a: strings("low") }, "a")],
])("%s", async (type, expected) => {
  expect(await schemaOf(type, { types })).toEqual(expected);
});

test("a field is required unless it has ?, undefined or a marker, and Required<> undoes ?", async () => {
  const spec = await specOf(`interface Spec extends Required<{ e?: string }> {
    a: string; b?: string; c: string | undefined; d: string | null;
    /** @required */ f?: string;
    /** @optional */ g: string;
    /** @ignore */ h: () => void;
  }`);
  expect(spec.required).toEqual(["a", "d", "e", "f"]);
  expect(Object.keys(spec.properties)).not.toContain("h");
});

test("a class gives its public data, and nothing else", async () => {
  const spec = await specOf(`class Spec {
    static shared = 1; private secret = ""; #hidden = 1;
    count = 0;
    constructor(readonly id: Int32, plain: string) {}
    get twice() { return this.count * 2; }
    reset() {}
  }`);
  expect(spec).toEqual(object({ count: { type: "number" }, id: int32 }, "count", "id"));
});

test("names are followed through namespaces, re-exports, import types and tsconfig paths", async () => {
  const spec = await specOf(
    `import type * as all from "@lib/index"; import type Tls from "../../lib/tls.js";
     namespace local.inner { export type Flag = boolean }
     interface Spec { a: all.net.Port; b: import("@lib/net").Port; c: Tls; d: local.inner.Flag }`,
    {
      "tsconfig.json": '{ "compilerOptions": { "strict": false, "paths": { "@lib/*": ["./lib/*"] } } } // comment',
      "lib/index.ts": 'export * from "./again";',
      "lib/again.ts": 'export * from "./index"; export * as net from "./net";',
      "lib/net.ts": 'import type { Int32 as Whole } from "crdgen"; type P = Whole; export type { P as Port };',
      "lib/tls.ts": "export default interface Tls { on?: boolean }",
    },
  );
  expect(spec.properties).toEqual({
    a: int32,
    b: int32,
    c: object({ on: { type: "boolean" } }),
    d: { type: "boolean" },
  });
});

describe("a base's own markers", () => {
  const base = "/** Base. @rule has(self.a) */ interface Base { a?: string }";
  const rule = { "x-kubernetes-validations": [{ rule: "has(self.a)" }] };

  test.each(["Readonly<Base>", "Base & { a?: string }", "Derived"])(
    "are carried by %s, without its description",
    async (type) => {
      const types = `${base} interface Left extends Base {} interface Derived extends Left, Base {}`;
      expect(await schemaOf(type, { types })).toEqual({ ...object({ a: string }), ...rule });
    },
  );

  test("are dropped by Partial, which stops the run", async () => {
    const diagnostics = await diagnosticsOf(`${base}\ninterface Spec { field: Partial<Base> }`);
    expect(diagnostics).toMatchObject([
      { severity: "error", code: "markers-dropped", line: 3, message: expect.stringContaining("@rule") },
    ]);
  });
});

describe("a recursive type", () => {
  test("is an error that names the cycle", async () => {
    const diagnostics = await diagnosticsOf("interface Spec { a: A }\ninterface A { b: B }\ninterface B { a?: A[] }");
    expect(diagnostics).toMatchObject([
      { code: "recursive-type", line: 4, message: "A type contains itself: A > B > A." },
    ]);
  });

  test.each([
    [
      "on the field that recurs",
      "interface Spec { node: Node<string> } interface Node<T> { v: T; /** @maxDepth 2 */ next?: Node<T> }",
    ],
    ["on a field above", "interface Spec { /** @maxDepth 2 */ node: Node } interface Node { v: string; next?: Node }"],
  ])("is cut by @maxDepth %s", async (_where, source) => {
    const levelOver = (next) => object({ v: string, next }, "v");
    expect((await specOf(source)).properties.node).toEqual(levelOver(levelOver({ type: "object", [PRESERVE]: true })));
  });

  test("is not read under @schemaless", async () => {
    expect(await schemaOf("Spec | null", { before: "/** @schemaless */" })).toEqual({
      nullable: true,
      [PRESERVE]: true,
    });
  });

  test("is not a generic type within another use of itself", async () => {
    expect((await schemaOf("Span<Span<string>>", { types })).properties.to).toEqual(
      object({ from: string, to: string }, "to"),
    );
  });
});

test.each([
  ["() => void", "unsupported-type", "function", "@ignore"],
  ["bigint", "unsupported-type", "bigint", "Int64"],
  ["Set<string>", "unsupported-type", "Set", "@listType set"],
  ["Promise<string>", "unsupported-type", "Promise", "@ignore"],
  ["never", "unsupported-type", "never", "another type"],
  ["[string, number]", "unsupported-type", "tuple", "object"],
  ["{ a: string; [key: string]: string }", "unsupported-type", "index signature", "unknown"],
  ["string | string[]", "unsupported-union", "a string or a list", "@schemaless"],
  ["0.5 | string", "unsupported-union", "mixes", "Int32"],
  ['{ k: "a"; /** @default 1 */ n?: Int32 } | { k: "b" }', "unsupported-union", "default of n", "same default"],
  ['{ a?: { b: string } }["a"]["b"]', "unsupported-type", "may be undefined", "NonNullable"],
  ["Int23", "unresolved-type", "Int23 is not declared", "Int32"],
  ["keyof Missing", "unresolved-type", "Missing is not declared", "import"],
  ['Pick<{ name: string }, "nmae">', "unresolved-type", '"nmae"', "name"],
  ['import("./gone.js").Thing', "unresolved-type", "./gone.js", "path"],
])("%s is refused at its field", async (type, code, cause, fix) => {
  expect(await diagnosticsOf(`interface Spec {\n  field: ${type};\n}`)).toMatchObject([
    {
      code,
      file: "api/v1/widget.ts",
      line: 3,
      message: expect.stringContaining(cause),
      fix: expect.stringContaining(fix),
    },
  ]);
});

test.each([
  [
    "aliases that double",
    `type A0 = string; ${Array.from({ length: 30 }, (_, i) => `type A${i + 1} = { l: A${i}; r: A${i} };`).join("")} interface Spec { a: A30 }`,
  ],
  ["a generic that grows", "interface Grow<T> { a: Grow<T[]>; b: Grow<[T]> } interface Spec { a: Grow<string> }"],
  ["an alias that never settles", "type Spin<T> = Spin<T[]>; interface Spec { a: Spin<string> }"],
])("%s hit a limit", async (_name, source) => {
  expect(await diagnosticsOf(source)).toMatchObject([{ code: "limit-exceeded", file: "api/v1/widget.ts" }]);
});

test("a mapped type that wraps each value puts the markers on the value", async () => {
  const types = "interface Kinds { /** @maxLength 5 @rule self != '' */ text: string }";
  const { properties } = await schemaOf("{ [K in keyof Kinds]: { type: K; value: Kinds[K] } }[keyof Kinds]", { types });
  expect(properties.value).toEqual({
    type: "string",
    maxLength: 5,
    "x-kubernetes-validations": [{ rule: "self != ''" }],
  });
});

test("the last validated level keeps the rules that do not look into the next", async () => {
  const { spec: node } = await specDespite(`
    /**
     * @rule self.n != ''
     * @rule !has(self.next) || self.next.n != self.n
     */
    interface Spec { n: string; /** @maxDepth 1 @atLeastOneOf next */ next?: Spec }`);
  expect(node["x-kubernetes-validations"]).toEqual([{ rule: "self.n != ''" }]);
  expect(node.properties.next).toEqual({ type: "object", [PRESERVE]: true });
});

test.each([
  [
    "a base that does not resolve",
    'import type { B } from "./gone.js"; interface A extends B { x: string } interface Spec { a: keyof A }',
    {},
    "unresolved-type",
  ],
  [
    "a global with parts in several files",
    "declare global { interface G { a: string } } interface Spec { g: G }",
    { "api/v2/g.ts": "export {}; declare global { interface G { b: string } }" },
    "unsupported-type",
  ],
  [
    "a lost marker in an imported file",
    'import type { L } from "../../lib.js"; interface Spec { l: L }',
    { "lib.ts": "export interface L {\n a: string; // +optional\n}" },
    "misplaced-marker",
  ],
])("%s is not passed over", async (_name, source, files, code) => {
  expect(await diagnosticsOf(source, files)).toMatchObject([{ code }]);
});
