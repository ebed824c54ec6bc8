import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { CATALOGUE, CATALOGUE_SECTIONS } from "../../src/core/catalogue/index.js";
import { ROOT } from "../support/project.js";

test("no code is in two sections", () => {
  expect(Object.values(CATALOGUE_SECTIONS).flatMap(Object.keys).length).toBe(Object.keys(CATALOGUE).length);
});

test("every code is used by the source", () => {
  const text = globSync("src/**/*.ts", { cwd: ROOT, ignore: "src/core/catalogue/**", absolute: true })
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
  const words = new Set(text.match(/[a-z]+(?:-[a-z]+)*/g));
  expect(Object.keys(CATALOGUE).filter((code) => !words.has(code))).toEqual([]);
});
