import { describe, expect, test } from "vitest";
import { specDespite } from "../../support/despite.js";
import { diagnosticsOf } from "../../support/project.js";

const block = (...lines) => ["/**", ...lines.map((line) => ` * ${line}`), " */"].join("\n");

async function field(comment, type = "string", files = {}) {
  const { spec, diagnostics } = await specDespite(`interface Spec {\n${comment}\nfield?: ${type};\n}`, files);
  return { diagnostics, schema: spec?.properties.field };
}

describe("text that looks like a marker", () => {
  test.each([
    [block("Its name. @maxLength 3"), "Put @maxLength 3 on a line of its own"],
    [block("Its name @maxLength 3"), "Put @maxLength 3 on"],
    [block("Its name. @immutable"), "Put @immutable on"],
    [block("Its name. @default abc"), "Put @default abc on"],
    [block("Its address, @format email"), "Put @format email on"],
    [block("Its name @enum a, b"), "Put @enum a, b on"],
    [block("Its name @rule self != 'a'"), "Put @rule self != 'a' on"],
    [block("Its name. @maxLength 3 characters"), "on a line of its own"],
    ["// kubebuilder:validation:MaxLength = 3", "Write +kubebuilder:validation:MaxLength=3"],
    [block("Its name", "@see Other @maxLength 3"), "Put @maxLength 3 on"],
    [block("@title A name @maxLength 3"), "quote the value of @title"],
    [block("@enum a, b @default a"), "Put @default a on"],
    ["/** @pattern ^[a-z]+$ @maxLength 3 */", "quote the value of @pattern"],
    ["/** Its name. +required */", "Put +required on"],
    [block("Its name +kubebuilder:validation:MaxLength=3"), "Put +kubebuilder:validation:MaxLength=3 on"],
    ["// kubebuilder:validation:MaxLength=3", "Write +kubebuilder:validation:MaxLength=3"],
    ["/** kubebuilder:validation:Required */", "Write +kubebuilder:validation:Required"],
    ["// + kubebuilder:validation:MaxLength=3", "Write +kubebuilder:validation:MaxLength=3"],
    ["// ++kubebuilder:default=a", "Write +kubebuilder:default=a"],
    ["// -kubebuilder:default=a", "Write +kubebuilder:default=a"],
    ["// @kubebuilder:default=a", "Write +kubebuilder:default=a"],
    ["/// +required", "Write +required"],
    ["// + nullable", "Write +nullable"],
    ["// listType=set", "Write +listType=set"],
    ["// +validation:MaxLength=3", "Write @maxLength 3."],
    ["/** @TJS-type integer */", "Write @type integer."],
    ["/** Its name. @TJS-format email */", "Write @format email."],
    ["/** @TJS-additionalProperties false */", "@schema"],
    [block("Its name.", "@defaultValue `abc`"), "Write @default abc."],
    ["/** @asType integer */", "Write @type integer."],
    ["/** @isInt */", "Write @type integer."],
    ['/** @not { "enum": ["a"] } */', "@schema"],
    ["/** @additionalProperties true */", "Write @preserveUnknownFields."],
    ["// +default=ref(k8s.io/api/core/v1.PullAlways)", "Write @default {@link PullAlways}"],
    ["/** @maxLength 4 */\n// kubebuilder:validation:MaxLength=3", "Write +kubebuilder:validation:MaxLength=3"],
  ])("%j stops the run", async (comment, fix) => {
    expect((await field(comment)).diagnostics).toMatchObject([
      { code: "unread-marker", severity: "error", path: "spec.field", fix: expect.stringContaining(fix) },
    ]);
  });

  test("stays prose", async () => {
    const { schema, diagnostics } = await field(block("Its name. @maxLength 3"));
    expect(schema).toEqual({ type: "string", description: "Its name. @maxLength 3" });
    expect(diagnostics).toMatchObject([{ line: 4, column: 14, endColumn: 26 }]);
  });

  test.each([
    block("Where the @default value is used, and @maxLength is not."),
    block("It wins over the @default value", "and takes @title text from its owner."),
    block("Write it as `name. @maxLength 3`, or `+optional`."),
    block("```", "kubebuilder:validation:MaxLength=3", "A. @maxLength 3", "```"),
    block("@example", "name. @maxLength 3"),
    block("It is one of:", "- optional", "- required", "default=5", "optional"),
    block("Its name. @deprecated since long"),
    block("kubebuilder:validation:Enum is what this replaces."),
    block("TODO: add +kubebuilder:validation:MaxLength=3"),
    "// // +kubebuilder:validation:MaxLength=3",
    "// Do not add +kubebuilder:validation:MaxLength=3",
    "// +k8s:conversion-gen=false\n// +patchMergeKey=name\n// +immutable",
    block("@defaultValue `a`", "@default a"),
    block("@defaultValue The name of the pod"),
    block("@defaultValue `undefined`"),
    block("@items the things that it has"),
    "/** @maxLength 3 */\n// kubebuilder:validation:MaxLength=3",
    "// + optional",
    "/** Its name. +optional */",
    "// +default=ref(Name)\n// +kubebuilder:default=a",
    block("@default @title"),
    block('@pattern "a @maxLength 3"'),
    block("Its size.", "@schema KiteSpec#size"),
    block("@schema io.k8s.api.core.v1.Pod"),
  ])("%j passes", async (comment) => {
    expect((await field(comment)).diagnostics).toEqual([]);
  });

  test("stops the run if it would have made a field optional", async () => {
    expect(await diagnosticsOf("interface Spec {\n// + optional\na: string }")).toMatchObject([
      { code: "unread-marker" },
    ]);
  });

  test("passes in a package", async () => {
    const files = { "node_modules/p/index.d.ts": "export interface P {\n/** @defaultValue 3 */\na?: number }" };
    expect((await field("", 'import("p").P', files)).diagnostics).toEqual([]);
  });
});

describe("an unquoted value", () => {
  test.each([
    ["@pattern /^[a-z]+$/", { pattern: "/^[a-z]+$/" }, "Write @pattern ^[a-z]+$ without"],
    ["@pattern /^a/gi", { pattern: "/^a/gi" }, "Write @pattern (?i)^a without"],
    ["@pattern `^a$`", { pattern: "`^a$`" }, "Write @pattern ^a$"],
    ["@default `abc`", { default: "`abc`" }, "Write @default abc"],
    ["@default the name of the pod", { default: "the name of the pod" }, 'write "the name of the pod"'],
    ["@default Taken from its owner.", { default: "Taken from its owner." }, "Remove the tag"],
    ["@default name of its owner", { default: "name of its owner" }, "Remove the tag"],
    ["@default current namespace", { default: "current namespace" }, "Remove the tag"],
    ["@default undefined", {}, "Remove the tag"],
    ["@default - none is made", {}, "Remove the tag"],
  ])("%s stops the run", async (tag, keywords, fix) => {
    const { schema, diagnostics } = await field(`/** ${tag} */`);
    expect(diagnostics).toMatchObject([{ code: "doubtful-marker-value", line: 3, fix: expect.stringContaining(fix) }]);
    expect(schema).toEqual({ type: "string", ...keywords });
  });

  test.each([
    ["@default IMAGE", ["Write @default {@link IMAGE}."]],
    ["@default Mode.Fast", ["Write @default {@link Mode.Fast}."]],
    ["@pattern IMAGE", ["Write @pattern {@link IMAGE}."]],
    ["@default Always", []],
    ["@default {@link IMAGE}", []],
  ])("%s stops the run if it is the name of a constant with another value", async (tag, fixes) => {
    const constants = 'const IMAGE = "nginx", Always = "Always"; enum Mode { Fast = "fast" }';
    expect(await diagnosticsOf(`interface Spec { /** ${tag} */ a?: string }\n${constants}`)).toMatchObject(
      fixes.map((fix) => ({ code: "doubtful-marker-value", fix: expect.stringContaining(fix) })),
    );
  });

  test("is corrected in the spelling that it has", async () => {
    expect((await field("/** @items.pattern /^a$/ */", "string[]")).diagnostics).toMatchObject([
      { fix: expect.stringContaining("Write @items.pattern ^a$") },
    ]);
  });

  test("that gives no default does so on any type", async () => {
    const { schema, diagnostics } = await field("/** @default undefined */", "boolean");
    expect([schema, diagnostics.map(({ code }) => code)]).toEqual([{ type: "boolean" }, ["doubtful-marker-value"]]);
  });

  test.each([
    ["/** @default null */", "string | null", null],
    ["/** @default null */", "string", "null"],
    ['/** @default "null" */', "string | null", "null"],
    ['/** @default "undefined" */', "string", "undefined"],
    ["/** @default undefined */", '"defined" | "undefined"', "undefined"],
    ["// +kubebuilder:default=undefined", "string", "undefined"],
    ["/** @default hello world */", "string", "hello world"],
    ["/** @default 0 * * * * */", "string", "0 * * * *"],
    ["/** @default ROUND_ROBIN */", "string", "ROUND_ROBIN"],
    ["/** @default -Xmx1g */", "string", "-Xmx1g"],
    ["/** @default none */", "string", "none"],
  ])("%s on %s passes", async (comment, type, value) => {
    const { schema, diagnostics } = await field(comment, type);
    expect([schema.default, diagnostics]).toEqual([value, []]);
  });
});
