import { expect, it } from "vitest";
import { kite, kiteWith } from "../../support/diff.js";
import { pageOf } from "../../support/reference.js";

const rowOf = (field, name = "a") =>
  pageOf([kiteWith({ type: "object", properties: { [name]: field } })])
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
  const page = (turn) => pageOf(turn([crd("A", turn), crd("B", turn)]));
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
    "object |  |  | Exactly one of `a` and `b` must be set.",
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
    "| As in (`a`):<br><br>`a:`<br><br>&nbsp;&nbsp;`b: <i>\\|`<br><br>Done.<br><br>See: <https://example.com> |",
  );
});

it.each([
  ["More: https://example.com/a_b_c#part", "More: <https://example.com/a_b_c#part>"],
  ["(see https://example.com/~a?b=1&c=_2_).", "(see <https://example.com/~a?b=1&c=_2_>)."],
  ["https://example.com/A_(b), http://example.com.", "<https://example.com/A_(b)>, <http://example.com>."],
  ["详见https://example.com/a_b#c。", "详见<https://example.com/a_b#c>。"],
  ["https://[::1]/#a", "https\\://\\[::1\\]/\\#a"],
  ["[here](https://example.com/#a)*b*", "\\[here\\](<https://example.com/#a>)\\*b\\*"],
  ["![a](https://example.com/a.png)", "!\\[a\\](<https://example.com/a.png>)"],
  ["https://example.com/a><b>|c", "<https://example.com/a>\\>\\<b\\>\\|c"],
  ["https://example.com/?a&amp;b", "`https://example.com/?a&amp;b`"],
  ["`https://example.com/#a`", "`https://example.com/#a`"],
  ["<javascript:alert(1)> www.example.com/#a", "\\<javascript:alert(1)\\> www\\.example.com/\\#a"],
])("makes a link of a web address, and of nothing else: %s", (description, cell) => {
  expect(rowOf({ type: "string", description })).toBe(`| \`a\` | string |  | ${cell} |  |`);
});

const text = { type: "string" };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const headingsOf = (page) => [...page.matchAll(/^#+ .*>(.*)$/gm)].map(([, name]) => name);

it("gives a type that has one path a link by that path, through lists and maps", () => {
  const ports = { type: "array", items: { type: "object", additionalProperties: object({ x: text }) } };
  const page = pageOf([kiteWith(object({ ports }))]);
  expect(page).toContain("list of map of [KitePort](#v1-kiteport)");
  expect(page).toContain('<a id="v1-kiteport"></a>KitePort\n\n- Path: `spec.ports[*][*]`');
});

it("shows a shared type once, and at each use what differs there", () => {
  const reference = (rest) => object({ key: { ...text, description: "Its key." } }, { minProperties: 1, ...rest });
  const spec = object({
    keySecretRef: reference({ description: "For the key.", default: { key: "a" } }),
    tokenSecretRefs: { type: "array", description: "For tokens.", items: reference({ maxProperties: 2 }) },
  });
  const page = pageOf([kiteWith(spec)]);
  expect(page.slice(page.indexOf("| `keySecretRef`"))).toBe(
    [
      '| `keySecretRef` | [SecretRef](#v1-secretref) | `{key: "a"}` | For the key. |  |',
      "| `tokenSecretRefs` | list of [SecretRef](#v1-secretref) |  | For tokens. | Each item: Maximum properties: 2 |",
      '\n#### <a id="v1-secretref"></a>SecretRef\n',
      "- Used by: [KiteSpec](#v1-kitespec) (`keySecretRef`, `tokenSecretRefs`)",
      "- Minimum properties: 1\n",
      "| Field | Type | Default | Description | Constraints |\n| --- | --- | --- | --- | --- |",
      "| `key` | string |  | Its key. |  |\n",
    ].join("\n"),
  );
});

it("shares a type between versions and kinds, and tells namesakes apart", () => {
  const spec = (extra) => object({ owner: object({ team: text }), window: object({ from: text }), ...extra });
  const gear = kite({
    names: { kind: "Gear", plural: "gears" },
    versions: [{ spec: object({ owner: object({ team: text }, { required: [] }) }) }],
  });
  const page = pageOf([kite({ versions: [{ spec: spec() }, { name: "v2", spec: spec({ more: text }) }] }), gear]);
  expect(headingsOf(page).join(", ")).toBe(
    "Gear, Gear v1, GearSpec, Kite, Kite v2, KiteSpec (v2), Window, Kite v1, KiteSpec (v1), Shared types, Owner",
  );
});

it("marks a field that its description calls deprecated, as Go does", () => {
  expect(rowOf({ ...text, description: "Old.\nDeprecated: use b." })).toContain("| `a` (deprecated) |");
});
