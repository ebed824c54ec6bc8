// The types of the settings under `outputs` in crdgen.yaml.

/** What every output has. */
export interface OutputSettings {
  /** The folder of its files. */
  readonly out: string;
}

export interface MarkerOutputSettings extends OutputSettings {
  /** The source files and folders whose comments hold the markers. */
  readonly paths: readonly string[];
}

export interface RbacSettings extends MarkerOutputSettings {
  /** The name of each role that a marker does not name. Default: `manager-role`. */
  readonly roleName?: string;
  /** The account that each role is bound to, as `NAMESPACE/NAME`. Without it, there are no bindings. */
  readonly serviceAccount?: string;
}

/** A CRD's `spec.conversion`, in which any string, and the port, may be a Helm template. */
export type HelmConversion = {
  readonly strategy: string;
  readonly webhook?: {
    readonly conversionReviewVersions?: readonly string[];
    readonly clientConfig?: {
      readonly url?: string;
      readonly caBundle?: string;
      readonly service?: {
        readonly namespace: string;
        readonly name: string;
        readonly path?: string;
        readonly port?: number | string;
      };
    };
  };
};

export interface HelmSettings extends OutputSettings {
  /** A condition without its braces, such as `.Values.crds.install`. The CRDs are rendered only if it holds. */
  readonly if?: string;
  /**
   * Tells Helm to leave the CRDs, and so their resources, when the release is uninstalled. A string is a condition, as
   * in `if`. Default: `true`.
   */
  readonly keep?: boolean | string;
  /** Annotations for each object, which win over all others. Their values may hold templates. */
  readonly annotations?: Readonly<Record<string, string>>;
  /** The chart's `spec.conversion` for each kind that has several versions and no `@conversion`. */
  readonly conversion?: HelmConversion;
}

/** What `generate` writes beside the CRD files. An output is off unless it is named here. */
export interface Outputs {
  readonly rbac?: RbacSettings;
  readonly webhooks?: MarkerOutputSettings;
  readonly jsonSchema?: OutputSettings;
  readonly helm?: HelmSettings;
  readonly module?: OutputSettings;
  readonly kustomize?: OutputSettings;
}

export type OutputName = "crds" | keyof Outputs;
