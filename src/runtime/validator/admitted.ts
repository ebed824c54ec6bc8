// The type of an object that a validator has accepted.
import type { JsonObject } from "../../core/json.js";
import type { ObjectMeta, Time } from "../../types.js";
import type { ObjectOf, TypeMetaOf, VersionName, VersionsOf } from "../typed-crd.js";

/** The part of a `DefaultsTree` that is about one field of an object, or one value of a map. */
export type DefaultsOfMember<Defaults, Key> = Defaults extends { readonly each: infer Each }
  ? Each
  : Defaults extends { readonly fields: infer Fields }
    ? Key extends keyof Fields
      ? Fields[Key]
      : undefined
    : undefined;

/** An object type with `WithDefaults` applied to each field, and the defaulted fields required. */
export type FieldsWithDefaults<T, Defaults> = {
  [Key in keyof T]: WithDefaults<T[Key], DefaultsOfMember<Defaults, Key>>;
} & (Defaults extends { readonly defaulted: infer Names }
  ? { [Key in Names & keyof T]: WithDefaults<Exclude<T[Key], undefined>, DefaultsOfMember<Defaults, Key>> }
  : unknown);

/**
 * `T` after the server has read it: each field that has a default is present, and a `Date` is text. A client's
 * `V1ObjectMeta` is left as it is. Its times are pruned anyway, and so a pod template keeps its type.
 */
export type WithDefaults<T, Defaults> = unknown extends T
  ? T
  : T extends string | number | bigint | boolean | null | undefined
    ? T
    : T extends Date
      ? Time
      : T extends readonly unknown[]
        ? T[number][] extends T
          ? WithDefaults<T[number], DefaultsOfMember<Defaults, number>>[]
          : { [Index in keyof T]: WithDefaults<T[Index], DefaultsOfMember<Defaults, number>> }
        : string extends keyof T
          ? FieldsWithDefaults<T, Defaults>
          : "creationTimestamp" | "managedFields" extends keyof T
            ? T
            : FieldsWithDefaults<T, Defaults>;

/** The metadata that a client sets. A validator cannot know what the server would add. */
export type AdmittedMetadata = Pick<
  ObjectMeta,
  "name" | "generateName" | "namespace" | "labels" | "annotations" | "finalizers" | "ownerReferences"
>;

/** `T` without its metadata. Unlike `Omit`, it keeps a union's members apart. */
export type WithoutMetadata<T> = { [Key in keyof T as Exclude<Key, "metadata">]: T[Key] };

/** An accepted object of one of a CRD's versions. For several versions it is a union, told apart by `apiVersion`. */
export type Admitted<C, Version extends VersionName<C> = VersionName<C>> =
  string extends VersionName<C>
    ? JsonObject
    : Version extends unknown
      ? WithDefaults<
          WithoutMetadata<ObjectOf<C, Version>>,
          VersionsOf<C>[Version] extends { readonly defaults: infer Defaults } ? Defaults : undefined
        > &
          TypeMetaOf<C, Version> & { metadata: AdmittedMetadata }
      : never;

/** The version that an object's type names in its `apiVersion`, or else all the versions. */
export type VersionNamedBy<C, T> = 0 extends 1 & T
  ? VersionName<C>
  : "apiVersion" extends keyof T
    ? NonNullable<T["apiVersion"]> extends `${string}/${infer Version extends VersionName<C>}`
      ? Version
      : VersionName<C>
    : VersionName<C>;
