import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { generate } from "../../../src/index.js";
import { Editor, FILE, kite, spec } from "../../support/editor.js";
import { write } from "../../support/project.js";

const CONTROLLER = "controller/main.ts";
const SETTINGS = "outputs:\n  rbac: { paths: [controller], out: rbac, roleName: kites }\n";
const PORTS = "ports: { name: string; port: Int32; tls?: { on: boolean } }[];";

let editor;

beforeAll(async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "crdgen-test-")));
  const controller = "// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get\n";
  write(folder, { "crdgen.yaml": SETTINGS, [FILE]: spec("name: string;"), [CONTROLLER]: controller });
  editor = await new Editor(folder).initialize();
});

afterAll(async () => {
  await editor.stop();
  rmSync(editor.folder, { recursive: true });
});

const onKind = (comment) => kite(`interface Spec { size: Int32; ${PORTS} }`, comment);

describe("diagnostics", () => {
  test("they are those of generate, at its ranges", async () => {
    const text = spec("/** @rule self.nmae == 'a' */\na: { name: string };\n/** 🪁 @maxLenght 3 */ b: string;");
    const { diagnostics } = await generate({ cwd: editor.folder, overlay: { [FILE]: text }, write: false });
    const shown = await editor.diagnose(text);
    expect(shown.map(({ range }) => editor.textAt(range))).toEqual(["@rule self.nmae == 'a'", "@maxLenght"]);
    expect(shown.map(({ code, range }) => [code, range.start.line + 1, range.start.character + 1])).toEqual(
      diagnostics.map(({ code, line, column }) => [code, line, column]),
    );
  });

  test.each([
    ["CRLF", spec("/**\n * Größe.\n * @maxLenght 3\n */\nb: string;").replaceAll("\n", "\r\n")],
    ["a byte order mark", `\uFEFF/** @maxLenght 3 */ type A = string; ${spec("a: A;")}`],
    ["a line separator", spec("/** One\u2028two. */\na: string;\n/** @maxLenght 3 */ b: string;")],
  ])("the range and the fix hold with %s", async (_name, text) => {
    expect(editor.textAt((await editor.diagnose(text))[0].range)).toBe("@maxLenght");
    expect((await editor.fixes(text))["Change to @maxLength"]).toBe(text.replace("Lenght", "Length"));
  });

  test("the code links to its row in the manual", async () => {
    const [{ codeDescription }] = await editor.diagnose(spec("/** @maxLenght 3 */ b: string;"));
    const link = new URL(codeDescription.href);
    const line = Number(/\d+/.exec(link.hash)[0]);
    expect(readFileSync(fileURLToPath(link), "utf8").split("\n")[line - 1]).toMatch(/^\| `unknown-marker` /);
  });

  test("lint's are hints, which stay beside an error in a marker", async () => {
    const shown = await editor.diagnose(spec("a: string[];\n/** @maxLenght 3 */ b: string;"));
    expect(shown.map(({ code, severity }) => [code, severity])).toEqual([
      ["unknown-marker", 1],
      ["missing-list-type", 4],
    ]);
  });
});

describe("completion", () => {
  test.each([
    [
      spec("/** @‸ */\na: string;"),
      ["@maxLength", "@default", "@optional", "@allow"],
      ["@maxItems", "@plural", "@rbac"],
    ],
    [spec("/**\n * Text.\n * @min‸\n */\na: Int32;"), ["@minimum"], ["@minLength", "@minimumIsExclusive"]],
    [spec("/** @maxLength 3 @‸ */ a: string;"), ["@minLength"], ["@maxLength"]],
    [spec("/** @items.‸ */ a: string[];"), ["@maxItems", "@items.maxLength"], ["@maxLength", "@values.maxLength"]],
    [spec("/** @‸ */ a: Record<string, Int32[]>;"), ["@values.items.minimum"], ["@items.minimum"]],
    [spec("/** @‸ */ a: Quantity;"), ["@maxLength"], ["@minimum"]],
    [spec("/** @max‸\na: string;\n/** Next. */\nb: Int32;"), ["@maxLength"], ["@maximum"]],
    [spec("/**\n * @max‸\na: string;"), ["@maxLength"], ["@maximum"]],
    [spec("a: string;\n/** @‸ */"), ["@maxLength", "@maximum"], ["@plural"]],
    [spec("/** @‸ */ a: string;\nb: ;;{"), ["@maxLength"], ["@maximum"]],
    [kite("/** @‸ */ type Name = string; interface Spec { a: Name[] }"), ["@maxLength"], ["@maxItems", "@optional"]],
    [kite("interface Spec {}\ninterface Unused { /** @‸ */ a: Int32 }"), ["@maximum"], ["@maxLength"]],
    [onKind("/** @‸ */"), ["@printColumn", "@rule"], ["@maxLength", "@optional"]],
    [`/** @‸ */\n\n${spec("")}`, ["@group"], ["@plural"]],
    [spec("// +‸\na: string;"), ["+kubebuilder:validation:MaxLength", "+optional"], ["+listType", "@maxLength"]],
    [
      spec("/**\n * +kubebuilder:validation:items:‸\n */\na: string[];"),
      ["+kubebuilder:validation:items:MaxLength"],
      [],
    ],
    [onKind("// +kubebuilder:sub‸\n"), ["+kubebuilder:subresource:status", "+kubebuilder:resource:scope"], []],
    [spec("/** @rule ‸ */ a: string;"), ["self", "oldSelf", "has", "isURL", "sets.contains"], ["startsWith"]],
    [spec("/** @rule self.‸ */ a: string;"), ["startsWith", "size"], ["all", "isURL", "self"]],
    [spec(`/** @rule self.‸ */ ${PORTS}`), ["all", "filter", "size", "transformMap"], ["startsWith", "name", "optMap"]],
    [spec(`/** @rule self.all(p, p.port >= 1 && ‸ */ ${PORTS}`), ["p", "self"], []],
    [spec(`/** @rule self.all(p, true) && ‸ */ ${PORTS}`), ["self"], ["p"]],
    [spec("/** @rule sets.‸ */ a: string[];"), ["contains"], ["self"]],
    [spec("/** @rule self.?b.‸ */ a: { b?: { c: string } };"), ["c", "orValue", "optMap"], ["b"]],
    [spec("/** @format ‸ */ a: string;"), ["date-time"], ["int32"]],
    [spec("/** @allow ‸ */ a: string;"), ["missing-list-type"], ["syntax-error"]],
    [onKind("/** @selectableField .metadata.‸ */"), ["name"], ["spec"]],
  ])("in %j it offers %j and not %j", async (text, wanted, unwanted) => {
    const labels = await editor.labels(text);
    expect(labels).toEqual(expect.arrayContaining(wanted));
    expect(labels.filter((label) => unwanted.includes(label))).toEqual([]);
  });

  test.each([
    [spec("/** @listType ‸ */ a: string[];"), ["atomic", "set", "map"]],
    [spec("// +listType=‸\na: string[];"), ["atomic", "set", "map"]],
    [spec(`/**\n * @listType map\n * @listMapKey ‸\n */ ${PORTS}`), ["name", "port"]],
    [spec(`/** @listMapKey name, ‸ */ ${PORTS}`), ["port"]],
    [spec(`// +listMapKey=p‸\n${PORTS}`), ["name", "port"]],
    [spec("/** @exactlyOneOf [b, ‸] */ a: { b?: string; c?: string };"), ["c"]],
    [spec("// +kubebuilder:validation:ExactlyOneOf=b;‸\na: { b?: string; c?: string };"), ["c"]],
    [spec('/** @default ‸ */ a?: "Up" | "Down";'), ["Up", "Down"]],
    [spec("/**\n * @enum x, y\n * @default ‸\n */ a?: string;"), ["x", "y"]],
    [spec("// +kubebuilder:default=‸\na?: boolean;"), ["true", "false"]],
    [spec('/** @default { b: ‸ } */ a?: { b: "Up" | "Down" };'), ["Up", "Down"]],
    [spec("/** @default { ‸ } */ a?: { b: string };"), ["b"]],
    [onKind("/** @printColumn { name: A, type: string, ‸ } */"), ["jsonPath", "description", "format", "priority"]],
    [onKind("// +kubebuilder:printcolumn:name=A,type=string,‸\n"), ["JSONPath", "description", "format", "priority"]],
    [onKind("/**\n * @printColumn {\n *   jsonPath: .spec.‸\n */"), ["size", "ports"]],
    [onKind("/** @printColumn { jsonPath: '.spec.ports[?(@.name==\"a\")].‸' } */"), ["name", "port", "tls"]],
    [onKind('// +kubebuilder:printcolumn:JSONPath=".spec.s‸"\n'), ["size", "ports"]],
    [onKind("// +kubebuilder:resource:path=kites,scope=‸\n"), ["Namespaced", "Cluster"]],
    [onKind("/** @conversion { webhook: { clientConfig: { ‸ */"), ["url", "caBundle", "service"]],
    [onKind("/** @rule self.metadata.‸ */"), ["name", "generateName"]],
    [spec("/** @rule { rule: 'true', fieldPath: .‸ } */ a: { b: string };"), ["b"]],
    [
      spec("/** @rule { ‸ } */ a: string;"),
      ["rule", "message", "messageExpression", "reason", "fieldPath", "optionalOldSelf"],
    ],
    [spec('/** @rule self.‸ */ a: { "max-size": Int32; b: string };'), ["max__dash__size", "b"]],
    [spec('/** @rule { rule: "self.b == \\"x\\" && self.‸ */ a: { b: string };'), ["b"]],
    [spec("// +kubebuilder:validation:XValidation:rule=`has(self.‸)`\na: { b: string };"), ["b"]],
    [spec(`/** @items.rule self.tls.‸ */ ${PORTS}`), ["on"]],
    [spec(`/** @rule self[0].tls.‸ */ ${PORTS}`), ["on"]],
    [spec(`/** @rule self.filter(p, p.port >= 1 && p.name != 'a').all(i, q, q.tls.‸ */ ${PORTS}`), ["on"]],
    [kite("interface Spec {}\n/** @rule self.‸ */\ninterface Unused { low: Int32 }"), ["low"]],
    [
      kite("interface Spec extends Base { b: string }\n/** @rule self.‸ */\ninterface Base { low: Int32 }"),
      ["low", "b"],
    ],
    [spec("/** @rule self.‸ */ a: { namespace: string };"), ["namespace", "__namespace__"]],
    [spec("/** @rule self == 'self.‸' */ a: string;"), []],
    [spec("/** Mail me@‸ */ a: string;"), []],
    [spec("/**\n * ```\n * @‸\n * ```\n */ a: string;"), []],
    [spec("// @‸\na: string;"), []],
    [kite('interface Spec {}\nconst a = "/** @‸ */";'), []],
    [kite("interface Spec {}\n/** @‸ */\nfunction f() {}"), []],
  ])("in %j it offers just %j", async (text, wanted) => {
    expect((await editor.labels(text)).sort()).toEqual(wanted.toSorted());
  });

  test.each([
    ["/** @ma‸xL 3 */ a: string;", "@maxLength", "/** @maxLength 3 */ a: string;"],
    [
      "// +kubebuilder:val‸\na: string;",
      "+kubebuilder:validation:MaxLength",
      "// +kubebuilder:validation:MaxLength=\na: string;",
    ],
    ["/** @listType ‸ */ a: string[];", "set", "/** @listType set */ a: string[];"],
    ['/** @default ‸ */ a?: "a, b" | "c";', "a, b", '/** @default "a, b" */ a?: "a, b" | "c";'],
    ["/** @rule { mes‸ } */ a: string;", "message", "/** @rule { message:  } */ a: string;"],
    ["/** 🪁 @rule self.l‸o > 0 */ a: { low: Int32 };", "low", "/** 🪁 @rule self.low > 0 */ a: { low: Int32 };"],
  ])("in %j, choosing %s gives %j", async (before, label, after) => {
    expect(await editor.completed(spec(before), label)).toBe(spec(after));
  });

  test("a controller gets only the markers of the outputs that read it", async () => {
    expect(await editor.labels("/** @‸ */\nexport interface A {}", CONTROLLER)).toEqual(["@rbac"]);
    expect(await editor.labels("// +kubebuilder:rbac:verbs=get;‸\n", CONTROLLER)).toContain("list");
    expect(await editor.labels("// @rbac {\n//   verbs: [get], ‸ }\n", CONTROLLER)).toContain("groups");
    editor.closeBuffer(CONTROLLER);
  });

  test("the functions are those of the chosen release", async () => {
    const text = spec("/** @rule ‸ */ a: string;");
    expect(await editor.labels(text)).toContain("isSemver");
    editor.type(`${SETTINGS}kubernetes: "1.30"\n`, "crdgen.yaml");
    expect(await editor.labels(text)).not.toContain("isSemver");
    editor.closeBuffer("crdgen.yaml");
  });

  test("a space in a rule opens no list", async () => {
    const context = { triggerKind: 2, triggerCharacter: " " };
    const at = (text) => editor.ask("completion", { ...editor.type(spec(text)), context });
    expect(await at("/** @rule self == ‸ */ a: string;")).toEqual([]);
    expect(await at("/** @listType ‸ */ a: string[];")).toHaveLength(3);
  });
});

describe("hover", () => {
  test("a marker has its help, in either spelling", async () => {
    expect(await editor.hover(spec("/** @maxL‸ength 3 */ a: string;"))).toContain("The most characters.");
    expect(await editor.hover(spec("// +kubebuilder:validation:Max‸Length=3\na: string;"))).toContain(
      "The most characters.",
    );
  });

  test("a field has its schema, with the line of each value", async () => {
    const text = await editor.hover(
      kite("/** @maxLength 63 */\ntype Name = string;\ninterface Spec {\n/** @maxLength 9 */\nna‸me: Name }"),
    );
    expect(text).toContain("Kite/v1.spec.name");
    expect(text).toMatch(/`maxLength: 9` \[`kite.ts:6`\].*tighter bound.*\n {2}- overrode `63` \[`kite.ts:3`\]/);
  });

  test("a kind has its names", async () => {
    expect(await editor.hover(spec("").replace("interface Kite", "interface K‸ite"))).toMatch(
      /plural: "kites".*by default/,
    );
  });

  test("a rule has the cost that generate finds", async () => {
    const text = spec("/** @ru‸le self.all(a, self.all(b, a != b)) */\nnames: Int32[];");
    const [{ message }] = await editor.diagnose(text);
    expect(await editor.hover(text)).toContain(/^.*limit of 10,000,000\./.exec(message)[0]);
  });

  test("a rule on a type has its cost where that is highest", async () => {
    const types =
      "/** @rule self > ‸0 */\ntype Size = Int32;\ninterface Spec { a: Size; /** @maxItems 100 */ b: Size[] }";
    expect(await editor.hover(kite(types))).toContain(
      "200, within the limit of 10,000,000. It is highest at `Kite/v1.spec.b[*]`",
    );
  });

  test("in a rule, a field has its schema and a function its signature", async () => {
    expect(await editor.hover(spec("/** @rule self.‸b > 0 */ a: { b: Int32 };"))).toContain('format: "int32"');
    expect(await editor.hover(spec("/** @rule self.star‸tsWith('a') */ a: string;"))).toContain(
      "string.startsWith(string) -> bool",
    );
  });

  test("prose, code and a field that no kind uses have none", async () => {
    expect(await editor.hover(spec("/** Pro‸se. */ a: string;"))).toBeUndefined();
    expect(await editor.hover(spec("a: str‸ing;"))).toBeUndefined();
    expect(await editor.hover(kite("interface Spec {}\ninterface Unused { a‸b: string }"))).toBeUndefined();
  });
});

describe("definition", () => {
  test.each([
    [spec(`/** @rule self.all(p, p.po‸rt > 0) */ ${PORTS}`), "port"],
    [spec(`// +kubebuilder:validation:XValidation:rule="self[0].tls.‸on"\n${PORTS}`), "on"],
    [spec(`/** @rule se‸lf.size() > 0 */ ${PORTS}`), "ports"],
    [spec('/** @rule self.max__da‸sh__size > 0 */ a: { "max-size": Int32 };'), '"max-size"'],
    [spec(`/** @listMapKey name, po‸rt */ ${PORTS}`), "port"],
    [spec("/** @exactlyOneOf b, ‸c */ a: { b?: string; c?: string };"), "c"],
    [spec("/** @rule { rule: 'true', fieldPath: .‸b } */ a: { b: string };"), "b"],
    [onKind("/** @printColumn { jsonPath: '.spec.por‸ts[0].name' } */"), "ports"],
    [onKind("// +kubebuilder:printcolumn:JSONPath=`.spec.ports[0].na‸me`\n"), "name"],
    [onKind("/** @selectableField .spec.noth‸ing */"), undefined],
  ])("from %j it leads to %s", async (text, name) => {
    const place = await editor.ask("definition", editor.type(text));
    expect(place ? editor.textAt(place.range) : undefined).toBe(name);
    if (place)
      expect(editor.buffers.get(FILE).text.split("\n")[place.range.end.line].slice(place.range.end.character)).toMatch(
        /^\??:/,
      );
  });
});

describe("quick fixes", () => {
  // Each text has the misspelt word and the right one as «wrong|right».
  test.each([
    spec("/** «@items.maxLenght|@items.maxLength» 3 */ a: string[];"),
    spec("// «+kubebuilder:validation:MaxLenght|+kubebuilder:validation:MaxLength»=3\na: string;"),
    spec("// «+kubebuilder:validation:items:MaxLenght|+kubebuilder:validation:items:MaxLength»=3\na: string[];"),
    spec("// +«k8s:maxLenght|k8s:maxLength»=3\na: string;"),
    onKind("// «+kubebuilder:resourse|+kubebuilder:resource»:path=kites\n"),
    onKind("// +kubebuilder:resource:«scoep|scope»=Cluster\n"),
    spec("/** @listType «atomc|atomic» */ a: string[];"),
    spec(`/**\n * @listType map\n * @listMapKey «nmae|name»\n */ ${PORTS}`),
    spec("/** @exactlyOneOf first, «secnod|second» */ a: { first?: string; second?: string };"),
    spec("/** @format «date-tiem|date-time» */ a: string;"),
    spec('/** @default «Dwon|Down» */ a?: "Up" | "Down";'),
    spec("/** @rule self.b.nmae == self.«nmae|name» */ a: { name: string; b: { nmae: string } };"),
    spec('/** @rule { message: no nmae, rule: "\\"nmae\\" == self.«nmae|name»" } */ a: { name: string };'),
    spec("/** @rule «name|self.name» == 'a' */ a: { name: string };"),
    spec('/** @rule self.«max-size|max__dash__size» > 0 */ a: { "max-size": Int32 };'),
    spec("/** @rule self.«startWith|startsWith»('a') */ a: string;"),
    spec("/** @rule { rule: 'true', fieldPath: .«nmae|name» } */ a: { name: string };"),
    onKind("/** @printColumn { name: Integer, type: «Integer|integer», jsonPath: .spec.size } */"),
    onKind("/** @printColumn { name: szie, type: integer, jsonPath: .spec.«szie|size» } */"),
    onKind("/** @selectableField .spec.«szie|size» */"),
    spec("/** @allow «missing-list-typ|missing-list-type» */ a: string[];"),
  ])("the likely spelling in %j", async (text) => {
    const [, wrong, right] = /«(.*)\|(.*)»/.exec(text);
    const withWord = (word) => text.replace(/«.*»/, word);
    expect((await editor.fixes(withWord(wrong)))[`Change to ${right}`]).toBe(withWord(right));
  });

  test.each([
    ["  a: string[];", "  /** @allow missing-list-type */\n  a: string[];"],
    ["b: string; a: string[];", "b: string; /** @allow missing-list-type */ a: string[];"],
    ["  /** Names. */\n  a: string[];", "  /**\n   * Names.\n   * @allow missing-list-type\n   */\n  a: string[];"],
    [
      "/**\n * Names.\n * @maxItems 1\n */\na: string[];",
      "/**\n * Names.\n * @maxItems 1\n * @allow missing-list-type\n */\na: string[];",
    ],
    [
      "/** Names. @items.pattern ^a */ a: string[];",
      "/** Names. @allow missing-list-type @items.pattern ^a */ a: string[];",
    ],
    ["/** Names. */ a: string[];", "/** Names. @allow missing-list-type */ a: string[];"],
    ["// +optional\na: string[];", "// +optional\n// @allow missing-list-type\na: string[];"],
  ])("@allow on %j silences the hint, and changes no CRD", async (before, after) => {
    expect(await editor.fixes(spec(before))).toEqual({ "Add @allow missing-list-type": spec(after) });
    expect(await editor.diagnose(spec(after))).toEqual([]);
    const crdOf = async (text) =>
      (await generate({ cwd: editor.folder, overlay: { [FILE]: spec(text) }, write: false })).crds[0].text;
    expect(await crdOf(after)).toBe(await crdOf(before));
  });

  test.each([
    ["unknown-marker", spec("/** @maxLenght 3 */\na: string;").replaceAll("\n", "\r\n"), FILE],
    [
      "dead-path",
      kite("interface Spec { b: string }", "/** @printColumn { name: A, type: string, jsonPath: .spec.a } */"),
      FILE,
    ],
    ["misspelt-verb", "// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=lsit\n", CONTROLLER],
    ["misspelt-verb", "/** @rbac { groups: [apps], resources: [deployments], verbs: [lsit] } */\n", CONTROLLER],
  ])("@allow %s silences it in %j", async (code, text, path) => {
    const fixed = (await editor.fixes(text, path))[`Add @allow ${code}`];
    expect(/(?<!\r)\n/.test(fixed)).toBe(!text.includes("\r"));
    expect(await editor.diagnose(fixed, path)).toEqual([]);
  });

  test("an error that cannot be allowed has no @allow", async () => {
    expect(await editor.fixes(spec("/** @rule self == */ a: string;"))).toEqual({});
  });

  test("a setting has its likely spelling", async () => {
    expect(await editor.fixes("pahts: [api]\n", "crdgen.yaml")).toEqual({ "Change to paths": "paths: [api]\n" });
    editor.closeBuffer("crdgen.yaml");
  });
});
