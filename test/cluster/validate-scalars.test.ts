// Formats and numbers against the real server. It names every item of a list that it refuses, so one request judges
// hundreds of values.
import { expect, test } from "vitest";
import { schemaFindings } from "../../src/apiserver/admission/schema/schema-findings.js";
import { defaultFindings } from "../../src/apiserver/check/default-value.js";
import { FORMAT_CHECKS } from "../../src/apiserver/formats/checks.js";
import { STRING_FORMATS } from "../../src/apiserver/formats/known.js";
import { isError } from "../../src/core/finding.js";
import { CRDS, install, release, request } from "../support/cluster.js";
import { dice } from "../support/dice.js";
import { FULL_ENGINE } from "../support/full-engine.js";
import { jsonText, NUMBERS } from "../support/random-resource.js";
import { widgetCrd } from "../support/widget-crd.js";

const MORE_EXAMPLES = {
  cidr: ["2001:db8::/32", "010.0.0.0/08", "::ffff:1.2.3.4/120"],
  "date-time": ["2023-12-31t23:59:59.123+25:00"],
  duration: ["3 days", "1.5h", "-.5µs", "0", "1.s"],
  email: ['"Ada L." <ada@example.com>', "Ada <a@b> (home)", '"a b"@c', "a@[192.0.2.1]", "team: a@b;"],
  hostname: ["a-b", "bücher.example", "a-1.b+c.de"],
  ipv4: ["::ffff:192.0.2.1", "001.2.3.4"],
  ipv6: ["::", "1:2:3:4:5:6:7:8", "::ffff:192.0.2.1", "fe80::1%eth0"],
  mac: ["0000.5e00.5301", "00-00-5e-00-53-01-02-03"],
  uri: ["/a%20b?c=%", "mailto:a@b", "http://u:p@[2001:db8::1]:80/a#b", "*", "a://b:1"],
};
const LETTERS = [...'0019afzTX.:-/%@ +=,;_"()<>[]\\#?é\n'];

function misspelt(d, text) {
  const letters = [...text];
  letters.splice(d.below(letters.length + 1), d.below(3), ...(d.chance(0.7) ? [d.pick(LETTERS)] : []));
  return d.chance(0.3) ? misspelt(d, letters.join("")) : letters.join("");
}

/** Each case is a schema and values for it. Gives those on which crdgen and the server differ. */
async function differences(cases, annotate) {
  await annotate(`${cases.flatMap(([, values]) => values).length} values`);
  const properties = Object.fromEntries(cases.map(([items], index) => [`f${index}`, { type: "array", items }]));
  await install(jsonText(widgetCrd({ type: "object", properties })));
  const perCase = cases.map(async ([schema, values], index) => {
    const object = {
      apiVersion: "example.com/v1",
      kind: "Widget",
      metadata: { name: "w" },
      spec: { [`f${index}`]: values },
    };
    const { body } = await request(
      "POST",
      "/apis/example.com/v1/namespaces/default/widgets?dryRun=All",
      jsonText(object),
    );
    const refused = new Set(body.details?.causes.map(({ field }) => field));
    return values.flatMap((value, item) => {
      const isRefused = refused.has(`spec.f${index}[${item}]`);
      const agrees = schemaFindings(schema, value, { release }).some(isError) === isRefused;
      return agrees ? [] : [`${jsonText(schema)}: the server ${isRefused ? "refuses" : "accepts"} ${jsonText(value)}`];
    });
  });
  return (await Promise.all(perCase)).flat();
}

test("each format takes the text that the server takes", async ({ annotate }) => {
  const d = dice(1);
  const cases = STRING_FORMATS.map((format) => {
    const examples = [FORMAT_CHECKS[format].example, ...(MORE_EXAMPLES[format] ?? [])];
    const variants = examples.flatMap((text) => Array.from({ length: 150 }, () => misspelt(d, text)));
    return [{ type: "string", format }, [...new Set(["", 1, [], ...examples, ...variants])]];
  });
  expect(await differences(cases, annotate)).toEqual([]);
});

test("types, bounds, factors and enums take the numbers that the server takes", async ({ annotate }) => {
  const values = [...NUMBERS, "A", ...Array.from({ length: 81 }, (_, index) => (index - 40) / 10), 0.07, 19.99, 1e19];
  const limits = [0, 1, -1.5, 0.1, 0.01, 2.5, 65, 2n ** 53n + 1n, 2n ** 63n - 1n].flatMap((limit) => [
    { minimum: limit },
    { maximum: limit, exclusiveMaximum: true },
    { multipleOf: limit },
    { enum: [limit, "A"] },
  ]);
  const types = [{ type: "integer", format: "int32" }, { type: "number" }, { "x-kubernetes-int-or-string": true }];
  const cases = types.flatMap((type) => limits.map((limit) => [{ ...type, ...limit }, values]));
  expect(await differences(cases, annotate)).toEqual([]);
});

const EMBEDDED = {
  type: "object",
  "x-kubernetes-embedded-resource": true,
  "x-kubernetes-preserve-unknown-fields": true,
};

test.for([
  [{ "x-kubernetes-int-or-string": true }, true],
  [{ "x-kubernetes-int-or-string": true, format: "int32" }, 1],
  [{ type: "string", format: "k8s-short-name" }, "A"],
  [{ type: "boolean", format: "unheard-of" }, "a"],
  [{ type: "object", required: ["a"], properties: { a: { type: "integer", default: 1 } } }, {}],
  [{ type: "object", properties: { a: { type: "integer" } } }, { a: null }],
  [{ type: "object" }, { a: 1 }],
  [{ type: "array", items: { type: "integer" }, "x-kubernetes-list-type": "set" }, [1, 1]],
  [{ type: "integer", "x-kubernetes-validations": [{ rule: "self > oldSelf" }] }, 1],
  [EMBEDDED, { kind: "Pod" }],
  [EMBEDDED, { apiVersion: "v1", kind: "Pod", metadata: { extra: 1 } }],
  [EMBEDDED, { apiVersion: "v1", kind: "Pod", metadata: { labels: { a: "-" } } }],
])("the default in %j is judged as the server judges it", async ([schema, value]) => {
  const { status } = await request("POST", `${CRDS}?dryRun=All`, widgetCrd({ ...schema, default: value }));
  expect(defaultFindings(schema, value, { engine: { ...FULL_ENGINE, release } }).length === 0).toBe(status === 201);
});
