import { expect, test } from "vitest";
import { readComment } from "../../../src/compiler/markers/comments.js";
import { diagnosticsOf } from "../../support/project.js";

const INDENT = "    ";

/** The source text at the place of each marker and each diagnostic of a comment. */
function textsAt(comment) {
  const places = [];
  const at = { file: "a.ts", line: 1, column: INDENT.length + 1 };
  const { markers } = readComment({ text: comment, at }, "field", (_code, details) => places.push(details.at));
  return [...markers.map((marker) => marker.at), ...places].map(({ line, column, endLine, endColumn }) => {
    const lines = (INDENT + comment).split("\n").slice(line - 1, endLine);
    lines.push(lines.pop().slice(0, endColumn - 1));
    return lines.join("\n").slice(column - 1);
  });
}

test.each([
  ["/** Text. @minLength 1   @nullable @maxLength 2 */", ["@minLength 1", "@nullable", "@maxLength 2"]],
  ["/**\n * Text.\n *   @items.pattern ^a b$  \n * @immutable \n */", ["@items.pattern ^a b$", "@immutable"]],
  ['/**\n * @rule {\n *   rule: "true"\n * }\n * More text.\n */', ['@rule {\n *   rule: "true"\n * }']],
  ["/**\n * @enum a,\n *   b\n */", ["@enum a,\n *   b"]],
  ["/** *\\/ @default a*\\/ @title b*\\/c */", ["@default a*\\/", "@title b*\\/c"]],
  ["//  +kubebuilder:validation:Maximum=5 // a remark", ["+kubebuilder:validation:Maximum=5"]],
  ["/**\n *  +kubebuilder:default=a*\\/b \n */", ["+kubebuilder:default=a*\\/b"]],
  ["/** +optional */", ["+optional"]],
  ["/** @maxLenght 5 */", ["@maxLenght"]],
  ["/** @maxLength=5 */", ["@maxLength="]],
  ["/** @maxLength many */", ["@maxLength many"]],
  ["// @maxLength 5", ["@maxLength 5"]],
  ["/// @maxLength 5", ["@maxLength 5"]],
  ["/* @maxLength 5 */", ["@maxLength 5"]],
])("the places in %j", (comment, texts) => {
  expect(textsAt(comment)).toEqual(texts);
});

test.each([
  ["the merger", "/** @minItems 1 */", "marker-on-wrong-type"],
  ["the server's checks", "/** @pattern (a) ( */", "bad-pattern"],
])("a diagnostic from %s spans the marker", async (_stage, comment, code) => {
  expect(await diagnosticsOf(`interface Spec {\n${comment}\nfield: string }`)).toMatchObject([
    { code, path: "spec.field", line: 3, column: 5, endLine: 3, endColumn: comment.length - " */".length + 1 },
  ]);
});
