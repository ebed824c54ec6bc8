import type { Schema, SchemaType } from "../../schema/crd.js";
import type { ValueSyntax } from "./value-syntax.js";

/** Where a marker can stand. A kind is a type too. */
export type Placement = "folder" | "kind" | "type" | "field";

export interface KubebuilderSpelling {
  /** Without the `+`. */
  readonly name: string;
  /** The named argument that holds the value, where the marker has several. */
  readonly argument?: string;
  /** Set where the named arguments make up one record: controller-gen's names for keys that it spells otherwise. */
  readonly keys?: Readonly<Record<string, string>>;
  /** The argument is a list, and each item counts as a marker. */
  readonly each?: true;
  /** The value is JSON, not controller-gen's argument syntax. */
  readonly json?: true;
  /** Gives way to another spelling on the same declaration. */
  readonly weak?: true;
}

/** One row of the marker table. Its key there is the tag. */
export interface MarkerDefinition<Value = unknown> {
  readonly value: ValueSyntax<Value>;
  readonly on: readonly Placement[];
  readonly kubebuilder?: readonly (string | KubebuilderSpelling)[];
  /** Set where only the kubebuilder spelling exists. */
  readonly noTag?: true;
  /** May stand more than once on a declaration. */
  readonly repeats?: true;
  /** The types that it applies to; any, if not given. */
  readonly fits?: readonly SchemaType[];
  /** The keyword that takes its value as it is. Markers that do more are in merge/schema/marker-effects.ts. */
  readonly keyword?: keyof Schema;
  /** Which of a field's and its type's values holds. The field's, if not given. */
  readonly keep?: "highest" | "lowest";
  /** Tells the tag of the same name in ordinary JSDoc, by the rest of its line. */
  readonly isOrdinary?: (rest: string, placement: Placement | undefined) => boolean;
  /** Words from other tools that someone could write for it. */
  readonly mistakenAs?: readonly string[];
  readonly help: string;
}
