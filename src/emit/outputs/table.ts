// The outputs. Writing, verifying, pruning, watching, the settings' schema and their reference follow from these rows.
import { TEMPLATED_CONVERSION } from "../../core/conversion-setting.js";
import { listOf, namespacedName, type Setting, text } from "../../core/value-schemas.js";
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

const CONDITION = "a condition on one line and without {{ }}";
const NO_BRACES = "^(?!.*(\\{\\{|\\}\\}))";

export const OUTPUTS: { readonly [Name in OutputName]: Output<SettingsOf<Name>> } = {
  crds: {
    settings: { out: OUT },
    isManifest: true,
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
      serviceAccount: {
        schema: namespacedName("kites-system/controller"),
        meaning: "Each role gets a binding to this account, given as `NAMESPACE/NAME`",
      },
    },
    example: "{ paths: [src], out: config/rbac, roleName: manager-role }",
    markers: "rbac",
    isManifest: true,
    files: [/^role\.yaml$/],
    load: async () => (await import("./rbac.js")).rbacFiles,
    check: async (settings) => (await import("../rbac/binding.js")).accountFindings(settings),
  },
  webhooks: {
    settings: { paths: MARKED_PATHS, out: OUT },
    example: "{ paths: [src], out: config/webhook }",
    markers: "webhooks",
    isManifest: true,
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
        schema: { ...text(`${CONDITION}, such as .Values.crds.install`), pattern: `${NO_BRACES}\\S.*\\n?$` },
        meaning: "The CRDs are rendered only if this holds, such as `.Values.crds.install`",
      },
      keep: {
        schema: {
          type: ["boolean", "string"],
          // A word such as `no` reads no value, and is meant as a boolean.
          pattern: `${NO_BRACES}.*[.$].*\\n?$`,
          expected: `true, false or ${CONDITION}, such as .Values.crds.keep`,
        },
        default: "`true`",
        meaning: "Helm leaves the CRDs when the release is uninstalled. It may be a condition",
      },
      annotations: {
        schema: {
          type: "object",
          additionalProperties: { type: "string", expected: "text, or a template in quotes" },
          expected: "a map of annotations",
        },
        meaning: "Annotations for each object, which win over others. Their values may hold templates",
      },
      conversion: {
        schema: TEMPLATED_CONVERSION,
        meaning: "Replaces the setting `conversion` in the chart. Its strings may hold templates",
      },
    },
    example: "{ out: chart/templates/crds, if: .Values.crds.install }",
    files: YAML_FILES,
    load: async () => (await import("./helm.js")).helmFiles,
    check: async (settings) => (await import("../helm/check-settings.js")).helmFindings(settings),
  },
  module: {
    settings: { out: OUT },
    example: "{ out: src/generated }",
    files: [/^crds\.ts$/],
    load: async () => (await import("./module.js")).moduleFiles,
  },
  // It lists the files of the rows before it.
  kustomize: {
    settings: { out: { ...OUT, meaning: "The folder of the file. All that it lists must be in or below it" } },
    example: "{ out: config }",
    files: [/^kustomization\.yaml$/],
    load: async () => (await import("./kustomize.js")).kustomizeFiles,
  },
};

/** The rows that are set under `outputs` in crdgen.yaml. The CRDs are always written, and their `out` is at the top. */
export const OPTIONAL_OUTPUTS = Object.entries(OUTPUTS).filter(([name]) => name !== "crds") as unknown as readonly [
  keyof Outputs,
  Output<OutputSettings>,
][];
