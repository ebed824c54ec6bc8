import { expect, test } from "vitest";
import { install, refusalOf, request } from "../support/cluster.js";
import { CLOSED, FREE } from "../support/immutable-cases.js";
import { generateFrom, widget } from "../support/project.js";

const WIDGETS = "/apis/example.com/v1/namespaces/default/widgets";

async function installSpec(types) {
  const { crds, diagnostics } = await generateFrom(widget(types));
  expect(diagnostics).toEqual([]);
  await install(crds[0].text);
}

/** Creates a Widget with the first spec, and updates it to each of the others. Gives the status of each update. */
async function updates([first, ...later]) {
  const object = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" }, spec: first };
  expect((await request("POST", WIDGETS, object)).status).toBe(201);
  const statuses = [];
  for (const spec of later) {
    const { body } = await request("GET", `${WIDGETS}/w`);
    statuses.push((await request("PUT", `${WIDGETS}/w`, { ...body, spec })).status);
  }
  return statuses;
}

test.each(CLOSED)("@immutable holds through two updates with %s", async (_name, types, specs) => {
  await installSpec(types);
  expect(await updates(specs)).toEqual([422, 422]);
});

test.each(FREE)("@immutable is not in the way when %s", async (_name, types, specs) => {
  await installSpec(types);
  expect(await updates(specs)).toEqual([200, 200]);
});

test("each form of a group of fields takes the same items, in a list with no bound", async () => {
  const groups = { exactlyOneOf: (set) => set === 1, atMostOneOf: (set) => set <= 1, atLeastOneOf: (set) => set >= 1 };
  const fields = "a?: string | null; b?: string; namespace?: string; d?: string; e?: string";
  const lists = Object.keys(groups).flatMap((group) => [
    [group, `${group}Sum`, "a, b, namespace"],
    [group, `${group}Schema`, "a, b, namespace, d, e"],
  ]);
  await installSpec(`interface Spec {
    ${lists.map(([group, name, names]) => `/** @items.${group} ${names} */ ${name}?: { ${fields} }[];`).join("\n")} }`);
  const items = [
    {},
    { a: null },
    { a: "x" },
    { namespace: "x" },
    { a: null, b: "x" },
    { a: "x", b: "x" },
    { a: "x", b: "x", namespace: "x" },
  ];
  for (const [group, name] of lists) {
    for (const item of items) {
      const accepted = (await refusalOf({ [name]: [item] })) === undefined;
      expect([name, item, accepted]).toEqual([name, item, groups[group](Object.values(item).filter(Boolean).length)]);
    }
  }
});

test("a member's rule on a field named namespace is within the cost limit", async () => {
  await installSpec(`interface Spec { /** @maxItems 10 */ list: (A | { sort: "b"; /** @maxLength 63 */ namespace?: string })[] }
    interface A { sort: "a"; /** @maxLength 63 @rule self.matches('^[a-z]+$') */ namespace?: string }`);
  expect(await refusalOf({ list: [{ sort: "b", namespace: "X" }] })).toBeUndefined();
  expect(await refusalOf({ list: [{ sort: "a", namespace: "X" }] })).toContain("list[0].namespace");
});

test("a union of integers and strings takes the values of its members, and no others", async () => {
  const cases = [
    ['Int32 | "auto"', [3, -1, "auto"], ["other", "3", 1.5, true]],
    ['PortNumber | PortName | "*" | null', [80, "http", "*", null], [0, 65536, "https", "A", ""]],
    ["0 | 1 | PortName", [0, 1, "a"], [2, "https"]],
    ['Quantity | "unlimited"', [1, "2Gi", "unlimited"], ["much"]],
    ["Time | PortNumber", [1, "2020-01-01T00:00:00Z"], [0, "soon"]],
    ["Odd | Plain", [1, "ab"], [2, "a--b"]],
    ['Small | "10"', [9, "any"], [10]],
  ];
  await installSpec(`interface Spec { ${cases.map(([type], index) => `f${index}?: ${type}`).join("; ")} }
    /** @minimum 1 @maximum 65535 */ type PortNumber = Int32;
    /** @maxLength 4 @pattern ^[a-z]+$ */ type PortName = string;
    /** @rule self % 2 == 1 */ type Odd = Int32;
    /** @maxLength 9 @rule !self.contains('--') */ type Plain = string;
    /** @maximum 9 */ type Small = IntOrString;`);
  for (const [index, [type, accepted, refused]] of cases.entries()) {
    const taken = [];
    for (const value of [...accepted, ...refused]) {
      if ((await refusalOf({ [`f${index}`]: value })) === undefined) taken.push(value);
    }
    expect([type, taken]).toEqual([type, accepted]);
  }
  expect(await refusalOf({ f0: "other" })).toContain('supported values: "auto"');
});
