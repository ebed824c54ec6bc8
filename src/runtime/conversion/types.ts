import type { DocumentPath } from "../../core/path.js";
import type { Crd } from "../../schema/crd.js";
import type { KubeObject } from "../kube-object.js";
import type { ObjectOf, VersionName } from "../typed-crd.js";

/** An object as a conversion function sees it: JSON in which any field may be missing, and may be changed. */
export type DeepPartial<T> = T extends string | number | bigint | boolean | null | undefined
  ? T
  : T extends Date
    ? string
    : T extends readonly (infer Item)[]
      ? DeepPartialList<Item>
      : T extends object
        ? { -readonly [Key in keyof T]?: DeepPartial<T[Key]> }
        : T;

// An interface is resolved lazily, so it also works for a recursive type such as JSON.
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface DeepPartialList<Item> extends Array<DeepPartial<Item>> {}

/** How one version converts to and from the hub. A field with the same path and type needs no mention. */
export interface Spoke<SpokeObject, HubObject> {
  /** Fields that have another path in the hub, as `{ "spec.ports[*].number": "spec.ports[*].port" }`. */
  readonly moves?: Readonly<Record<string, string>>;
  /** Changes `target` in place. It comes filled with what carried over or moved. */
  readonly toHub?: (source: DeepPartial<SpokeObject>, target: DeepPartial<HubObject>) => void;
  readonly fromHub?: (source: DeepPartial<HubObject>, target: DeepPartial<SpokeObject>) => void;
}

export type ConversionWarningCode =
  "damaged-annotation" | "saved-value-refused" | "saved-value-overridden" | "unknown-field" | "metadata-ignored";

/** Something that a conversion left out. The conversion itself went on. */
export interface ConversionWarning {
  readonly code: ConversionWarningCode;
  /** Whole sentences, which name the object. */
  readonly message: string;
  /** The field that it is about, such as `spec.ports[0].name`. */
  readonly path: string;
}

export type Warn = (code: ConversionWarningCode, path: DocumentPath, message: string) => void;

export interface ConvertOptions {
  /** The default is `process.emitWarning`. */
  readonly onWarning?: (warning: ConversionWarning) => void;
}

export interface ConvertCallOptions extends ConvertOptions {
  /**
   * Set for a request from the API server, as `conversionHandler` does. Saved values are then kept where they would be
   * dropped, and the result may have notes for the guard.
   */
  readonly isReview?: boolean;
}

export interface ConversionDefinition<C, Hub extends VersionName<C>> extends ConvertOptions {
  /** The CustomResourceDefinition, as an object. A `TypedCrd` also gives the functions their types. */
  readonly crd: C;
  /** The version through which all others convert. It need not be the storage version. */
  readonly hub: Hub;
  /** One entry for each other version of the CRD, served or not. */
  readonly spokes: {
    readonly [Version in Exclude<VersionName<C>, string extends VersionName<C> ? never : Hub>]: Spoke<
      ObjectOf<C, Version>,
      ObjectOf<C, Hub>
    >;
  };
}

/** The conversion of any kind. */
export interface AnyConverter {
  readonly crd: Crd;
  readonly hub: string;
  convert(object: KubeObject, version: string, options?: ConvertCallOptions): unknown;
}

export interface Converter<C> extends AnyConverter {
  /** Returns the object in another version, which is named as `v1` or `example.com/v1`. The input is not changed. */
  convert<Version extends VersionName<C>>(
    object: KubeObject | ObjectOf<C, VersionName<C>>,
    version: Version | `${string}/${Version}`,
    options?: ConvertCallOptions,
  ): ObjectOf<C, Version>;
}
