// The type of one row of the marker table: how a marker is written, where it is allowed and what it does.
import type { JsonObject, JsonValue } from "../../core/json.js";
import type { Located } from "../../core/location.js";
import type { SchemaType, ValidationRule } from "../../schema/crd.js";
import type { Keyword, RuleFallback, SchemaNode, VersionMerge } from "../model/resolved.js";
import type { ValueSyntax } from "./value-syntax.js";

/** Where a marker is allowed. A kind is a type too. */
export type Placement = "folder" | "kind" | "type" | "field";

export interface KubebuilderSpelling {
  /** The marker's name, without the `+`. */
  readonly name: string;
  /** The named argument that holds the value, if the marker has several. */
  readonly argument?: string;
  /** Set if the named arguments make up one record. It maps controller-gen's name for a key to ours, where they differ. */
  readonly keys?: Readonly<Record<string, string>>;
  /** The argument is a list, and each item counts as a marker. */
  readonly each?: true;
  /** The value is JSON, not controller-gen's argument syntax. */
  readonly json?: true;
  /** Any other spelling on the same declaration overrides this one. */
  readonly weak?: true;
}

interface Syntax<Value> {
  readonly value: ValueSyntax<Value>;
  readonly on: readonly Placement[];
  /** What else the place must be, for the message about a misplaced marker. */
  readonly placeCondition?: string;
  readonly kubebuilder?: readonly (string | KubebuilderSpelling)[];
  /** Only the kubebuilder spelling exists. */
  readonly noTag?: true;
  /** The marker may occur more than once on a declaration. */
  readonly repeats?: true;
  /** The row that says the opposite. The two cannot be on one declaration. */
  readonly contradicts?: string;
  /** JSDoc has a tag of this name, which is what is meant anywhere but on a type or a field. */
  readonly alsoJsDoc?: true;
  /** Tells from the rest of the line that this is another tool's tag of the same name. */
  readonly isOrdinary?: (rest: string, placement: Placement | undefined) => boolean;
  /** Words from other tools that someone could write for it. */
  readonly mistakenAs?: readonly string[];
  readonly help: string;
}

/** Another marker on the same declaration. */
export interface Sibling extends Located<unknown> {
  readonly name: string;
}

/** A tag's value that was written without quotes. */
export interface UnquotedValue {
  readonly text: string;
  /** A constant of this name is in scope. */
  readonly namesConstant: boolean;
}

export interface LikelyMistake {
  /** It finishes a sentence that starts with the tag. */
  readonly problem: string;
  readonly fix: string;
  /** The text says that there is no value, so the marker is not applied. */
  readonly skipsMarker?: true;
}

/** What a marker does to the schema of its field or type. Each function may throw `BadValue`. */
export interface SchemaEffect<Value> {
  /** The types that it applies to. The default is all of them. */
  readonly fits?: readonly SchemaType[];
  /** It is only documentation, and does not change what the server accepts or stores. */
  readonly onlyDocuments?: true;
  /** The keyword that it stands for. Without `apply` or `rule`, the keyword takes the marker's value as it is. */
  readonly keyword?: Keyword;
  /**
   * A declaration's markers are applied by rising order, and then as written. The default is 0. Those below 0
   * settle the type that the others must fit, and also go before `@items` and `@values`.
   */
  readonly order?: number;
  /** Returns the changed schema. `siblings` are all markers of the declaration, this one included. */
  apply?(node: SchemaNode, marker: Located<Value>, siblings: readonly Sibling[]): SchemaNode;
  /** Returns the reason to stop, if an unquoted value is probably not meant as the text that it is. */
  likelyMistake?(spelling: string, unquoted: UnquotedValue, node: SchemaNode): LikelyMistake | undefined;
  /** Returns the CEL rule that it adds. */
  rule?(value: Value, node: SchemaNode): ValidationRule;
  /** Gives cheaper forms of that rule, for a list so long that the server would refuse it. */
  fallback?(value: Value, node: SchemaNode): RuleFallback;
  /** Returns a rule for the field's parent, because the field's own rule does not run when it is absent or null. */
  readonly parentRule?: (fieldName: string) => ValidationRule;
  /** Whether it refers to fields that `@maxDepth` has cut off. It is then left off that level. */
  needsCutFields?(value: Value, node: SchemaNode): boolean;
}

/** What a fact's default may depend on. */
export interface KindContext {
  readonly kind: string;
  readonly isOnlyVersion: boolean;
}

/** A value outside the schema that a kind's marker sets. */
export interface FactDefinition<Value> {
  /** Its place in the CRD. If each version keeps its own, the path starts at the entry in `spec.versions`. */
  readonly path: readonly string[];
  readonly merge: VersionMerge;
  /** Returns the value if no marker states one. Without it, the CRD then has no such key. */
  otherwise?(context: KindContext): JsonValue;
  /** Returns the value that the marker states, if that is not the marker's own value. `explain` shows it. */
  stated?(value: Value): JsonValue;
  /** Returns what the CRD holds, if that is not the stated value. */
  written?(value: Value): JsonValue;
  /** Gives further keys for the object that holds the value. */
  beside?(value: Value): JsonObject;
}

/** The row's key in the table is its tag. A row with no effect is one that the parser reads. */
export interface MarkerDefinition<Value = unknown> extends Syntax<Value>, SchemaEffect<Value> {
  readonly sets?: FactDefinition<Value>;
}

/** Infers the type of the row's value from its syntax, so that the row's functions are checked against it. */
export function row<Value>(definition: MarkerDefinition<Value>): MarkerDefinition<Value> {
  return definition;
}
