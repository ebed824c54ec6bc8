// The JSON Schemas in yaml-language-server, which most editors use for YAML.
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { createValidator } from "../../src/runtime/index.js";
import { generateFrom, widget } from "../support/project.js";

const { getLanguageService } = createRequire(import.meta.url)("yaml-language-server");

// All services share one cache of documents.
let version = 0;

async function editorFor(types) {
  const { crds, outputFiles, diagnostics } = await generateFrom(widget(types), {
    outputs: { jsonSchema: { out: "a" } },
  });
  expect(diagnostics).toEqual([]);
  const [{ text }] = outputFiles;
  const service = getLanguageService({
    schemaRequestService: async () => text,
    workspaceContext: { resolveRelativePath: (path) => path },
  });
  service.configure({
    validate: true,
    completion: true,
    hover: true,
    schemas: [{ uri: "file:///a.json", fileMatch: ["*.yaml"] }],
  });
  const open = (lines) => {
    const content = ["apiVersion: example.com/v1", "kind: Widget", "spec:", ...lines.map((line) => `  ${line}`)].join(
      "\n",
    );
    return TextDocument.create("file:///a.yaml", "yaml", ++version, content);
  };
  return {
    crd: crds[0].crd,
    schema: JSON.parse(text),
    problems: async (...lines) => (await service.doValidation(open(lines), false)).map(({ message }) => message),
    hover: async (...lines) =>
      (await service.doHover(open(lines), { line: lines.length + 2, character: 3 })).contents.value,
    async offers(...lines) {
      const { items } = await service.doComplete(open([...lines, ""]), { line: lines.length + 3, character: 2 }, false);
      // 10 is a property. The others are snippets for several.
      return [...new Set(items.filter(({ kind }) => kind === 10).map(({ label }) => label))].sort();
    },
  };
}

const MEMBERS = `
interface Bucket {
  type: "Bucket";
  /** Its name. @minLength 3 */
  bucket: string;
  region?: string | null;
  size?: Int32;
}
interface Share { type: "NFS"; server: string; size?: Int32 }
interface Disk { type: "Disk"; device?: string }`;

describe.each(["", " | null"])("a discriminated union%s", (more) => {
  const types = `type Spec = Bucket | Share | Disk${more};${MEMBERS}`;

  test("names the field that is missing, foreign or wrong", async () => {
    const { problems } = await editorFor(types);
    expect(await problems("type: NFS", "server: a", "size: 1")).toEqual([]);
    expect(await problems("type: NFS")).toEqual(['Missing property "server".']);
    expect(await problems("type: NFS", "server: a", "bucket: abc", "region: null")).toEqual([
      "Property bucket is not allowed.",
      "Property region is not allowed.",
    ]);
    expect(await problems("type: Bucket", "bucket: a")).toEqual(["String is shorter than the minimum length of 3."]);
  });

  test("offers and describes the fields of the chosen member", async () => {
    const { offers, hover } = await editorFor(types);
    expect(await offers("type: NFS")).toEqual(["server", "size"]);
    expect(await offers("type: Bucket")).toEqual(["bucket", "region", "size"]);
    expect(await offers("size: 1")).toEqual(["bucket", "device", "region", "server", "type"]);
    expect(await hover("type: Bucket", "bucket: abc")).toContain("Its name");
  });
});

const EITHER =
  "type Spec = { name?: string } & ({ url: string; depth?: Int32; path?: never } | { path: string; url?: never; depth?: never });";

test("a union that is told apart by its fields offers those that go together", async () => {
  const { offers, problems } = await editorFor(EITHER);
  expect(await offers("name: a")).toEqual(["depth", "path", "url"]);
  expect(await offers("url: a")).toEqual(["depth", "name"]);
  expect(await offers("path: a")).toEqual(["name"]);
  expect(await problems("url: a", "path: b")).toEqual([
    "Property path is not allowed.",
    "Property url is not allowed.",
  ]);
});

test.each([
  `type Spec = Bucket | Share | Disk;${MEMBERS}`,
  `type Spec = Bucket | Share | null;${MEMBERS}`,
  EITHER,
  'type Spec = { type: "NFS"; size: string; url?: string } | { type: "Disk"; size: Int32 };',
  "type Spec = { url: string; size?: Int32 } | { path: string; size?: string };",
])("the conditions accept exactly what admission does (%#)", async (types) => {
  const { crd, schema } = await editorFor(types);
  const [isValid, { admit }] = [
    new Ajv({ strict: false, strictSchema: true }).compile(schema),
    await createValidator(crd),
  ];
  const values = {
    type: ["Bucket", "NFS", "Disk"],
    bucket: ["a", "abc"],
    region: ["a"],
    server: ["a", 1],
    size: [1, "a"],
    url: ["a", 1],
    path: ["a"],
    depth: [1],
  };
  const specs = Object.entries(values).reduce(
    (all, [key, choices]) => all.flatMap((spec) => [spec, ...choices.map((value) => ({ ...spec, [key]: value }))]),
    [{}],
  );
  const objects = specs.map((spec) => ({
    apiVersion: "example.com/v1",
    kind: "Widget",
    metadata: { name: "a" },
    spec,
  }));
  const accepted = objects.filter((object) => admit(object).ok);
  expect(accepted.length).toBeGreaterThan(2);
  expect(objects.filter((object) => isValid(object))).toEqual(accepted);
});
