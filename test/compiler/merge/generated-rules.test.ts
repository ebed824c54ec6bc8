import { describe, expect, test } from "vitest";
import { checkRules } from "../../../src/apiserver/cel/check-rules.js";
import { mapSchema } from "../../../src/schema/walk.js";
import { acceptorOf } from "../../support/enforced-cases.js";
import { CLOSED, FREE } from "../../support/immutable-cases.js";
import { diagnosticsOf, specOf } from "../../support/project.js";

const RULES = "x-kubernetes-validations";

describe("@immutable", () => {
  const rulesOf = (schema) => (schema[RULES] ?? []).map(({ rule }) => rule);

  test.each(CLOSED)("holds through two updates with %s", async (_name, types, [first, gone]) => {
    const accepts = await acceptorOf(types);
    expect([accepts(first, first), accepts(gone), accepts(gone, first)]).toEqual([true, true, false]);
  });

  test.each(FREE)("is not in the way when %s", async (_name, types, [first, second, third]) => {
    const accepts = await acceptorOf(types);
    expect([accepts(second, first), accepts(third, second)]).toEqual([true, true]);
  });

  test("gives one rule to the parent of each field that can go, if that always holds such a value", async () => {
    const spec = await specOf(
      "interface Spec { a?: { b?: { /** @immutable */ c: string; /** @immutable */ d?: string } } }",
    );
    expect(rulesOf(spec)).toEqual(["!(has(oldSelf.a) && has(oldSelf.a.b)) || has(self.a)"]);
    expect(spec.properties.a[RULES]).toEqual([
      { rule: "!has(oldSelf.b) || has(self.b)", message: "field b cannot be removed, because b.c is immutable" },
    ]);
  });

  test("does not repeat a rule that the author wrote", async () => {
    const spec = await specOf(
      "/** @rule !has(oldSelf.a) || has(self.a) */\ninterface Spec { a?: { /** @immutable */ b?: string } }",
    );
    expect(rulesOf(spec)).toEqual(["!has(oldSelf.a) || has(self.a)"]);
  });

  test("is an error beneath an optional field that no rule can name", async () => {
    expect(await diagnosticsOf('interface Spec { "a b"?: {\n/** @immutable */ c: string } }')).toMatchObject([
      { code: "bad-marker-value", severity: "error", line: 3, message: expect.stringContaining('"a b"') },
    ]);
  });

  test.each(["RawExtension", "{ a: string; [key: string]: unknown }", "{ list: RawExtension[] }"])(
    "is an error on %s, in which one unknown field can replace another",
    async (type) => {
      const types = (tag) => `interface Spec {\n/** @immutable ${tag} */\nvalue: ${type} }`;
      expect(await diagnosticsOf(types(""))).toMatchObject([{ code: "partly-immutable", severity: "error", line: 3 }]);
      expect(await diagnosticsOf(types("@allow partly-immutable"))).toEqual([]);
    },
  );

  test("holds at each level of a recursive type", async () => {
    const spec = await specOf("interface Spec { /** @immutable @maxDepth 3 */ next?: Spec }");
    expect(spec.properties.next[RULES].map(({ rule }) => rule)).toContain("self == oldSelf");
  });
});

test("a reserved word is escaped in every generated rule", async () => {
  const spec = await specOf(`
    /** @atMostOneOf namespace, all */
    interface Spec { /** @immutable */ namespace?: string; all?: boolean }`);
  expect(spec[RULES].map(({ rule }) => rule)).toEqual([
    "!has(oldSelf.__namespace__) || has(self.__namespace__)",
    "[has(self.__namespace__),has(self.all)].filter(x,x==true).size() <= 1",
  ]);
});

describe("@exactlyOneOf in a list", () => {
  const item = (count, more = "") => {
    const names = [..."abcdef"].slice(0, count);
    return `/** @exactlyOneOf ${names.join(", ")} */ interface Item { ${more} ${names.map((name) => `${name}?: string;`).join(" ")} }`;
  };
  const formsIn = (spec) => {
    const text = JSON.stringify(spec);
    return [
      text.includes(".filter(") && "filter",
      text.includes("? 1 : 0") && "sum",
      text.includes('"oneOf"') && "oneOf",
    ]
      .filter(Boolean)
      .join();
  };
  const listed = (type, bound, declared) =>
    specOf(`interface Spec { /** @maxItems ${bound} */ list: (${type})[] }\n${declared}`);

  test.each([
    [item(3), "sum"],
    [item(4), "sum"],
    [item(5), "oneOf"],
    [item(2, "aRatherLongName: string;"), "filter"],
  ])("with no bound, %s takes the form %s", async (declared, form) => {
    expect(formsIn(await specOf(`interface Spec { list: Item[] }\n${declared}`))).toBe(form);
  });

  test.each([
    ["Item", item(3), 68],
    ['Item | { k: "c" }', item(2, 'k: "a" | "b";'), 68],
    ["Item | { k?: never }", item(2, "k: string;"), 55],
    ['{ k: "a"; v: Item } | { k: "b"; v: { a?: string; b?: string } }', item(2), 71],
  ])("%s keeps the usual form exactly while the server takes it", async (type, declared, cost) => {
    const most = Math.floor(10_000_000 / cost);
    const [within, beyond] = [await listed(type, most, declared), await listed(type, most + 1, declared)];
    expect([formsIn(within), formsIn(beyond)]).toEqual(["filter", "sum"]);
    const longer = mapSchema(within, (node) => (node.maxItems ? { ...node, maxItems: most + 1 } : node));
    expect(checkRules({ type: "object", properties: { spec: longer } }).map(({ code }) => code)).toEqual(["rule-cost"]);
  });

  test("changes in that list only", async () => {
    const { properties } = await specOf(`interface Spec { list: Item[]; one: Item }\n${item(2)}`);
    expect([formsIn(properties.list), formsIn(properties.one)]).toEqual(["sum", "filter"]);
  });

  test("fits the limit for a whole version too", async () => {
    const lists = Array.from({ length: 20 }, (_, index) => `list${index}: Item[]`);
    expect(formsIn(await specOf(`interface Spec { ${lists.join("; ")} }\n${item(3)}`))).toBe("oneOf");
  });
});
