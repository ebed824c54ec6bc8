import { expect, it } from "vitest";
import { renderPage } from "../../src/emit/markdown/page.js";
import { kite, kiteWith } from "../support/diff.js";

const rowOf = (field, name = "a") =>
  renderPage([kiteWith({ type: "object", properties: { [name]: field } })])
    .trimEnd()
    .split("\n")
    .at(-1);

it("does not depend on the order of CRDs, versions or keys", () => {
  const crd = (kind, turn) => {
    const properties = Object.fromEntries(
      turn([
        ["a", { type: "string" }],
        ["b", { type: "integer" }],
      ]),
    );
    const spec = {
      type: "object",
      properties,
      default: Object.fromEntries(
        turn([
          ["a", ""],
          ["b", 1],
        ]),
      ),
    };
    const versions = turn([
      { spec, storage: true },
      { name: "v2", storage: false },
    ]);
    return kite({ names: { kind, plural: kind.toLowerCase() }, versions });
  };
  const page = (turn) => renderPage(turn([crd("A", turn), crd("B", turn)]));
  expect(page((items) => items.toReversed())).toBe(page((items) => items));
});

it.each([
  [
    { type: "integer", format: "int64", default: 0, maximum: 2n ** 62n },
    "integer (int64) | `0` |  | Maximum: 4611686018427387904",
  ],
  [{ type: "number", minimum: 0, exclusiveMinimum: true }, "number |  |  | Greater than: 0"],
  [{ type: "string", nullable: true, allOf: [{ enum: ["x"] }] }, 'string or null |  |  | One of: `"x"`'],
  [{ type: "array", items: { type: "string", maxLength: 3 } }, "list of string |  |  | Each item: Maximum length: 3"],
  [
    { type: "object", additionalProperties: { "x-kubernetes-int-or-string": true } },
    "map of integer or string |  |  | ",
  ],
  [
    { type: "object", oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    "object |  |  | Exactly one of: (has `a`), (has `b`)",
  ],
  [
    { "x-kubernetes-validations": [{ rule: "a ||\n  b", message: "one_of *them*" }] },
    "any |  |  | Rule: `a \\|\\| b` (one_of \\*them\\*)",
  ],
])("shows type, default and constraints (%#)", (field, cells) => {
  expect(rowOf(field)).toBe(`| \`a\` | ${cells} |`);
});

it("keeps users' text as text", () => {
  const description = "# One | <script> [a](b) &amp;\nwrapped, `a<b`.\n\n- first\n- second";
  expect(rowOf({ type: "string", description, pattern: "`\\|" }, "x|y")).toBe(
    "| `x\\|y` | string |  | \\# One \\| \\<script\\> \\[a\\](b) \\&amp; wrapped, `a<b`.<br><br>\\- first<br>\\- second | Pattern: <code>\\`\\\\\\|</code> |",
  );
});

it("keeps the lines of a code fence, and shows external documentation", () => {
  const description = "As in (`a`):\r\n```yaml\r\na:\r\n\r\n  b: <i>|\r\n```\r\nDone.";
  expect(rowOf({ description, externalDocs: { url: "https://example.com" } })).toContain(
    "| As in (`a`):<br><br>`a:`<br><br>&nbsp;&nbsp;`b: <i>\\|`<br><br>Done.<br><br>See: `https://example.com` |",
  );
});

it("gives a section to each object, headed by its path through lists and maps", () => {
  const object = (properties) => ({ type: "object", properties });
  const leaf = object({ x: { type: "string" } });
  const ports = { type: "array", items: { type: "object", additionalProperties: leaf } };
  const page = renderPage([kiteWith(object({ ports, "a.b": leaf }))]);
  const headings = [...page.matchAll(/^#### .*>`(.*)`$/gm)].map(([, path]) => path);
  expect(headings).toEqual(["spec", 'spec["a.b"]', "spec.ports[*][*]"]);
  expect(page).toContain("list of map of [object](#kite-v1-spec-ports)");
});
