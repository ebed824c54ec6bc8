import { expect, test } from "vitest";
import { diagnosticsOf, generateFrom, schemaOf, widget } from "../../support/project.js";

const lines = (markers) => markers.map((marker) => `// +${marker}`).join("\n");
const found = (type, ...markers) => diagnosticsOf(`interface Spec {\n${lines(markers)}\nfield: ${type} }`);

const PORTS = "{ name: string; port: Int32 }[]";
const keyed = (...keys) => ({ "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys });

test.each([
  ["Int32", ["k8s:minimum=-1", "k8s:maximum=2"], { minimum: -1, maximum: 2 }],
  ["Int32", ["k8s:minimum=010", "k8s:maximum=0x10"], { minimum: 8, maximum: 16 }],
  ["string", ["k8s:minLength=1", "k8s:maxLength=3"], { minLength: 1, maxLength: 3 }],
  ["string[]", ["k8s:minItems=1", "k8s:maxItems=3"], { minItems: 1, maxItems: 3 }],
  ["Record<string, 1>", ["k8s:minProperties=1", "k8s:maxProperties=3"], { minProperties: 1, maxProperties: 3 }],
  ["string", ["k8s:maxLength=3 # short", "k8s:minLength=1 // not empty"], { minLength: 1, maxLength: 3 }],
  [
    "string",
    ['k8s:alpha(since: "1.36")=+k8s:maxLength=3', "k8s:beta=+k8s:minLength=1"],
    { minLength: 1, maxLength: 3 },
  ],
  ["string", ["k8s:validation:maxLength=3"], { maxLength: 3 }],
  ["string", ["k8s:maxLength=3", "kubebuilder:validation:MaxLength=3"], { maxLength: 3 }],
  ["string", ["k8s:beta=+k8s:immutable # for good"], { "x-kubernetes-validations": [{ rule: "self == oldSelf" }] }],
  ["string[]", ["k8s:listType=set"], { "x-kubernetes-list-type": "set" }],
  [PORTS, ["k8s:listType=map", "k8s:listMapKey=port", 'k8s:listMapKey="name"'], keyed("port", "name")],
  [PORTS, ["listType=map", "listMapKey=name", "k8s:listType=map", "k8s:alpha=+k8s:listMapKey=name"], keyed("name")],
  ["string[]", ["k8s:eachVal=+k8s:maxLength=3"], { items: { maxLength: 3 } }],
  [
    "Record<string, Int32[]>",
    ["k8s:alpha=+k8s:eachVal=+k8s:eachVal=+k8s:minimum=1"],
    { additionalProperties: { items: { minimum: 1 } } },
  ],
])("%s with %j is read", async (type, markers, schema) => {
  expect(await schemaOf(type, { before: lines(markers) })).toMatchObject(schema);
});

test("k8s:format is read, for a release that enforces the format", async () => {
  const files = widget("interface Spec {\n// +k8s:format=k8s-short-name\nfield: string }");
  const { crds, diagnostics } = await generateFrom(files, { kubernetes: "1.35" });
  expect(diagnostics).toEqual([]);
  const { spec } = crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties;
  expect(spec.properties.field.format).toBe("k8s-short-name");
});

test.each([
  ["k8s:unique=set", "@listType set"],
  ["k8s:maxBytes=3", "bytes(self)"],
  ["k8s:forbidden", "never"],
  ['k8s:neq="a # b"', "self != VALUE"],
  ["k8s:format=k8s-label-key", "@pattern"],
  ["k8s:beta=+k8s:update=NoModify", "@immutable"],
  ["k8s:eachKey=+k8s:maxLength=3", "keys"],
  ["k8s:subfield(name)=+k8s:required", "that field"],
  ["k8s:ifEnabled(Gate)=+k8s:maxLength=3", "feature gates"],
  ['k8s:unionMember(union: "a")', "union"],
  ['k8s:validation:cel[0]:rule="true"', "@rule"],
  ["k8s:somethingNew=1", "@rule"],
  ["k8s:alpha", "@rule"],
])("+%s stops the run, whatever else the field has", async (marker, fix) => {
  expect(await found("string", marker, "k8s:maxLength=9")).toMatchObject([
    { severity: "error", code: "unread-marker", line: 3, fix: expect.stringContaining(fix) },
  ]);
});

test.each([
  ["string", ["k8s:maxLenght=3"], "unknown-marker"],
  ["string", ["k8s:maxLength=many"], "bad-marker-value"],
  ["string", ["k8s:eachVal=+k8s:maxLength=3"], "marker-on-wrong-type"],
  ["string", ["k8s:maxLength=3", "kubebuilder:validation:MaxLength=4"], "conflicting-markers"],
  [PORTS, ["listType=map", "k8s:listMapKey=port", "listMapKey=name"], "conflicting-markers"],
])("%s with %j is a mistake", async (type, markers, code) => {
  expect(await found(type, ...markers)).toMatchObject([{ severity: "error", code }]);
});

test("the markers that steer a generator of Go code pass", async () => {
  const markers = [
    "k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object",
    "k8s:conversion-gen=false",
    "k8s:conversion-gen-external-types=example.com/api",
    "k8s:conversion-fn=drop",
    "k8s:openapi-gen=true",
    "k8s:defaulter-gen=TypeMeta",
    "k8s:prerelease-lifecycle-gen:introduced=1.19",
    "k8s:validation-gen-input=k8s.io/api/core/v1",
    'k8s:supportsSubresource="/status"',
    "k8s:deprecated=width,protobuf=3",
    "k8s:alpha=+k8s:opaqueType",
  ];
  expect(await found("string", ...markers)).toEqual([]);
});
