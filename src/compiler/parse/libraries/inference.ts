// The forms in which a type is inferred from a schema.
import type { TS } from "../compiler.js";
import type { ParseRun } from "../run.js";

/** A schema has one type for what it takes, and one for what it returns. */
export type Side = "input" | "output";

/**
 * The names of the types that libraries export for inference. The next table has the properties that serve the same
 * purpose.
 */
export const INFERRING_TYPES: ReadonlyMap<string, Side> = new Map([
  ["infer", "output"],
  ["Infer", "output"],
  ["TypeOf", "output"],
  ["output", "output"],
  ["input", "input"],
  ["Static", "output"],
  ["StaticDecode", "output"],
  ["StaticEncode", "input"],
]);

export const INFERRING_PROPERTIES: ReadonlyMap<string, Side> = new Map([
  ["_output", "output"],
  ["_type", "output"],
  ["_input", "input"],
  ["static", "output"],
]);

/** A type that may be inferred: `NAME<schema>`, or `schema[property]`. */
export type Inference =
  { readonly name: TS.Node; readonly schema: TS.Node } | { readonly side: Side; readonly schema: TS.Node };

export interface Reading {
  readonly run: ParseRun;
  readonly side: Side;
}

export const mayBeLibrary = (path: string): boolean => /\/node_modules\/(?:@[^/]+\/)?[^/]*(?:zod|typebox)/.test(path);
