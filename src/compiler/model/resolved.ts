// What the merger decides, before it becomes a document. Each value knows the line that set it.
import type { JsonObject, JsonValue } from "../../core/json.js";
import type { Located, Location } from "../../core/location.js";
import type { DocumentPath } from "../../core/path.js";
import type { Schema, ValidationRule } from "../../schema/crd.js";
import type { DeclaredType, ScalarName } from "./type-names.js";

/** The rows of docs/reference/merging.md by which one value prevails over another. */
export type MergeRule = "nearest-wins" | "tighter-bound" | "enum-intersection" | "union-of-types";

export interface Fact<Value = JsonValue> extends Located<Value> {
  /** Set when several values competed. */
  readonly rule?: MergeRule;
  readonly overrode?: readonly Fact[];
}

export type Keyword = keyof Schema;

/** Other ways to say what a generated rule says, for a place where its usual form costs too much. */
export interface RuleFallback {
  /** The server's estimate for one run of the usual form. */
  readonly usualCost: number;
  readonly cheaper: ValidationRule;
  readonly cheaperCost: number;
  /** The same as value validations, which cost nothing but give a less clear message. */
  readonly constraint?: Schema;
}

export interface NodeRule extends Located<ValidationRule> {
  /** Returns the rule that a field's parent needs with this one, if the field can be absent or null. */
  readonly parentRule?: (fieldName: string) => ValidationRule;
  readonly fallback?: RuleFallback;
  /** Set on the rule for a map's keys: the server's estimate for one entry. */
  readonly costPerKey?: number;
  /** It holds for one member of a union only. */
  readonly conditional?: true;
  /** For such a rule that makes its member immutable: gives the CEL test of whether a value is that member. */
  readonly memberTest?: (subject: string) => string;
}

/** A marker is known by the identity of its location. */
export interface MarkerTrace {
  readonly spelling: string;
  readonly at: Location;
}

export interface ResolvedProperty {
  readonly schema: SchemaNode;
  readonly required: Located<boolean>;
  readonly at: Location;
  /** In a union: no update can remove the field once it is set. */
  readonly isKept?: boolean;
  /** The text of its `@deprecated`, which may be empty. It changes no CRD. */
  readonly deprecated?: string;
}

/** A node never changes. All uses of a type share its node, and a field's markers make a new one. */
export interface SchemaNode {
  /** The place of the field that has this schema, or else of its type. */
  readonly at: Location;
  /** The keywords that have one value. */
  readonly keywords: ReadonlyMap<Keyword, Fact>;
  /** All must match. The type's come first. */
  readonly patterns: readonly Located<string>[];
  readonly rules: readonly NodeRule[];
  /** Further value validations, for `allOf`. */
  readonly constraints: readonly Located<Schema>[];
  /** The values of `@schema`, which are merged last, in this order. */
  readonly fragments: readonly Located<JsonObject>[];
  /** The markers that were applied to this node, or to the nodes that it replaced. */
  readonly markers: readonly MarkerTrace[];
  readonly properties?: ReadonlyMap<string, ResolvedProperty>;
  readonly items?: SchemaNode;
  readonly values?: SchemaNode;
  /** The named type that an object with fields comes from. */
  readonly declared?: DeclaredType;
  /** The built-in type that it was made from. */
  readonly scalar?: ScalarName;
  /** Fields of type `never`, which a branch of a union refuses. */
  readonly absent?: readonly string[];
  /** The members of the union that the node was made from. Applying a marker clears them. */
  readonly alternatives?: readonly SchemaNode[];
  /**
   * `empty`: never, undefined or null. `impossible`: an object that requires a field of type never.
   * `invalid`: its mistake has been reported.
   */
  readonly state?: "empty" | "impossible" | "invalid" | "beyondDepth" | "schemaless";
}

/**
 * How the versions of a kind merge a fact.
 * - `agree`: there is one value, and versions that state different ones are an error.
 * - `agree-by-key`: the same for each key of a map. The marker's value is a key and its value.
 * - `union`: the list has each item that any version states, those of the highest-priority version first.
 * - `own`: each version keeps its own value.
 * - `own-list`: each version keeps its own list, with an item for each marker.
 */
export type VersionMerge = "agree" | "agree-by-key" | "union" | "own" | "own-list";

export interface DocumentEntry {
  readonly path: DocumentPath;
  /** An entry without a value is not written, but can still be located. */
  readonly value: JsonValue | undefined;
}

/** A resolved value outside the schema. A list or a map has one fact for each of its items. */
export interface KindFact extends Located<JsonValue> {
  /** The path in its row of the marker table. */
  readonly path: readonly string[];
  readonly merge: VersionMerge;
  /** No marker states it, so it is located at the declaration of the kind. */
  readonly implied: boolean;
  /** What it puts in the document. */
  readonly entries: readonly [DocumentEntry, ...DocumentEntry[]];
}

export interface ResolvedVersion {
  readonly name: Located<string>;
  /** The place of the kind's declaration. */
  readonly at: Location;
  /** The name by which the file of `at` exports the kind's type. */
  readonly exportedName: string;
  /** Their paths start at the version's entry in `spec.versions`. */
  readonly facts: readonly KindFact[];
  readonly schema: SchemaNode;
}

export interface ResolvedCrd {
  readonly group: Located<string>;
  readonly kind: Located<string>;
  /** This is among the facts too. With the group, it names the CRD. */
  readonly plural: Located<string>;
  /** The facts that all versions share. */
  readonly facts: readonly KindFact[];
  /** They are sorted by name. */
  readonly versions: readonly ResolvedVersion[];
}
