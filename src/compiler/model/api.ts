// What the parser gives the merger: plain, immutable data in which every value keeps its place in the sources.
import type { RelatedPlace } from "../../core/diagnostic.js";
import type { Located, Location } from "../../core/location.js";
import type { Marker, Notes } from "../markers/marker.js";
import type { DeclaredType, ScalarName } from "./type-names.js";

export type { DeclaredType, ScalarName };

export type LiteralValue = string | number | bigint | boolean;

/** Types with nothing inside them. */
export type LeafType =
  | { readonly is: "scalar"; readonly name: ScalarName; readonly pattern?: string }
  | { readonly is: "literal"; readonly value: LiteralValue }
  | { readonly is: "null" }
  | { readonly is: "undefined" }
  | { readonly is: "never" };

export type TypeForm =
  | LeafType
  | {
      readonly is: "list";
      /** An array has one type here, and a tuple has one for each position. */
      readonly items: readonly ApiType[];
      readonly minItems?: number;
      readonly maxItems?: number;
    }
  | {
      readonly is: "object";
      readonly fields: readonly ApiField[];
      readonly values?: ApiType;
      /** The type of a map's keys, if that may say more than `string`. */
      readonly keys?: ApiType;
      /** Some keys of a map may ask for a narrower type of value. */
      readonly narrowed?: readonly { readonly keys: ApiType; readonly values: ApiType }[];
    }
  | { readonly is: "union"; readonly members: readonly ApiType[]; readonly ordered: boolean }
  | {
      /** A type together with the comments on the declaration that names it. */
      readonly is: "annotated";
      readonly type: ApiType;
      readonly notes: Notes;
      /** Set if its rules follow those of its base types. The rules of an alias or a field come first. */
      readonly rulesLast: boolean;
    }
  /** A placeholder for the levels of a recursive type that are past its `@maxDepth`. */
  | { readonly is: "beyondDepth"; readonly type: "object" | "array" | undefined }
  | { readonly is: "schemaless" }
  /** A placeholder for a type whose error has been reported. */
  | { readonly is: "invalid" };

/** The uses of an object type share one list of its fields. */
export type ApiType = TypeForm & { readonly at: Location; readonly declared?: DeclaredType };

export interface ApiField {
  readonly name: string;
  readonly at: Location;
  readonly type: ApiType;
  readonly required: Located<boolean>;
  /** The comments on each of its declarations; a later one wins. */
  readonly notes: readonly FieldNotes[];
}

export interface FieldNotes extends Notes {
  /** The comment is on a field that this one overrides or is mapped from, so a marker may no longer fit. */
  readonly borrowed: boolean;
  /** Where the user derives the field, if it is borrowed and has markers. */
  readonly derivedAt?: readonly RelatedPlace[];
}

/** One version of one kind. */
export interface ApiKind {
  readonly group: Located<string>;
  readonly version: Located<string>;
  readonly kind: Located<string>;
  readonly at: Location;
  /** The name by which the file of `at` exports its type. Namespaces come first, with dots. */
  readonly exportedName: string;
  /** The markers about the kind itself. Those about its schema are in `type`. */
  readonly markers: readonly Marker[];
  readonly type: ApiType;
}

/** The fields that every object has, whose type at the root is fixed. */
export const ROOT_FIELDS: ReadonlyMap<string, "string" | "object"> = new Map([
  ["apiVersion", "string"],
  ["kind", "string"],
  ["metadata", "object"],
]);
