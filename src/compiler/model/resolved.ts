// What the merger decides, before it becomes a document. Each value knows the line that set it.
import type { JsonObject, JsonValue } from "../../core/json.js";
import type { Located, Location } from "../../core/location.js";
import type { Conversion, PrinterColumn, ScaleSubresource, Schema, ValidationRule } from "../../schema/crd.js";

/** The rows of docs/merging.md by which one value prevails over another. */
export type MergeRule = "nearest-wins" | "tighter-bound" | "enum-intersection" | "union-of-types";

export interface Fact<Value = JsonValue> extends Located<Value> {
  /** Set when several values competed. */
  readonly rule?: MergeRule;
  readonly overrode?: readonly Fact[];
}

export type Keyword = keyof Schema;

export interface ResolvedProperty {
  readonly schema: SchemaNode;
  readonly required: Located<boolean>;
  readonly at: Location;
}

/** Never changed once made, so a type's node is shared by all of its uses and a field's markers make a new one. */
export interface SchemaNode {
  /** The field that it is the value of, or else where its type is written. */
  readonly at: Location;
  /** The keywords that have one value. */
  readonly keywords: ReadonlyMap<Keyword, Fact>;
  /** All must match. The type's come first. */
  readonly patterns: readonly Located<string>[];
  readonly rules: readonly Located<ValidationRule>[];
  /** Further value validations, for `allOf`. */
  readonly constraints: readonly Located<Schema>[];
  /** From `@schema`; merged last, in order. */
  readonly fragments: readonly Located<JsonObject>[];
  readonly properties?: ReadonlyMap<string, ResolvedProperty>;
  readonly items?: SchemaNode;
  readonly values?: SchemaNode;
  /** Fields of type `never`, which a branch of a union refuses. */
  readonly absent?: readonly string[];
  /** The members of the union that it was made from, while no marker has changed it. */
  readonly alternatives?: readonly SchemaNode[];
  /**
   * `empty`: never, undefined or null. `impossible`: an object that requires a field of type never.
   * `invalid`: its mistake has been reported.
   */
  readonly state?: "empty" | "impossible" | "invalid" | "beyondDepth" | "schemaless";
}

export interface ResolvedVersion {
  readonly name: Located<string>;
  /** The kind's declaration. */
  readonly at: Location;
  readonly served: Located<boolean>;
  readonly storage: Located<boolean>;
  /** Its value is the warning, if there is one. */
  readonly deprecated?: Located<string | undefined>;
  readonly statusSubresource?: Location;
  readonly scaleSubresource?: Located<ScaleSubresource>;
  readonly columns: readonly Located<PrinterColumn>[];
  readonly selectableFields: readonly Located<string>[];
  readonly schema: SchemaNode;
}

/** A value that no version states is located at the highest-priority version's declaration. */
export interface ResolvedCrd {
  readonly group: Located<string>;
  readonly kind: Located<string>;
  readonly plural: Located<string>;
  readonly singular: Located<string>;
  readonly listKind: Located<string>;
  readonly scope: Located<string>;
  readonly shortNames: readonly Located<string>[];
  readonly categories: readonly Located<string>[];
  readonly labels: ReadonlyMap<string, Located<string>>;
  readonly annotations: ReadonlyMap<string, Located<string>>;
  readonly conversion?: Located<Conversion>;
  /** Sorted by name. */
  readonly versions: readonly ResolvedVersion[];
}
