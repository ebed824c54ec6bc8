// What the parser uses of the compiler beyond its public API. After an upgrade of ts-morph, a failure here names the part that moved.
import { ts as exported } from "ts-morph";
import { expect, test } from "vitest";
import {
  instantiate,
  isErrorType,
  mappedKeyOf,
  parseSource,
  syntaxErrorsOf,
  withBranches,
} from "../../../src/compiler/parse/compiler.js";
import { ParseMemory } from "../../../src/compiler/parse/memory.js";
import { startRun } from "../../../src/compiler/parse/run.js";
import { isDataProperty } from "../../../src/compiler/parse/shapes/fields.js";
import { ModuleResolver } from "../../../src/compiler/parse/sources/module-resolver.js";
import { isLibraryNode } from "../../../src/compiler/parse/sources/program.js";
import { COMPILER_MODULE, requireNow } from "../../../src/core/installation.js";
import { memoryHost } from "../../../src/host/memory-host.js";

function checked(source) {
  const host = memoryHost({ "a.ts": source });
  const path = `${host.cwd}/a.ts`;
  const run = startRun(host, [path], new ParseMemory(), []);
  const checker = run.program.checker;
  const declared = (name) => run.sources.read(path).statements.find((each) => each.name?.text === name);
  return { checker, declared, typeOf: (name) => checker.getTypeAtLocation(declared(name).name) };
}

test("the module that we load by its path is the one that ts-morph exports as ts", () => {
  expect(requireNow(COMPILER_MODULE).createProgram).toBe(exported.createProgram);
});

test("getLibFiles holds the standard library", () => {
  const { typeOf } = checked("type A = Date;");
  expect(typeOf("A").symbol.declarations.every(isLibraryNode)).toBe(true);
});

test("an instantiated symbol with an array mapper fills in type parameters", () => {
  const { checker, declared, typeOf } = checked("type Pair<A, B> = A extends string ? [B, A] : never;");
  const parameters = declared("Pair").typeParameters.map(({ name }) => checker.getTypeAtLocation(name));
  const type = instantiate(checker, typeOf("Pair"), parameters, [checker.getStringType(), checker.getNumberType()]);
  expect(checker.typeToString(type)).toBe("[number, string]");
});

test("a copy of a conditional type without its id is worked out anew", () => {
  const { checker, declared, typeOf } = checked('type A = "a" extends string ? 1 : 2;');
  const { type } = declared("A");
  expect(typeOf("A").value).toBe(1);
  expect(checker.getTypeFromTypeNode(withBranches(type, type.falseType, type.trueType)).value).toBe(2);
  expect(checker.getTypeFromTypeNode(type).value).toBe(1);
});

test("a mapped property keeps the key that it was renamed from", () => {
  const { typeOf } = checked('type A = { [K in "size" as `max_${K}`]: number }; type B = { size: number };');
  expect(mappedKeyOf(typeOf("A").getProperty("max_size")).value).toBe("size");
  expect(mappedKeyOf(typeOf("B").getProperty("size"))).toBeUndefined();
});

test("intrinsicName tells a type that could not be worked out from a written any", () => {
  const { typeOf } = checked("type A = Missing; type B = any; type C = string;");
  expect(["A", "B", "C"].map((name) => isErrorType(typeOf(name)))).toEqual([true, false, false]);
});

test("parseDiagnostics holds a file's syntax errors", () => {
  expect(syntaxErrorsOf(parseSource("a.ts", "type A = ;"))).toMatchObject([{ start: 9, length: 1 }]);
  expect(syntaxErrorsOf(parseSource("a.ts", "type A = 1;"))).toEqual([]);
});

test("escaped names tell symbols and private names from fields", () => {
  const { typeOf } = checked('declare const s: unique symbol; class A { [s] = 1; #hidden = 1; "__@x" = 1; "#y" = 1 }');
  const fields = typeOf("A").getProperties().filter(isDataProperty);
  expect(fields.map(({ name }) => name).sort()).toEqual(["#y", "__@x"]);
});

test("pathsBasePath makes paths relative to the tsconfig.json that has them", () => {
  const host = memoryHost({
    "tsconfig.json": '{ "extends": "./base/tsconfig.json" }',
    "base/tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./types/*"] } } }',
    "base/types/a.ts": "",
  });
  expect(new ModuleResolver(host).resolve("@/a", `${host.cwd}/b.ts`)).toBe(`${host.cwd}/base/types/a.ts`);
});

test("the code of the error for a tsconfig.json without inputs is the one that we pass over", () => {
  const host = memoryHost({ "tsconfig.json": "{}" });
  expect(new ModuleResolver(host).advice("missing", `${host.cwd}/b.ts`)).toMatch(/^Install the package/);
});
