// The types that API authors import. The generator reads this very file for `import ... from "crdgen"`,
// so the comments on the object types below end up in users' CRDs: changing one changes their bytes.
//
// The brands are optional, so a plain number or string is assignable. They keep a type recognisable
// after it has been through the type checker.

/** A whole number of no stated size. */
export type Integer = number & { readonly __integer?: never };

/** A 32-bit whole number. */
export type Int32 = number & { readonly __int32?: never };

/** A 64-bit whole number. */
export type Int64 = number & { readonly __int64?: never };

/** An RFC 3339 timestamp, such as `2030-01-31T12:00:00Z`. */
export type Time = string & { readonly __time?: never };

/** A Go duration, such as `1m30s`. */
export type Duration = string & { readonly __duration?: never };

/** Binary data in base64. */
export type Bytes = string & { readonly __bytes?: never };

/** An amount of a resource, such as `500m`, `2Gi` or `4`. */
export type Quantity = (string | number) & { readonly __quantity?: never };

/** A whole number or a string, such as a port's number or its name. */
export type IntOrString = (string | number) & { readonly __intOrString?: never };

/** Any JSON value, stored as it comes. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Any JSON object, stored as it comes. */
export type RawExtension = { [key: string]: unknown };

// An exported type that extends or intersects this one is a kind.
export interface Resource<ApiVersion extends string = string, Kind extends string = string> {
  apiVersion?: ApiVersion;
  kind?: Kind;
  metadata?: ObjectMeta;
}

// Below the root, the schema has only the fields that a template may set.
export interface ObjectMeta {
  name?: string;
  namespace?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  generateName?: string;
  /** @ignore */
  uid?: string;
  /** @ignore */
  resourceVersion?: string;
  /** @ignore */
  generation?: Int64;
  /** @ignore */
  creationTimestamp?: Time;
  /** @ignore */
  deletionTimestamp?: Time;
  ownerReferences?: {
    apiVersion: string;
    kind: string;
    name: string;
    uid: string;
    controller?: boolean;
    blockOwnerDeletion?: boolean;
  }[];
}

/** Condition reports one aspect of an object's state. */
export interface Condition {
  /**
   * The aspect reported, such as Ready or example.com/Synced.
   * @maxLength 316
   * @pattern ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
   */
  type: string;
  /** Whether the aspect holds. */
  status: "True" | "False" | "Unknown";
  /**
   * Why the status is what it is, as one CamelCase word for programs to read.
   * @minLength 1
   * @maxLength 1024
   * @pattern ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
   */
  reason: string;
  /**
   * The same for people to read. It may be empty.
   * @maxLength 32768
   */
  message: string;
  /** When the status last changed. */
  lastTransitionTime: Time;
  /**
   * The metadata.generation that this report is about.
   * @minimum 0
   */
  observedGeneration?: Int64;
}

/**
 * LabelSelector picks the objects that meet all of its terms. With no terms it picks every object.
 * @mapType atomic
 */
export interface LabelSelector {
  /** Labels that an object must have, with these values. */
  matchLabels?: Record<string, string>;
  /**
   * Tests that an object's labels must pass.
   * @listType atomic
   */
  matchExpressions?: LabelSelectorRequirement[];
}

/** LabelSelectorRequirement is one test of one label. */
export interface LabelSelectorRequirement {
  /** The label to test. */
  key: string;
  /** The test: In, NotIn, Exists or DoesNotExist. */
  operator: string;
  /**
   * What In and NotIn compare with. The other tests take none.
   * @listType atomic
   */
  values?: string[];
}

/**
 * ObjectReference points at any object, or at a part of one.
 * @mapType atomic
 */
export interface ObjectReference {
  /** The object's group and version. */
  apiVersion?: string;
  /** The object's kind. */
  kind?: string;
  /** The object's name. */
  name?: string;
  /** The object's namespace. */
  namespace?: string;
  /** The object's UID. */
  uid?: string;
  /** The revision that is meant, if only one is. */
  resourceVersion?: string;
  /** The part that is meant, if only one is, such as spec.containers[0]. */
  fieldPath?: string;
}

/**
 * LocalObjectReference points at an object of a known kind in the same namespace.
 * @mapType atomic
 */
export interface LocalObjectReference {
  /**
   * The object's name.
   * @default ""
   */
  name?: string;
}

/**
 * TypedLocalObjectReference points at an object of any kind in the same namespace.
 * @mapType atomic
 */
export interface TypedLocalObjectReference {
  /** The object's API group. Without one, it is the core group. */
  apiGroup?: string;
  /** The object's kind. */
  kind: string;
  /** The object's name. */
  name: string;
}
