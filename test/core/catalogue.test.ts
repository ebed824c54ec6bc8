import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { CATALOGUE, CATALOGUE_SECTIONS } from "../../src/core/catalogue/index.js";
import { ROOT } from "../support/project.js";

function codesMissingFrom(pattern, ignore) {
  const text = globSync(pattern, { cwd: ROOT, ignore, absolute: true })
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
  const words = new Set(text.match(/[a-z]+(?:-[a-z]+)*/g));
  return Object.keys(CATALOGUE).filter((code) => !words.has(code));
}

test("no code is in two sections", () => {
  expect(Object.values(CATALOGUE_SECTIONS).flatMap(Object.keys)).toEqual(Object.keys(CATALOGUE));
});

test("every code is used by the source", () => {
  expect(codesMissingFrom("src/**/*.ts", "src/core/catalogue/**")).toEqual([]);
});

test("every code is expected by a test", () => {
  expect(codesMissingFrom("test/**/*.ts")).toEqual([]);
});
