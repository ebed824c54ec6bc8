// The types of the settings under `outputs` in crdgen.yaml.

/** What every output has. */
export interface OutputSettings {
  /** The folder of its files. */
  readonly out: string;
}

/** What `generate` writes beside the CRD files. An output is off unless it is named here. */
export interface Outputs {
  readonly jsonSchema?: OutputSettings;
  readonly module?: OutputSettings;
}

export type OutputName = keyof Outputs;
