import { SCALARS } from "../../../compiler/model/scalars.js";

// TypeScript's reserved words are all in lower case, and every generated name starts with a capital.
const GLOBALS = `Array ArrayBuffer Awaited BigInt Boolean Buffer Capitalize Date Error Exclude Extract Function Infinity
  Iterable Iterator JSON Lowercase Map Math NaN NoInfer NonNullable Number Object Omit Parameters Partial Pick Promise
  Proxy Readonly ReadonlyArray ReadonlyMap ReadonlySet Record Reflect RegExp Required ReturnType Set String Symbol
  Uint8Array Uncapitalize Uppercase URL WeakMap WeakSet`.split(/\s+/);

/** The names that would hide a global, or one of crdgen's that any file may need. */
export const RESERVED_NAMES: readonly string[] = [...GLOBALS, ...Object.keys(SCALARS), "Resource"];

/** Hands out names, each once. */
export class NamePool {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  /** Takes the first free one of `names`, or else `fallback`, with a number if that is taken too. */
  claim(names: readonly string[], fallback: string): string {
    let name = [...names, fallback].find((each) => !this.taken.has(each));
    for (let number = 2; name === undefined; number++) {
      if (!this.taken.has(`${fallback}${number}`)) name = `${fallback}${number}`;
    }
    this.taken.add(name);
    return name;
  }
}
