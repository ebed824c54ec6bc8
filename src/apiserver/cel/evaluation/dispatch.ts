// Upstream: cel-go/common/decls/decls.go FunctionDecl.Bindings
// Upstream: cel-go/interpreter/runtimecost.go costCall
import { hasFeature } from "../../features.js";
import type { Overload } from "../library/overload.js";
import { fail } from "../problems.js";
import type { OfKind } from "../syntax/expression.js";
import type { Typed } from "../typing/checker.js";
import { isOpen, paramOf, type Type } from "../typing/types.js";
import type { Meter } from "./meter.js";
import { List, Mapping, Optional, typeNameOf, type Value } from "./values.js";

type Call = OfKind<Typed, "call">;

/** These take no longer for a large list or map than for a small one. */
const CONSTANT_TIME = new Set(["size", "first", "last", "hasValue", "value", "optional.of", "dyn", "type"]);

/** Calls the overload that the values fit. Its cost is charged first, so that a call over the limit never starts. */
export function dispatch(node: Call, args: readonly Value[], meter: Meter): Value {
  const overload = node.overloads?.find(({ params, runsOn = params }) =>
    runsOn.every((param, index) => fits(args[index] ?? null, param)),
  );
  if (overload?.run === undefined) {
    return fail(`no such overload: ${node.name.replaceAll("_", "")} on ${args.map(typeNameOf).join(" and ")}`);
  }
  const passes = overload.passes?.(...args) ?? 1;
  for (const arg of args) if (isRead(node.name, arg)) meter.read(arg, passes);
  // Older releases do not look inside an optional for its size.
  const sized = hasFeature(meter.release, "computedSizes")
    ? args
    : args.map((arg) => (arg instanceof Optional ? null : arg));
  meter.charge(costOf(node, overload, sized));
  return overload.run(...args);
}

function isRead(name: string, arg: Value): boolean {
  return typeof arg === "string" || !(CONSTANT_TIME.has(name) || (name === "_in_" && arg instanceof Mapping));
}

/** The server checks only the first item of a list. */
function fits(value: Value, type: Type): boolean {
  if (isOpen(type)) return true;
  if (typeNameOf(value) !== type.name) return false;
  const first = value instanceof List && !isOpen(paramOf(type)) ? value.items[0] : undefined;
  return first === undefined || fits(first, paramOf(type));
}

function costOf({ name, overloads = [], args: [, second] }: Call, { price }: Overload, args: readonly Value[]): number {
  if (price === undefined || (price.needsKnownOverload && overloads.length > 1)) return 1;
  // The server turns a list of plain constants into a set.
  const list = second?.constant;
  const isSet = name === "_in_" && list instanceof List && list.items.every((item) => typeof item !== "object");
  return isSet ? 0 : price.charge(args);
}
