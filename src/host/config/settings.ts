// The settings of crdgen.yaml. Their validation, their messages and the table in docs/reference/commands.md
// follow from these rows.
import type { AcceptedChange } from "../../analysis/diff/acceptance.js";
import type { LintSettings } from "../../analysis/lint/settings.js";
import type { ConversionSetting } from "../../analysis/skew/external-conversion.js";
import { CATALOGUE, RETIRED_CODES } from "../../core/catalogue/index.js";
import { CONVERSION } from "../../core/conversion-setting.js";
import { DEFAULT_RELEASE, EXPECTED_RELEASE, RELEASE_PATTERN } from "../../core/release.js";
import {
  BOOLEAN,
  listOf,
  mapOf,
  mapOfSettings,
  namespacedName,
  type Setting,
  text,
  type ValueSchema,
  wholeNumber,
} from "../../core/value-schemas.js";
import { isAllowable, isCode } from "../../core/verdict.js";
import type { Outputs } from "../../emit/outputs/settings.js";
import { OPTIONAL_OUTPUTS } from "../../emit/outputs/table.js";

/** The settings of `crdgen.yaml`, which the library's functions take as options. */
export interface Config {
  readonly paths?: readonly string[];
  readonly out?: string;
  readonly maxDescriptionLength?: number;
  readonly headerFile?: string;
  readonly conversion?: ConversionSetting;
  readonly injectCaFrom?: string;
  readonly guard?: boolean;
  readonly kubernetes?: string;
  readonly allow?: readonly string[];
  readonly strict?: boolean;
  readonly runs?: number;
  readonly accept?: readonly AcceptedChange[];
  readonly lint?: LintSettings;
  readonly outputs?: Outputs;
  /** No key of the file: `loadConfig` records here the file that it was asked for. */
  readonly configFile?: string;
}

const ALLOWED_CODE: ValueSchema = {
  enum: [...Object.keys(CATALOGUE), ...RETIRED_CODES],
  unknown: (code) => `There is no diagnostic code "${code}" to allow.`,
};

const ACCEPTED_CODE: ValueSchema = {
  enum: Object.keys(CATALOGUE).filter(isCode).filter(isAllowable),
  unknown: (code) =>
    isCode(code) ? `${code} cannot be accepted.` : `There is no diagnostic code "${code}" to accept.`,
};

const ACCEPTED_CHANGE = mapOf<keyof AcceptedChange>(
  { code: ACCEPTED_CODE, path: text(), kind: text(), version: text(), reason: { type: "string" } },
  { required: ["code"] },
);

const LINT_RULE_NAMES = listOf(text(), "a list of lint rules, such as [unbounded-list]");

const OUTPUT_SCHEMAS = OPTIONAL_OUTPUTS.map(
  ([name, { settings, example }]) => [name, mapOfSettings(settings, `a map of settings, such as ${example}`)] as const,
);

export const SETTINGS: Readonly<Record<Exclude<keyof Config, "configFile">, Setting>> = {
  paths: {
    schema: { ...listOf(text(), "a list of files and folders, such as [api]"), minItems: 1 },
    isPath: true,
    flag: "the arguments",
    default: "`[api]`",
    meaning: "Source files and folders",
  },
  out: {
    schema: text("a folder"),
    isPath: true,
    flag: "`-o`, `--out`",
    default: "`config/crd/bases`",
    meaning: "The folder of the CRD files",
  },
  maxDescriptionLength: {
    schema: wholeNumber(0),
    flag: "`--max-description-length`",
    meaning: "Cuts descriptions to this many bytes, at a sentence's end if there is one; 0 drops them",
  },
  headerFile: {
    schema: text("a file"),
    isPath: true,
    flag: "`--header-file`",
    meaning: "Text above the header. A line that does not start with `#` gets one",
  },
  conversion: {
    schema: CONVERSION,
    meaning:
      "The [`spec.conversion`](data-loss.md#the-conversion-setting) of each kind with several versions and no `@conversion`, or `external`",
  },
  injectCaFrom: {
    schema: namespacedName("kites-system/serving-cert"),
    meaning: "The [certificate of the webhooks](../guides/deploying.md#the-certificate), as `NAMESPACE/NAME`",
  },
  guard: {
    schema: BOOLEAN,
    default: "`true`, but not with `conversion: external`",
    meaning: "Whether a kind with a conversion webhook gets [a guard](guard.md)",
  },
  kubernetes: {
    schema: { type: "string", pattern: RELEASE_PATTERN, expected: EXPECTED_RELEASE },
    flag: "`--kubernetes`",
    default: `\`${DEFAULT_RELEASE}\``,
    meaning: "The [release of Kubernetes](releases.md) to check against",
  },
  allow: {
    schema: listOf(ALLOWED_CODE, "a list of diagnostic codes"),
    flag: "`--allow` (repeatable)",
    meaning: "[Codes](diagnostics.md) to silence everywhere",
  },
  strict: {
    schema: BOOLEAN,
    flag: "`--strict`, `--no-strict`",
    default: "`false`",
    meaning: "Warnings count as errors",
  },
  runs: {
    schema: wholeNumber(1),
    flag: "`--runs`",
    default: "5; 10 for `flake`",
    meaning: "How many times `verify` and `flake` generate",
  },
  accept: {
    schema: listOf(ACCEPTED_CHANGE, "a list of changes, such as [{ code: field-removed, path: spec.size }]"),
    meaning: "[Errors and breaking changes that are meant](accepting.md), each by its code, kind, version and path",
  },
  lint: {
    schema: mapOf<keyof LintSettings>(
      { enable: LINT_RULE_NAMES, disable: LINT_RULE_NAMES },
      { expected: "a map with enable, disable or both" },
    ),
    meaning: "[The rules of `lint`](lint.md#switching-rules) to `enable` and to `disable`",
  },
  outputs: {
    schema: mapOf(Object.fromEntries(OUTPUT_SCHEMAS), {
      expected: `a map with any of ${OPTIONAL_OUTPUTS.map(([name]) => name).join(", ")}`,
    }),
    meaning: "[What to generate beside the CRDs](outputs.md)",
  },
};
