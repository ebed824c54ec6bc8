// The types through which a generated module tells this library what the objects of each version look like.
import type { JsonObject } from "../core/json.js";
import type { Crd } from "../schema/crd.js";

/** Where a schema has defaults. Only the parts that lead to one are listed. */
export interface DefaultsTree {
  /** The names of this object's fields that have a default, as a union. */
  readonly defaulted?: string;
  readonly fields?: { readonly [name: string]: DefaultsTree };
  /** The items of a list, or the values of a map. */
  readonly each?: DefaultsTree;
}

export interface VersionTypes {
  readonly apiVersion?: string;
  readonly kind?: string;
  /** The kind's own type in this version. */
  readonly object: object;
  readonly defaults?: DefaultsTree;
}

/** A CRD whose type also holds the types of its versions, by name. `~versions` never has a value. */
export type TypedCrd<Versions extends Readonly<Record<string, VersionTypes>>> = Crd & {
  readonly "~versions"?: Versions;
};

/** The versions of a CRD that has no types, such as one that was read from a file. */
export type UntypedVersions = Readonly<Record<string, { readonly object: JsonObject }>>;

/** The types of a CRD's versions, by name. */
export type VersionsOf<C> = string extends keyof C
  ? UntypedVersions
  : "~versions" extends keyof C
    ? NonNullable<C["~versions"]>
    : UntypedVersions;

export type VersionName<C> = keyof VersionsOf<C> & string;

/** The type of a CRD's objects in one version. */
export type ObjectOf<C, Version extends VersionName<C>> = VersionsOf<C>[Version] extends { readonly object: infer T }
  ? T
  : never;

/** The `apiVersion` and `kind` of a CRD's objects in one version. */
export type TypeMetaOf<C, Version extends VersionName<C>> = VersionsOf<C>[Version] extends {
  readonly apiVersion: infer ApiVersion;
  readonly kind: infer Kind;
}
  ? { apiVersion: ApiVersion; kind: Kind }
  : { apiVersion: string; kind: string };

/** What a generated module exports for each kind. */
export interface KindDefinition {
  readonly group: string;
  readonly kind: string;
  readonly plural: string;
  readonly scope: "Namespaced" | "Cluster";
  /** The names of all its versions, served or not. */
  readonly versions: readonly string[];
  readonly storageVersion: string;
  readonly crd: Crd;
}
