// Ways of writing a type that do not change it. Each gives the new text.
import { valueOf } from "./forms.js";

export const WRAPPERS = {
  alias: (T, b) => b.declare((name) => `export type ${name} = ${T};`),
  identity: (T, b) => `${b.generic("T")}<${T}>`,
  namespaceAlias: (T, b) =>
    `${b.declare((name) => `export namespace ${name}.In { export type It = ${T}; }`, "namespace")}.In.It`,
  returnType: (T) => `ReturnType<() => ${T}>`,
  declaredReturn: (T, b) => `ReturnType<typeof ${b.declare((name) => `declare function ${name}(): ${T};`, "value")}>`,
  awaited: (T) => `Awaited<Promise<${T}>>`,
  typeof: (T, b) => `(typeof ${valueOf(b, { text: T })})`,
  conditional: (T, b) => b.pick([`("yes" extends string ? ${T} : never)`, `(string extends "a" ? never : ${T})`]),
  inferred: (T, b) => `${b.generic("T extends { it: infer It } ? It : never")}<{ it: ${T} }>`,
  indexedAccess: (T, b) => `${b.declare((name) => `export interface ${name} { it: ${T}; other: boolean }`)}["it"]`,
  elementAccess: (T, b) => b.pick([`${T}[][number]`, `[boolean, ${T}][1]`]),
  firstParameter: (T) => `Parameters<(first: ${T}) => void>[0]`,
  excludedUndefined: (T) => `Exclude<${T} | undefined, undefined>`,
  nonNullable: (T) => `NonNullable<{ it: ${T} } | null>["it"]`,
  testedType(T, b) {
    const name = b.declare((name) => `export interface ${name} { it: ${T} }`);
    return `(${name} extends object ? ${name}["it"] : never)`;
  },
  genericCall(T, b) {
    const wrap = b.declare((name) => `declare function ${name}<T>(it: T): { it: T };`, "value");
    return `(typeof ${b.constant(`${wrap}<${T}>(null!)`)})["it"]`;
  },
  destructured(T, b) {
    const value = valueOf(b, { text: `{ it: ${T} }` });
    return `(typeof ${b.declare((name) => `export const { it: ${name} } = ${value};`, "value")})`;
  },
};
