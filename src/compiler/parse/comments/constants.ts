// The values of the constants that tags name.
import type { Constant, FindConstant } from "../../markers/constants.js";
import type { TS } from "../compiler.js";
import type { Names } from "../sources/reach.js";
import { memberOf } from "../values/built-ins.js";
import { Evaluator } from "../values/evaluator.js";
import { jsonOf, Unreadable } from "../values/value.js";

export class Constants {
  /** The declarations whose values have been read. */
  readonly declarations = new Set<TS.Node>();
  private readonly evaluator: Evaluator;

  constructor(names: Names) {
    this.evaluator = new Evaluator(names, this.declarations);
  }

  /** Looks constants up in the scope of `node`. Functions, namespaces and whole enums are not constants. */
  seenFrom(node: TS.Node): FindConstant {
    return (name): Constant | undefined => {
      const [first = "", ...rest] = name.split(".");
      try {
        let value = this.evaluator.named(node, first);
        for (const each of rest)
          value = value?.is === "opaque" ? value.member?.(each, node) : value && memberOf(value, each, node);
        const isConstant = value?.is !== "opaque" && !(value?.is === "object" && value.isEnum);
        return value && isConstant ? { value: jsonOf(value) } : undefined;
      } catch (error) {
        if (error instanceof Unreadable) return { problem: error.message };
        throw error;
      }
    };
  }
}
