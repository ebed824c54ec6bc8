// The outputs. Writing, verifying, pruning, watching, the settings' schema and their reference follow from these rows.
import { TEMPLATED_CONVERSION } from "../../core/conversion-setting.js";
import { BOOLEAN, listOf, type Setting, text } from "../../core/value-schemas.js";
import type { Output } from "./output.js";
import type { OutputName, Outputs, OutputSettings } from "./settings.js";

type SettingsOf<Name extends OutputName> = Name extends keyof Outputs ? NonNullable<Outputs[Name]> : OutputSettings;

const YAML_FILES = [/\.ya?ml$/];

const OUT: Setting = { schema: text("a folder"), isPath: true, required: true, meaning: "The folder of the files" };

const MARKED_PATHS: Setting = {
  schema: { ...listOf(text(), "a list of files and folders, such as [src]"), minItems: 1 },
  isPath: true,
  required: true,
  meaning: "The source files and folders whose comments hold the markers",
};

export const OUTPUTS: { readonly [Name in OutputName]: Output<SettingsOf<Name>> } = {
  crds: {
    settings: { out: OUT },
    files: YAML_FILES,
    load: async () => (await import("./crds.js")).crdFiles,
  },
  rbac: {
    settings: {
      paths: MARKED_PATHS,
      out: OUT,
      roleName: {
        schema: { ...text('a name without "/" or "%", such as manager-role'), pattern: "^(?!\\.\\.?$)[^/%]+$" },
        default: "`manager-role`",
        meaning: "The name of each role that a marker does not name",
      },
    },
    example: "{ paths: [src], out: config/rbac, roleName: manager-role }",
    markers: "rbac",
    files: [/^role\.yaml$/],
    load: async () => (await import("./rbac.js")).rbacFiles,
  },
  webhooks: {
    settings: { paths: MARKED_PATHS, out: OUT },
    example: "{ paths: [src], out: config/webhook }",
    markers: "webhooks",
    files: [/^manifests\.yaml$/],
    load: async () => (await import("./webhooks.js")).webhookFiles,
  },
  jsonSchema: {
    settings: { out: OUT },
    example: "{ out: schemas }",
    files: [/\./, /_.*\.json$/],
    load: async () => (await import("./json-schema.js")).jsonSchemaFiles,
  },
  helm: {
    settings: {
      out: OUT,
      if: {
        schema: {
          ...text("a condition on one line and without {{ }}, such as .Values.crds.install"),
          pattern: "^(?!.*(\\{\\{|\\}\\}))\\S.*\\n?$",
        },
        meaning: "The CRDs are rendered only if this holds, such as `.Values.crds.install`",
      },
      keep: { schema: BOOLEAN, default: "`true`", meaning: "Helm leaves the CRDs when the release is uninstalled" },
      conversion: {
        schema: TEMPLATED_CONVERSION,
        meaning: "Replaces the setting `conversion` in the chart. Its strings may hold templates",
      },
    },
    example: "{ out: chart/templates/crds, if: .Values.crds.install }",
    files: YAML_FILES,
    load: async () => (await import("./helm.js")).helmFiles,
    check: async ({ conversion }) =>
      conversion ? (await import("../helm/conversion.js")).conversionFindings(conversion) : [],
  },
  module: {
    settings: { out: OUT },
    example: "{ out: src/generated }",
    files: [/^crds\.ts$/],
    load: async () => (await import("./module.js")).moduleFiles,
  },
};

/** The rows that are set under `outputs` in crdgen.yaml. The CRDs are always written, and their `out` is at the top. */
export const OPTIONAL_OUTPUTS = Object.entries(OUTPUTS).filter(([name]) => name !== "crds") as unknown as readonly [
  keyof Outputs,
  Output<OutputSettings>,
][];
