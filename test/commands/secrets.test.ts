// Each secret here has `hush` or 7654321 in it, and no output may.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, diff, flake, generate, validate, verify } from "../../src/index.js";
import { createValidator } from "../../src/runtime/index.js";
import { crdgen, project, widget, write } from "../support/project.js";
import { widgetCrd } from "../support/widget-crd.js";

const SECRET_TEXT = /hush|7654321/i;
const TEXT = { type: "string" };
const PASSWORD = { ...TEXT, format: "password" };
const object = (properties, rest) => ({ type: "object", properties, ...rest });
const list = (items, rest) => ({ type: "array", items, ...rest });
const rule = (rule, messageExpression) => ({ "x-kubernetes-validations": [{ rule, messageExpression }] });
const login = (rest) => object({ user: TEXT, key: PASSWORD }, rest);
const resource = (spec) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" }, spec });
const crdWith = (a) => JSON.stringify(widgetCrd(object({ a })), null, 1);

const EMBEDDED_SECRET = object({
  kind: TEXT,
  data: { type: "object", additionalProperties: TEXT, ...rule("self == oldSelf", "'was ' + oldSelf.k") },
});

describe("a password that is refused", () => {
  test.for([
    ["a length", { ...PASSWORD, minLength: 30 }, "hush"],
    ["a pattern", { ...PASSWORD, pattern: "^a" }, "hush"],
    ["an enum", { ...PASSWORD, enum: ["hushed"] }, "hush"],
    ["an enum of objects", login({ enum: [{ key: "hushed" }] }), { key: "hush" }],
    ["a second format", { ...PASSWORD, allOf: [{ format: "uuid" }] }, "hush"],
    ["a bound, with the format in allOf", { ...TEXT, pattern: "^a", allOf: [{ format: "password" }] }, "hush"],
    ["a not", { ...PASSWORD, not: { pattern: "^h" } }, "hush"],
    ["a not on its object", login({ not: { properties: { key: { enum: ["hush"] } } } }), { key: "hush" }],
    ["an anyOf", { ...PASSWORD, anyOf: [{ pattern: "^a" }, { pattern: "^b" }] }, "hush"],
    ["its type", PASSWORD, 7654321],
    ["its object's type", login(), "user:hush"],
    ["its list's type", list(PASSWORD), "hush"],
    ["a set", list(PASSWORD, { "x-kubernetes-list-type": "set" }), ["hush", "hush"]],
    [
      "a list's keys",
      list(login({ required: ["key"] }), { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["key"] }),
      [{ key: "hush" }, { key: "hush" }],
    ],
    ["a map's values", { type: "object", additionalProperties: { ...PASSWORD, pattern: "^a" } }, { k: "hush" }],
    ["a computed message", { ...PASSWORD, ...rule("false", "'no ' + self.upperAscii()") }, "hush"],
    ["its object's computed message", login(rule("false", "self.key.substring(0, 4)")), { key: "hush-1" }],
    ["a message with the old one", login(rule("self == oldSelf", "oldSelf.key")), { user: "a" }, { key: "hush" }],
    ["a rule that fails on it", login(rule("int(self.key) > 0")), { key: "hush" }],
    ["a rule that looks it up", login(rule("{'a': true}[self.key]")), { key: "hush" }],
    ["a rule that takes it for a pattern", login(rule("'a'.matches(self.key)")), { key: "(hush" }],
    [
      "a rule on a Secret's data",
      EMBEDDED_SECRET,
      { kind: "Secret", data: { k: "hush-1" } },
      { kind: "Secret", data: { k: "hush-2" } },
    ],
  ])("by %s is not quoted", async ([, schema, value, old]) => {
    const { admit } = await createValidator(JSON.parse(crdWith(schema)));
    const { problems, warnings } = admit(resource({ a: value }), { old: old && resource({ a: old }) });
    expect(problems).toMatchObject([{ path: expect.stringMatching(/^spec\.a/) }]);
    expect(JSON.stringify([problems, warnings])).not.toMatch(SECRET_TEXT);
  });

  test("leaves the values beside it, and a computed message that does not use it", async () => {
    const schema = object({ user: { ...TEXT, pattern: "^b" }, key: PASSWORD }, rule("false", "'not ' + self.user"));
    const { admit } = await createValidator(JSON.parse(crdWith(schema)));
    expect(admit(resource({ a: { user: "ann", key: "hush" } })).problems).toMatchObject([
      { message: expect.stringContaining('"ann"') },
      { message: expect.stringContaining("not ann") },
    ]);
  });
});

describe("files", () => {
  const secret = (rest) => `apiVersion: v1\nkind: Secret\nmetadata: { name: a }\nstringData:\n${rest}\n`;
  const withKey = (rest) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: w }\nspec:\n  a:${rest}\n`;
  const SECRET = { apiVersion: "v1", kind: "Secret", data: { a: "hush-1", b: "hush-2" } };
  const indented = (value) => JSON.stringify(value, null, 1);

  /** Each has a fault that the reader finds. */
  const UNSOUND = {
    "twice.yaml": secret("  a: hush-1\n  a: hush-2\n  b: hush-3"),
    "alias.yaml": secret("  a: *hush-1\n  b: hush-2"),
    "tag.yaml": secret("  a: !hush!1\n  b: hush-2"),
    "start.yaml": secret("  a: @hush-1"),
    "escape.yaml": secret('  a: "\\hush-1"'),
    "header.yaml": secret("  a: |hush-1"),
    "quote.yaml": secret('  a: "hush-1\n  b: hush-2'),
    "colon.yaml": secret("  a: hush: hush-2"),
    "braces.yaml": secret("  { a: x,hush,hush }"),
    "tab.yaml": secret("\ta: hush-1"),
    "control.yaml": secret("  a: hush\u0001"),
    "crlf.yaml": secret("  a: hush-1\n  a: hush-2").replaceAll("\n", "\r\n"),
    "kind-last.yaml": "type: Opaque\nstringData:\n  a: hush-1\n  a: hush-2\nkind: Secret\napiVersion: v1\n",
    "cut.yaml": secret("  a: hush-1\n---\n  b: hush-2\n  b: hush-3"),
    "scalar.yaml": "PASSWORD=hush-1\n",
    "list.yaml": "kind: List\napiVersion: v1\nitems:\n- kind: Secret\n  data:\n    a: hush-1\n    a: hush-2\n",
    "twice.json": indented(SECRET).replace('"b"', '"a"'),
    "comma.json": indented(SECRET).replace('1",', '1"'),
    "stream.json": crdWith(TEXT).replace('"scope"', '"group"') + JSON.stringify(SECRET),
    "generator.yaml": "secretGenerator:\n- literals: [a=hush-1]\n  literals: [a=hush-2]\n",
    "password.yaml": withKey("\n    key: hush-1\n    key: [hush-2"),
  };
  /** Each has a fault that only the schema shows. */
  const INVALID = {
    "short.yaml": withKey("\n    key: hush-1"),
    "beside.yaml": withKey("\n    user: 1\n    key: hush-which-is-long-enough"),
    "misspelt.yaml": withKey("\n    kye: hush-1"),
    "no-space.yaml": withKey(" {key:hush-1}"),
    "kind.yaml": withKey(" { key: hush-1 }").replace("Widget", "Wigdet"),
    "group.yaml": "spec: { key: hush-1 }\napiVersion: exmaple.com/v1\nkind: Widget\n",
    "no-version.yaml": "kind: Secret\nstringData: { a: hush-1 }\n",
    "items.json": indented({ apiVersion: "v1", kind: "List", items: [resource({ a: { key: "hush-1" } }), SECRET] }),
  };
  const CRD = crdWith(object({ user: TEXT, key: { ...PASSWORD, minLength: 20 } }));

  test.for([
    ["validate --crds crd.json . --format text", INVALID],
    ["validate --crds crd.json . --format json", INVALID],
    ["validate --crds crd.json . --format github", INVALID],
    ["check .", {}],
    ["lint .", {}],
    ["diff crd.json .", {}],
    ["import . -o api", {}],
  ])("%s names each faulty one, and shows no secret", async ([command, others]) => {
    const files = { ...UNSOUND, ...others };
    const { status, stdout, stderr } = await crdgen(project({ ...files, "crd.json": CRD }), command.split(" "));
    expect([status, Object.keys(files).filter((name) => !(stdout + stderr).includes(name))]).toEqual([2, []]);
    expect(stdout + stderr).not.toMatch(SECRET_TEXT);
  });

  test("a resource whose group has no password keeps its code frame, beside a Secret too", async () => {
    const cwd = project({ "crd.json": crdWith(TEXT), "a.yaml": `${withKey(" 12")}---\n${secret("  a: hush-1")}` });
    const { stderr } = await crdgen(cwd, ["validate", "--crds", "crd.json", "a.yaml"]);
    expect(stderr).toContain("a: 12");
    expect(stderr).not.toMatch(SECRET_TEXT);
  });

  test("a stored password that an update keeps is not quoted", async () => {
    const cwd = project({ "crd.json": CRD, "a.yaml": INVALID["short.yaml"] });
    const { diagnostics } = await validate({ cwd, crds: ["crd.json"], files: ["a.yaml"], old: "a.yaml" });
    expect(diagnostics).toMatchObject([{ code: "violation-ratcheted" }]);
    expect(JSON.stringify(diagnostics)).not.toMatch(SECRET_TEXT);
  });

  test("verify does not show a Secret that was added to a generated file", async () => {
    const cwd = project(widget("interface Spec { a: string }"));
    const [{ file }] = (await generate({ cwd })).files;
    write(cwd, { [file]: `${readFileSync(join(cwd, file), "utf8")}---\n${secret("  a: hush-1")}` });
    const result = await verify({ cwd, runs: 1 });
    expect(result.diagnostics).toMatchObject([{ file, detail: expect.stringContaining("not shown") }]);
    expect(JSON.stringify(result)).not.toMatch(SECRET_TEXT);
  });
});

describe("a password in a CRD", () => {
  test.for([
    { ...PASSWORD, minLength: 30, default: "hush" },
    { ...PASSWORD, default: "hush", ...rule("false", "self") },
    login({ default: { key: 7654321 } }),
    login({ default: { kye: "hush" } }),
  ])("as the bad default of %j is not quoted", async (schema) => {
    const { diagnostics } = await check({ cwd: project({ "a.json": crdWith(schema) }), files: ["a.json"] });
    expect(diagnostics).toMatchObject([{ code: "bad-default" }]);
    expect(JSON.stringify(diagnostics)).not.toMatch(SECRET_TEXT);
  });

  test.for([
    [
      { ...PASSWORD, default: "hush-1" },
      { ...PASSWORD, default: "hush-2" },
    ],
    [
      { ...PASSWORD, default: "hush-1" },
      { ...TEXT, default: "hush-2" },
    ],
    [login({ default: { key: "hush-1" } }), login({ default: { key: "hush-2" } })],
    [
      { ...PASSWORD, enum: ["hush-1"] },
      { ...PASSWORD, enum: ["hush-2"] },
    ],
    [
      { ...PASSWORD, enum: ["hush-1", "a"] },
      { ...TEXT, enum: ["a"] },
    ],
  ])("that changes from %j to %j is not quoted", async ([before, after]) => {
    const cwd = project({ "old.json": crdWith(before), "new.json": crdWith(after) });
    const result = await diff({ cwd, old: "old.json", new: "new.json" });
    expect(result.outcome).toBe("failed");
    expect(JSON.stringify(result)).not.toMatch(SECRET_TEXT);
  });
});

describe("flake", () => {
  const SECRET = "kind: Secret\nmetadata: { name: a }\ndata: { a: hush-$$, b: hush }\n";
  const CUSTOM = "apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: w }\nspec: { a: [{ key: hush-$$ }] }\n";
  const printing = (text, end) => ({
    cwd: project(),
    runs: 2,
    command: ["sh", "-c", `printf "${text}" ${end}`, "{out}"],
  });

  test.for([
    [
      "a Secret",
      SECRET,
      "a.yaml",
      { code: "flaky-value", message: expect.stringMatching(/data\.a: .*hidden 1.*hidden 3/) },
    ],
    ["a custom resource", CUSTOM, "a.yaml", { code: "flaky-value", message: expect.stringContaining("spec.a") }],
    ["a List", `kind: List\nitems:\n- ${CUSTOM.replaceAll("\n", "\n  ")}`, "a.yaml", { code: "flaky-value" }],
    ["a Secret that does not parse", `${SECRET}[`, "a.yaml", { code: "flaky-text" }],
    ["a comment beside a Secret", `${SECRET.replace("$$", "1")}# $$`, "a.yaml", { code: "flaky-text" }],
    ["a custom resource in a text file", CUSTOM, "a.txt", { code: "flaky-text" }],
  ])("finds what varies in %s, and shows no secret", async ([, text, name, expected]) => {
    const result = await flake(printing(text, `> "$0/${name}"`));
    expect(result.diagnostics[0]).toMatchObject(expected);
    expect(JSON.stringify(result)).not.toMatch(SECRET_TEXT);
  });

  test("does not show the Secret that a failed command printed", async () => {
    const { diagnostics } = await flake(printing(SECRET, "; exit 1"));
    expect(diagnostics).toMatchObject([{ code: "command-failed", detail: expect.stringContaining("not shown") }]);
  });
});
