import { describe, expect, test } from "vitest";
import { comment } from "../../src/emit/typescript/comments/comment.js";
import { asSpelledIn } from "../../src/emit/typescript/naming/subject.js";
import {
  joinOverlapping,
  sharedWords,
  singular,
  usualSuffix,
  wordsOf,
} from "../../src/emit/typescript/naming/words.js";
import { normalizeCrd } from "../../src/emit/typescript/normalize.js";
import { sourceFilesOf } from "../../src/emit/typescript/source-files.js";
import { kite, kiteWith } from "../support/diff.js";

const text = { type: "string" };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });

describe("normalizeCrd", () => {
  test("gives one form to spellings that the server reads alike", () => {
    const plain = kiteWith(object({ a: text, b: text }, { required: ["a", "b"] }));
    const spec = object({ b: { ...text, nullable: false }, a: { ...text, description: "" } }, { required: ["b", "a"] });
    const names = { singular: "kite", listKind: "KiteList", shortNames: [] };
    const verbose = kite({ names, conversion: { strategy: "None" }, versions: [{ spec, deprecated: false }] });
    expect(JSON.stringify(normalizeCrd(verbose))).toBe(JSON.stringify(normalizeCrd(plain)));
  });

  test("keeps a false default, a zero bound and a singular of the author's own", () => {
    const spec = object({ on: { type: "boolean", default: false }, size: { type: "integer", minimum: 0 } });
    const { names, versions } = normalizeCrd(kite({ names: { singular: "flyer" }, versions: [{ spec }] })).spec;
    expect(names.singular).toBe("flyer");
    expect(versions[0].schema.openAPIV3Schema.properties.spec).toEqual(spec);
  });
});

test("a schema is imported as a built-in type only if it matches that type exactly", async () => {
  const reference = object({ name: text });
  const crd = normalizeCrd(kiteWith(object({ same: reference, other: object({ name: { ...text, maxLength: 3 } }) })));
  const [file, ...others] = await sourceFilesOf([crd], object({ LocalObjectReference: reference }));
  expect([file.path, others]).toEqual(["example.com/v1/kite.ts", []]);
  expect(file.text).toContain('import type { LocalObjectReference, Resource } from "crdgen";');
  expect(file.text).toContain("  other?: Other;\n  same?: LocalObjectReference;\n");
});

test("names are built from words", () => {
  expect(wordsOf("tls-caBundleURLs")).toEqual(["TLS", "CA", "Bundle", "URLs"]);
  const plurals = ["policies", "addresses", "status", "hostList"];
  expect(plurals.map((name) => singular(wordsOf(name)).join(""))).toEqual(["Policy", "Address", "Status", "Host"]);
  expect(joinOverlapping(["Machine", "Template"], ["Template", "Spec"])).toBe("MachineTemplateSpec");
  expect(asSpelledIn(["Digitalocean"], "Use DigitalOcean.")).toEqual(["Digital", "Ocean"]);
  expect(asSpelledIn(["Table"], "As in FOR TABLE.")).toEqual(["Table"]);
  expect(usualSuffix(["keySecretRef", "tokenSecretRef", "owner"].map(wordsOf))).toEqual(["Secret", "Ref"]);
  expect(sharedWords(["adminTokenRef", "tokenRefOfGuest"].map(wordsOf))).toEqual(["Token", "Ref"]);
});

test.each([
  ["Plain.", "/** Plain. */"],
  ["Ends */ here.", "/** Ends *\\/ here. */"],
  ["@minimum 1", '/** @description "@minimum 1" */'],
  ["Trailing ", '/** @description "Trailing " */'],
])("the description %j is written so that it reads back", (description, written) => {
  expect(comment(description, [])).toBe(written);
});
