import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { validate } from "../../../src/index.js";
import { crdgen, project, ROOT, widget as widgetTypes } from "../../support/project.js";
import { widgetCrd } from "../../support/widget-crd.js";

const SPEC = {
  type: "object",
  properties: {
    size: { type: "integer", minimum: 1, default: 2 },
    colour: { type: "string" },
    ports: { type: "array", items: { type: "number" }, "x-kubernetes-list-type": "set" },
  },
};
const STATUS = { properties: { status: { type: "integer", minimum: 0 } } };
const CRD = JSON.stringify(widgetCrd(SPEC, { subresources: { status: {} } }, STATUS));

const widget = (body, metadata = "name: w") =>
  `apiVersion: example.com/v1\nkind: Widget\nmetadata: {${metadata}}\n${body}\n`;

function run(text, { files = {}, ...options } = {}) {
  const cwd = project({ "crd.json": CRD, "new.yaml": text, ...files });
  return validate({ cwd, crds: ["crd.json"], files: ["new.yaml"], ...options });
}

const codesOf = ({ outcome, diagnostics }) => [outcome, ...diagnostics.map(({ code }) => code)];

describe("the verdict", () => {
  test("each error has its place, path and fix, and each resource its state", async () => {
    const text = [
      widget("spec: {}"),
      widget("spec:\n  size: 0\n  color: red\n  colour: no"),
      "apiVersion: other.org/v1\nkind: Gadget",
    ];
    const { outcome, diagnostics, resources } = await run(text.join("---\n"));
    expect(outcome).toBe("failed");
    expect(diagnostics).toMatchObject([
      { code: "schema-violation", file: "new.yaml", line: 10, column: 3, path: "spec.size" },
      { code: "undeclared-field", line: 11, path: "spec.color", fix: expect.stringContaining("Did you mean colour?") },
      { message: "spec.colour must be a string, not false.", fix: expect.stringContaining("Quote it") },
      { code: "document-skipped", severity: "warning", line: 14 },
    ]);
    expect(resources).toMatchObject([
      { line: 1, kind: "Widget", name: "w", state: "accepted", stored: { spec: { size: 2 } } },
      { line: 6, state: "refused" },
      { line: 14, state: "skipped" },
    ]);
  });

  test("an unknown field that is allowed is dropped", async () => {
    const { resources } = await run(widget("spec: {color: red}"), { allow: ["undeclared-field"] });
    expect(resources[0].stored.spec).toEqual({ size: 2 });
  });

  test.for([
    ["apiVersion: example.com/v1\nkind: Widgte", expect.stringContaining("Did you mean Widget?")],
    ["apiVersion: example.com/beta\nkind: Widget", expect.stringContaining("Choose from v1.")],
    ["kind: Widget", expect.stringContaining("apiVersion")],
  ])("%j is not served", async ([text, fix]) => {
    expect(await run(text)).toMatchObject({ outcome: "failed", diagnostics: [{ code: "unserved-kind", fix }] });
  });

  test("a deprecated version warns, which fails when strict", async () => {
    const files = { "crd.json": JSON.stringify(widgetCrd(SPEC, { deprecated: true })) };
    expect(codesOf(await run(widget(""), { files }))).toEqual(["passed", "version-deprecated"]);
    expect(codesOf(await run(widget(""), { files, strict: true }))).toEqual(["failed", "version-deprecated"]);
  });

  test.for([{ format: "k8s-short-name" }, { format: "k8s-long-name" }])("with %j it is not certain", async (limit) => {
    const files = { "crd.json": JSON.stringify(widgetCrd({ type: "string", ...limit })) };
    expect(codesOf(await run(widget("spec: A"), { files }))).toEqual(["passed", "verdict-unknown"]);
  });

  test("1 and 1.0 are one item in YAML, but in JSON that depends on the client", async () => {
    const text =
      '{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "w"}, "spec": {"ports": [1, 1.0]}}';
    const cwd = project({ "crd.json": CRD, "a.json": text, "a.yaml": text });
    expect(codesOf(await validate({ cwd, crds: ["crd.json"], files: ["a.yaml"] }))).toEqual([
      "failed",
      "repeated-item",
    ]);
    expect(codesOf(await validate({ cwd, crds: ["crd.json"], files: ["a.json"] }))).toEqual([
      "passed",
      "verdict-unknown",
    ]);
  });

  test("the CRDs may be TypeScript", async () => {
    const files = widgetTypes("interface Spec {\n/** @minimum 1 */\nsize: Int32 }");
    const { diagnostics } = await run(widget("spec: {size: 0}"), { files, crds: ["api"] });
    expect(diagnostics).toMatchObject([{ message: "spec.size must be at least 1, not 0." }]);
  });
});

describe("a union names the field in the branch that was meant", () => {
  test.for([
    [
      { carriage: { by: "Post", kilograms: 31 } },
      'spec.carriage.kilograms must be at most 30 when by is "Post", not 31.',
    ],
    [{ carriage: { by: "Post", maxKilograms: 1 } }, 'spec.carriage.maxKilograms is not allowed when by is "Post".'],
    [{ carriage: { by: "Ship", kilograms: 100 } }, 'spec.carriage.maxKilograms is required when by is "Ship".'],
    [{ contacts: [{}] }, "spec.contacts[0] fits none of its forms: phone is required, or email is required."],
    [
      { payer: { account: "a", cash: true } },
      "spec.payer fits none of its forms: cash is not allowed, or account is not allowed.",
    ],
  ])("%j", async ([part, message]) => {
    const spec = { carriage: { by: "Post" }, payer: { cash: true }, ...part };
    const parcel = { apiVersion: "shipping.example.com/v1", kind: "Parcel", metadata: { name: "p" }, spec };
    const { diagnostics } = await run(JSON.stringify(parcel), { crds: [join(ROOT, "testdata/unions/crds")] });
    expect(diagnostics.map((each) => each.message)).toEqual([message]);
  });
});

describe("updates", () => {
  const update = (metadata, ...old) =>
    run(widget("spec: {size: 0, colour: red}", metadata), {
      files: { "old.yaml": old.map((each) => widget("spec: {size: 0}", each)).join("---\n") },
      old: "old.yaml",
    });

  test.for([
    ["name: w, namespace: b", ["name: w, namespace: a", "name: w, namespace: b"], ["passed", "violation-ratcheted"]],
    ["name: w", ["name: w, namespace: a"], ["passed", "violation-ratcheted"]],
    ["name: w, namespace: b", ["name: w, namespace: a"], ["failed", "old-not-found", "schema-violation"]],
    ["name: w", ["name: w, namespace: a", "name: w, namespace: b"], ["aborted", "unusable-old"]],
  ])("%s among %j", async ([metadata, old, codes]) => expect(codesOf(await update(metadata, ...old))).toEqual(codes));

  test("a status is judged without an old object too, but not without the subresource", async () => {
    const text = widget("spec: {size: 0}\nstatus: -1");
    expect((await run(text, { subresource: "status" })).diagnostics).toMatchObject([{ path: "status" }]);
    const files = { "crd.json": JSON.stringify(widgetCrd(SPEC)) };
    expect(codesOf(await run(text, { files, subresource: "status" }))).toEqual(["failed", "unserved-kind"]);
  });
});

describe("no answer", () => {
  test.for([
    ["bad-yaml", { files: { "new.yaml": "a: b: c" } }],
    ["no-resources", { files: { "new.yaml": "# none" } }],
    ["no-crds", { crds: ["new.yaml"] }],
    ["unreadable-input", { old: "absent.yaml" }],
    ["ambiguous-kind", { files: { "b.json": JSON.stringify(widgetCrd(SPEC)) }, crds: ["crd.json", "b.json"] }],
    ["usage", { crds: ["-"], old: "-" }],
    ["usage", { subresource: "scale" }],
  ])("%s", async ([code, options]) => expect(codesOf(await run(widget(""), options))).toEqual(["aborted", code]));
});

describe("the command", () => {
  const input = `${widget("spec: {size: 9223372036854775807}")}---\n${widget("spec: {size: 0}")}`;
  const command = (...flags) =>
    crdgen(project({ "crd.json": CRD }), ["validate", "--crds", "crd.json", ...flags, "-"], { input });

  test("--print has stdout to itself, and keeps every digit", async () => {
    const { status, stdout, stderr } = await command("--print");
    expect(status).toBe(1);
    expect(stdout).toBe(
      "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w\nspec:\n  size: 9223372036854775807\n",
    );
    expect(stderr).toContain("2 resources: 1 accepted, 1 refused.");
  });

  test("--format json prints one object", async () => {
    expect(JSON.parse((await command("--format", "json", "--print")).stdout)).toMatchObject({
      ok: false,
      diagnostics: [{ file: "-", line: 9, path: "spec.size" }],
      resources: [{ state: "accepted", yaml: expect.stringContaining("9223372036854775807") }, { state: "refused" }],
    });
  });
});
