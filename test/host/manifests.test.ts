import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { documentsIn, parseDocuments, parseManifests } from "../../src/host/manifests/parse-manifests.js";
import { readManifests } from "../../src/host/manifests/read-manifests.js";
import { selectFiles } from "../../src/host/manifests/select-files.js";
import { openHost } from "../../src/host/open-host.js";
import { KUBECTL_READS, KUBECTL_REFUSES } from "../support/kubectl-yaml.js";
import { project } from "../support/project.js";

function parse(text, read = parseDocuments) {
  const diagnostics = [];
  const documents = read("a.yaml", text, diagnostics);
  return { documents, values: documents.map(({ value }) => value), diagnostics };
}

describe("values", () => {
  test.for(KUBECTL_READS)("%j", ([text, spec]) => {
    const { values, diagnostics } = parse(text);
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(values[0].spec).toEqual(spec);
  });

  test.for(KUBECTL_REFUSES)("%j is refused", ([text, cause]) => {
    const { values, diagnostics } = parse(text);
    expect(values).toEqual([]);
    expect(diagnostics).toMatchObject([{ code: "bad-yaml", file: "a.yaml", message: expect.stringContaining(cause) }]);
  });

  test("a repeated key is a warning at the one that counts", () => {
    const { documents, diagnostics } = parse("a: 1\na: 2\n");
    expect(diagnostics).toMatchObject([{ code: "duplicate-key", severity: "warning", line: 2 }]);
    expect(documents[0].locate(["a"]).line).toBe(2);
  });

  test("__proto__ is a key like any other", () => {
    expect(Object.entries(parse("__proto__: {a: 1}").values[0])).toEqual([["__proto__", { a: 1 }]]);
  });
});

describe("documents", () => {
  test("empty ones are passed over, and a bad one does not hide the others", () => {
    const { values, diagnostics } = parse("---\n# none\n---\na: 1\n---\nb: c: d\n---\ne: 2\n...\n");
    expect(values).toEqual([{ a: 1 }, { e: 2 }]);
    expect(diagnostics).toMatchObject([{ code: "bad-yaml", line: 6 }]);
  });

  test("JSON objects may follow one another", () => {
    const { values, documents } = parse('{"a": "}"}{"a": 2}\n{\n\t"a": 3\n}\n');
    expect(values).toEqual([{ a: "}" }, { a: 2 }, { a: 3 }]);
    expect(documents[2].locate(["a"])).toEqual({ file: "a.yaml", line: 3, column: 2, endLine: 3, endColumn: 8 });
  });

  test("JSON has its own escapes, but only at the start of a file", () => {
    const json = String.raw`{"a": "\/ \ud83d\ude00 \ud83d", "b": 9223372036854775807}`;
    expect(parse(`${json}\n---\nc: 1\n`).values).toEqual([{ a: "/ 😀 \ufffd", b: 9223372036854775807n }, { c: 1 }]);
    expect(parse(`---\n${json}`).diagnostics).toMatchObject([{ code: "bad-yaml", line: 2, column: 8 }]);
  });

  test("a mistake in JSON is reported where it is", () => {
    const { values, diagnostics } = parse('{"a": 1}\n{\n"a": [1,\n2}\n}');
    expect([values, diagnostics]).toMatchObject([[{ a: 1 }], [{ code: "bad-yaml", line: 4 }]]);
  });

  test.for(["---\n\ufeff", "--- # b\n\ufeff", "---\n\ufeff# b\n", "---\n\ufeff---\n"])(
    "a later document may start with a byte order mark, as in %j",
    (between) => expect(parse(`a: 1\n${between}b: 2\nc: 3\n`).values).toEqual([{ a: 1 }, { b: 2, c: 3 }]),
  );

  test.for(["a: 1\n\ufeff---\n", "a: 1\n---\n# b\n\ufeff", "---\n\ufeff"])(
    "kubectl misreads the one in %j",
    (before) => {
      expect(parse(`${before}b: 2\n`).diagnostics).toMatchObject([{ message: expect.stringContaining("order mark") }]);
    },
  );

  test("a list gives its items, and a typed one its kind too", () => {
    const text = "kind: List\nitems:\n- {kind: A}\n- apiVersion: v1\n  kind: BList\n  items:\n  - x: 1\n";
    const { values, documents } = parse(text, parseManifests);
    expect(values).toEqual([{ kind: "A" }, { apiVersion: "v1", kind: "B", x: 1 }]);
    expect(documents[1].locate(["x"])).toMatchObject({ line: 7, column: 5 });
  });

  test("a named object is no list, whatever its kind", () => {
    expect(parse("kind: AllowList\nmetadata: {name: a}\nitems: [1, 2]", parseManifests).values).toHaveLength(1);
  });

  test("what is not an object is refused", () => {
    expect(parse("- a: 1\n", parseManifests).diagnostics[0].message).toBe("This is a list, not a Kubernetes object.");
  });
});

describe("documentsIn", () => {
  test("gives the values that kubectl would read", () => {
    expect(documentsIn("\ufeff---\r\na: on\r\n---\r\n---\r\n- 1\r\n")).toEqual([{ a: true }, [1]]);
  });

  test.for(["a: 1\n---\nb: c: d\n", "a: 1\na: 2\n", "a: *gone\n"])("gives nothing for %j", (text) => {
    expect(documentsIn(text)).toBeUndefined();
  });
});

describe("places", () => {
  const { locate } = parse("a:\n  on: 1\n  list: [\n{b: 1},\n  {c: 2}\n]\n  z: 3\n").documents[0];

  test.for([
    [["a", "true"], 2, 3, 8],
    [["a", "list", 0, "b"], 4, 2, 6],
    [["a", "list", 1], 5, 3, 9],
    [["a", "z"], 7, 3, 7],
    [["a", "list", 1, "absent", 0], 5, 3, 9],
  ])("%j", ([path, line, column, endColumn]) => {
    expect(locate(path)).toEqual({ file: "a.yaml", line, column, endLine: line, endColumn });
  });

  function covered(text, { line, column, endLine, endColumn }) {
    const offsetOf = (row, col) => text.split(/(?<=\n)/, row - 1).join("").length + col - 1;
    return text.slice(offsetOf(line, column), offsetOf(endLine, endColumn));
  }

  test.for([
    ["a member on one line, without its comment", "a: [1, 2] # two\n", ["a"], "a: [1, 2]"],
    ["the key of a longer member", "long:\n  b: 1\n", ["long"], "long"],
    ["the key of a block scalar", "a: |\n  text\n", ["a"], "a"],
    ["a member with no value", "a:   \nb: 1\n", ["a"], "a:"],
    ["an alias", "a: &x {b: 1}\nc: *x\n", ["c", "b"], "c: *x"],
    ["a whole item", "- a: 1\n  b: |\n    text\n\n  # note\n- 2\n", [0], "a: 1\n  b: |\n    text"],
    ["a whole document", "---\na: 1\nb:\n- 2\n# note\n---\nc: 3\n", [], "a: 1\nb:\n- 2"],
    ["a member of JSON", '{\n  "a": "é😀",\n  "b": 1\n}', ["a"], '"a": "é😀"'],
    ["a member before CRLF", "a: 1\r\nb: 2\r\n", ["b"], "b: 2"],
  ])("a location covers %s", ([, text, path, expected]) => {
    expect(covered(text, parse(text).documents[0].locate(path))).toBe(expected);
  });

  test.for([
    ["a: 1\nb: *gone\n", "*gone"],
    ["key: 1\nkey: 2\n", "key"],
    ["a: \x01\n", "\x01"],
    ["```yaml\na: 1\n", "```"],
  ])("the diagnostic for %j covers %j", ([text, expected]) => {
    expect(covered(text, parse(text).diagnostics[0])).toBe(expected);
  });
});

describe("limits", () => {
  const doubling = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");

  test.for([
    ["aliases that double", `a0: &a0 x\n${doubling}`],
    ["deep brackets", "[".repeat(500) + "]".repeat(500)],
    ["very deep brackets", "[".repeat(20_000) + "]".repeat(20_000)],
    ["very deep JSON", '{"a":'.repeat(20_000) + 1 + "}".repeat(20_000)],
    ["very deep lists", "- ".repeat(20_000)],
    ["blank lines between nested keys", ["a:", " b:", "  c:", "   d: 1"].join("\n".repeat(LIMITS.valueLines / 2))],
    ["a value of too many lines", `a: |\n${" b\n".repeat(LIMITS.valueLines + 1)}`],
  ])("%s", ([, text]) => expect(parse(text).diagnostics).toMatchObject([{ code: "limit-exceeded" }]));

  test("an object of too many values is refused, and its neighbours are still given", () => {
    const text = `{"kind": "List", "items": [{"a": [${"0,".repeat(LIMITS.objectValues)}0]}, {"b": 1}]}`;
    expect(parse(text, parseManifests)).toMatchObject({
      values: [{ b: 1 }],
      diagnostics: [{ code: "limit-exceeded" }],
    });
  });

  test("so is one with many values far down", () => {
    const nested = (depth) => `${'{"a":'.repeat(depth)}[${"0,".repeat(100_000)}0]${"}".repeat(depth)}`;
    expect(parse(nested(150), parseManifests).diagnostics).toEqual([]);
    expect(parse(nested(250), parseManifests).diagnostics).toMatchObject([{ code: "limit-exceeded" }]);
  });

  test.for(["a: 1\n" + "]".repeat(50_000), `[${",".repeat(50_000)}]`])(
    "a long run of nonsense is one error",
    (text) => {
      expect(parse(text).diagnostics).toMatchObject([{ code: "bad-yaml" }]);
    },
  );
});

test("a folder gives its YAML and JSON files, sorted and once each, however they were saved", async () => {
  const cwd = project({
    "in/b.yml": "\ufeffkind: B\r\n",
    "in/a/z.json": '{"kind": "A"}',
    "in/c.yaml": Buffer.from("\ufeffkind: É\r\n", "utf16le"),
    "in/d.yaml": Buffer.from("\ufeffkind: É\r\n", "utf16le").swap16(),
    "in/notes.txt": "kind: C",
    "in/node_modules/d.yaml": "kind: D",
  });
  const diagnostics = [];
  const host = openHost({ cwd });
  const { files } = selectFiles(host, ["in", "in/b.yml", "absent.yaml"], {}, diagnostics);
  const manifests = await readManifests(host, files, diagnostics);
  expect(manifests.map(({ value, locate }) => [value.kind, locate([]).file])).toEqual([
    ["A", "in/a/z.json"],
    ["B", "in/b.yml"],
    ["É", "in/c.yaml"],
    ["É", "in/d.yaml"],
  ]);
  expect(diagnostics).toMatchObject([{ code: "unreadable-input", file: "absent.yaml" }]);
});
