// The types that are known by name: crdgen's scalars, and those of the standard library.
import type { ScalarName } from "../../model/api.js";
import { SCALARS } from "../../model/scalars.js";
import { nameOf, ts, type TypeDeclaration } from "../compiler.js";
import { isHelperLibrary } from "../sources/helper-packages.js";
import { isLibraryNode } from "../sources/program.js";
import { isAuthorType } from "../sources/source-set.js";
import {
  bare,
  has,
  markerSourcesAs,
  scalar,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  unsupported,
} from "./shape.js";

const AUTHOR_SCALARS: readonly ScalarName[] = [
  "Integer",
  "Int32",
  "Int64",
  "Time",
  "Duration",
  "Bytes",
  "Quantity",
  "IntOrString",
  "Json",
  "RawExtension",
];

/** These contain themselves, as Json does. */
const HELPER_JSON = new Map<string, ScalarName>([
  ["JsonValue", "Json"],
  ["JsonObject", "RawExtension"],
]);

const REPLACEMENTS = new Map(
  Object.entries({
    "Record<string, T>": ["Map", "ReadonlyMap", "WeakMap"],
    "T[] with @listType set": ["Set", "ReadonlySet", "WeakSet"],
    'Bytes from "crdgen"': ["Uint8Array", "ArrayBuffer", "Buffer"],
    'Int64 from "crdgen"': ["bigint", "BigInt"],
    string: ["symbol", "Symbol", "String", "RegExp", "URL"],
    number: ["Number"],
    boolean: ["Boolean"],
    "object, or an interface": ["Object"],
  }).flatMap(([replacement, names]) => names.map((name) => [name, replacement] as const)),
);

/** A type that JSON cannot hold. */
export function notJson(name: string, origin: TypeRef): TypeShape {
  const replacement = REPLACEMENTS.get(name);
  const message = `${name === "function" ? "a function" : name} has no form in JSON`;
  return unsupported(message, replacement ? `Use ${replacement}.` : "Leave the field out with @ignore.", origin);
}

/** Authors' scalars, and the library's interfaces, whose members are not data. */
export function builtInShape(declaration: TypeDeclaration, origin: TypeRef): TypeShape | undefined {
  const name = nameOf(declaration);
  const known = AUTHOR_SCALARS.find((each) => each === name);
  if (known && isAuthorType(declaration)) return scalar(known, origin);
  const json = HELPER_JSON.get(name);
  if (json && isHelperLibrary(declaration)) return scalar(json, origin);
  if (!isLibraryNode(declaration) || "type" in declaration) return undefined;
  return name === "Date" ? scalar("Time", origin) : notJson(name === "Function" ? "function" : name, origin);
}

/** Whether every string is a value of this type, as far as tsc is concerned. */
export function isAnyString(shape: TypeShape): boolean {
  return has(shape, "scalar") && SCALARS[shape.body.name].type === "string" && shape.body.pattern === undefined;
}

/** Whether it is `string` under no other name, and so has no markers. */
export function isBareString(shape: TypeShape): boolean {
  return isAnyString(shape) && shape.markerSources.length === 0 && has(shape, "scalar") && shape.body.name === "string";
}

/** The common globals, which need no checker. */
export function globalShape(
  context: ShapeContext,
  name: string,
  args: readonly TypeRef[],
  origin: TypeRef,
): TypeShape | undefined {
  if (name === "Date") return scalar("Time", origin);
  if (REPLACEMENTS.has(name)) return notJson(name, origin);
  const [first, second] = args;
  if (!first) return undefined;
  if (name === "Array" || name === "ReadonlyArray") return bare({ is: "list", items: [first] }, origin);
  if (name === "NoInfer") return context.shapeOf(first);
  if (name === "Readonly") {
    const shape = context.shapeOf(first);
    // `Readonly<any>` is a map, so the checker must read it.
    if (shape.origin.node.kind === ts.SyntaxKind.AnyKeyword) return undefined;
    return { ...shape, markerSources: markerSourcesAs("inherited", [shape]) };
  }
  if (name !== "Record" || !second) return undefined;
  const key = context.shapeOf(first);
  if (!isAnyString(key)) return undefined;
  const keys = isBareString(key) ? undefined : first;
  return bare({ is: "object", members: new Map(), values: second, keys, errors: [] }, origin);
}
