// CONTRIBUTING.md describes these lines, by which a new release's changes are traced to our files.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/project.js";

const FOLDER = join(ROOT, "src/apiserver");
const REPOSITORY = "(apiextensions-apiserver|apiserver|apimachinery|kube-openapi|swag|cel-go|go)";
const NAME = String.raw`\w+(\.\w+)?`;
const ORIGIN = String.raw`// Upstream: ${REPOSITORY}(/[\w-]+)+\.go ${NAME}(, ${NAME})*\n`;
const HEADER = new RegExp(String.raw`^(// Upstream: none\n|(${ORIGIN})+)(?![^]*// Upstream)`);

test("each file starts with the Go files and functions that it mirrors, or with none", () => {
  const files = readdirSync(FOLDER, { recursive: true }).filter((file) => /\.c?ts$/.test(file));
  expect(files).toContain(join("cel", "compile.ts"));
  expect(files.filter((file) => !HEADER.test(readFileSync(join(FOLDER, file), "utf8")))).toEqual([]);
});
