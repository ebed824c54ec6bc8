import { expect, test } from "vitest";
import { defaultFindings } from "../../../src/apiserver/check/default-value.js";
import { loadEngine } from "../../../src/apiserver/engine.js";

const TEXT = { type: "string" };
const INTEGER = { type: "integer" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const rule = (text) => ({ "x-kubernetes-validations": [{ rule: text, message: "broken" }] });

test.for([
  [{ ...INTEGER, minimum: 1 }, 0, {}, "The default must be at least 1, not 0."],
  [object({}), { a: 1 }, {}, "The default's a is not a known field."],
  [object({ a: { ...TEXT, default: "" } }, { required: ["a"] }), {}, {}, "The default's a is required."],
  [{ ...INTEGER, ...rule("self > oldSelf") }, 1, {}, "The default breaks a rule: broken"],
  [TEXT, "a/b", { metaPath: ["metadata", "name"] }, expect.stringContaining('The default must be free of "/"')],
  [{ ...TEXT, pattern: "(" }, "a", {}],
])("%j with %j", async ([schema, value, options, ...messages]) => {
  const findings = defaultFindings(schema, value, { ...options, engine: await loadEngine([schema]) });
  expect(findings).toMatchObject(messages.map((message) => ({ code: "bad-default", message })));
});

test("a rule that cannot be run here gives only a warning", async () => {
  const schema = { type: "array", items: INTEGER, ...rule("self.sort() == self") };
  const findings = defaultFindings(schema, [1], { engine: await loadEngine([schema]) });
  expect(findings).toMatchObject([{ code: "doubtful-default", message: expect.stringContaining("sort()") }]);
});
