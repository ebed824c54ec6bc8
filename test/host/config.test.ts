import { describe, expect, test } from "vitest";
import { BOOLEAN, listOf, mapOf, text } from "../../src/core/value-schemas.js";
import { checkSettings } from "../../src/host/config/check-settings.js";
import { parseConfigDocument } from "../../src/host/config/config-document.js";
import { loadConfig } from "../../src/index.js";
import { project } from "../support/project.js";

const placed = ({ line, column, endLine, endColumn, message }) =>
  `${line}:${column}-${endLine}:${endColumn} ${message}`;

test.each(["\ufeff# mine\r\n---\r\nout: crds\r\nallow:\r\n---\r\n", '{ "out": "crds" }'])(
  "%j reads as the clean form",
  async (text) => {
    expect(await loadConfig(project({ "crdgen.yaml": text }))).toEqual({ config: { out: "crds" }, diagnostics: [] });
  },
);

test.each([
  ["out: a\nheader-file: b\n", "Did you mean headerFile?"],
  ["out: a\nruns: many\n", "whole number"],
  ["allow:\n- version-divergance\n", "Did you mean version-divergence?"],
  ["out: a\nout: b\n", "unique"],
  ["out: a\n---\nout: b\n", "more than one document"],
])("%j is refused at its line", async (text, mention) => {
  const { diagnostics } = await loadConfig(project({ "crdgen.yaml": text }));
  expect(diagnostics).toMatchObject([{ code: "bad-config", file: "crdgen.yaml", line: 2 }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].fix}`).toContain(mention);
});

test.each([
  ["strict: true\nruns: many # why\n", "2:7-2:11 runs must be a whole number from 1 up."],
  ["runz: 3\n", '1:1-1:5 There is no setting "runz". Did you mean runs?'],
  ["out:\n  - a\n  - b\n\nruns: 1\n", "2:3-3:6 out must be a folder."],
  ["paths:\n  - api\n  - 7\n", "3:5-3:6 paths must be a list of files and folders, such as [api]."],
  ["accept:\n  - code: nope\n", '2:11-2:15 There is no diagnostic code "nope" to accept.'],
  ["- a\n", '1:1-1:4 crdgen.yaml must be a map of settings, such as "out: crds".'],
])("the mistake in %j has a start and an end", async (settings, expected) => {
  const { config, diagnostics } = await loadConfig(project({ "crdgen.yaml": settings }));
  expect([config, diagnostics.map(placed)]).toEqual([{}, [expected]]);
});

describe("a nested setting", () => {
  const target = mapOf(
    { out: text("a folder"), keep: BOOLEAN, mode: { enum: ["fast", "safe"], expected: "fast or safe" } },
    { required: ["out"], expected: "a map with out" },
  );
  const schema = mapOf(
    { list: listOf(target, "a list"), byName: { type: "object", additionalProperties: target }, spare: {} },
    { expected: "a map" },
  );
  const mistakesIn = (yaml) => checkSettings(parseConfigDocument("crdgen.yaml", yaml), schema);

  test("has each mistake reported at its own line, under its own name", () => {
    const yaml = "list:\n  - out: a\n    keep: 1\n  - kep: true\nbyName:\n  a/b~c:\n    out: []\n";
    expect(mistakesIn(yaml).map(placed)).toEqual([
      "3:11-3:12 list[0].keep must be true or false.",
      "4:5-4:14 list[1] has no out.",
      '4:5-4:8 There is no setting "kep". Did you mean keep?',
      '7:10-7:12 byName["a/b~c"].out must be a folder.',
    ]);
  });

  test("is followed through an alias, and a near miss of a choice gets a suggestion", () => {
    expect(mistakesIn("spare: &one\n  out: a\n  mode: saef\nlist: [*one]\n")).toMatchObject([
      { line: 3, message: "list[0].mode must be fast or safe.", fix: "Did you mean safe?" },
    ]);
  });
});
