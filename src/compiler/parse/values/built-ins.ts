// The operators, globals and methods of JavaScript that a constant may use.
import { type TS, ts } from "../compiler.js";
import {
  callOf,
  fail,
  given,
  type Lazy,
  lazy,
  propertiesOf,
  type Property,
  type Scalar,
  scalar,
  scalarOf,
  textOf,
  type Value,
  withinLimit,
} from "./value.js";

const { SyntaxKind } = ts;

const ARITHMETIC = new Map<TS.SyntaxKind, (a: number, b: number) => number>([
  [SyntaxKind.PlusToken, (a, b) => a + b],
  [SyntaxKind.MinusToken, (a, b) => a - b],
  [SyntaxKind.AsteriskToken, (a, b) => a * b],
  [SyntaxKind.SlashToken, (a, b) => a / b],
  [SyntaxKind.AsteriskAsteriskToken, (a, b) => a ** b],
  [SyntaxKind.LessThanLessThanToken, (a, b) => a << b],
]);

export function joined(parts: readonly string[], separator = ""): Value {
  withinLimit(parts.reduce((sum, { length }) => sum + length + separator.length, 0));
  return scalar(parts.join(separator));
}

export function calculate(left: Scalar, operator: TS.SyntaxKind, right: Scalar): Value {
  if (operator === SyntaxKind.EqualsEqualsEqualsToken) return scalar(left === right);
  if (operator === SyntaxKind.ExclamationEqualsEqualsToken) return scalar(left !== right);
  if (operator === SyntaxKind.PlusToken && (typeof left === "string" || typeof right === "string"))
    return joined([String(left), String(right)]);
  const result =
    typeof left === "number" && typeof right === "number" ? ARITHMETIC.get(operator)?.(left, right) : undefined;
  if (result === undefined) fail();
  return Math.abs(result) <= Number.MAX_SAFE_INTEGER || right === Infinity
    ? scalar(result)
    : fail("comes to a number that a double cannot hold exactly");
}

export const isTruthy = (value: Value): boolean => value.is !== "scalar" || Boolean(value.value);

const functionOf = (call: (first: Lazy, rest: readonly Lazy[]) => Value): Value => ({
  is: "opaque",
  call: ([first, ...rest]) => call(first ?? fail(), rest),
});

const namespaceOf = (members: Readonly<Record<string, Value>>): Value => ({
  is: "opaque",
  member: (name) => (Object.hasOwn(members, name) ? members[name] : undefined),
});

/** An enum of numbers also has a property for each number. */
function entriesOf(value: Value): [string, Property][] {
  const entries = [...propertiesOf(value)];
  const isEnum = value.is === "object" && value.isEnum;
  return isEnum && entries.some(([, member]) => typeof scalarOf(member.get()) === "number") ? fail() : entries;
}

export const GLOBALS: ReadonlyMap<string, Value> = new Map(
  Object.entries({
    undefined: scalar(undefined),
    Infinity: scalar(Infinity),
    Number: namespaceOf({
      MAX_SAFE_INTEGER: scalar(Number.MAX_SAFE_INTEGER),
      MIN_SAFE_INTEGER: scalar(Number.MIN_SAFE_INTEGER),
    }),
    Object: namespaceOf({
      freeze: functionOf((object) => object.get()),
      keys: functionOf((object) => ({
        is: "list",
        items: entriesOf(object.get()).map(([name, { node }]) => given(node, scalar(name))),
      })),
      values: functionOf((object) => ({ is: "list", items: entriesOf(object.get()).map(([, value]) => value) })),
    }),
    RegExp: functionOf((pattern, [written]) => {
      const [value, flags] = [pattern.get(), written && textOf(written.get())];
      return value.is === "regexp"
        ? { ...value, flags: flags ?? value.flags }
        : { is: "regexp", source: textOf(value), flags: flags ?? "" };
    }),
  }),
);

function listMember(items: readonly Lazy[], name: string, node: TS.Node): Value | undefined {
  if (name === "length") return scalar(items.length);
  if (name === "join") {
    const texts = (): string[] => items.map((item) => String(scalarOf(item.get()) ?? ""));
    return { is: "opaque", call: ([separator]) => joined(texts(), separator ? textOf(separator.get()) : ",") };
  }
  if (name !== "map") return /^\d+$/.test(name) ? items[Number(name)]?.get() : undefined;
  return functionOf((change) => ({
    is: "list",
    items: items.map((item, index) =>
      lazy(change.node, () => callOf(change.get(), [item, given(node, scalar(index))], node)),
    ),
  }));
}

export function declaredBy(value: Value, declaration: TS.Node | undefined): Value {
  return (declaration && value.is === "opaque" ? value.declaredBy?.(declaration) : undefined) ?? value;
}

export function memberOf(owner: Value, name: string, node: TS.Node): Value {
  if (owner.is === "object") {
    const property = owner.properties.get(name);
    return property ? declaredBy(property.get(), property.declaration) : scalar(undefined);
  }
  if (owner.is === "list") return listMember(owner.items, name, node) ?? fail();
  if (owner.is === "regexp") return name === "source" ? scalar(owner.source) : fail();
  return (owner.is === "opaque" ? owner.member?.(name, node) : undefined) ?? fail();
}
