import { Ajv, type ErrorObject } from "ajv";
import { type Document, isMap, isNode, isScalar, LineCounter, parseAllDocuments } from "yaml";
import { DIFF_CODES } from "../../core/catalogue/diff.js";
import { CATALOGUE } from "../../core/catalogue/index.js";
import {
  attempt,
  type Diagnostic,
  diagnostic,
  type DiagnosticDetails,
  DiagnosticError,
} from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import { nearMiss, suggestChoice } from "../../core/suggest.js";
import { readText } from "../files.js";
import { type AcceptedChange, type Config, CONFIG_FILE, type LoadedConfig } from "./config.js";

const path = { type: "string", minLength: 1 };

const ACCEPTED_CHANGE: Readonly<Record<keyof AcceptedChange, object>> = {
  code: { enum: Object.keys(DIFF_CODES) },
  path,
  kind: path,
  version: path,
  reason: { type: "string" },
};

const SETTINGS: Readonly<Record<keyof Config, object>> = {
  paths: { type: "array", items: path, minItems: 1, description: "a list of files and folders, such as [api]" },
  out: { ...path, description: "a folder" },
  maxDescriptionLength: { type: "integer", minimum: 0, description: "a whole number from 0 up" },
  headerFile: { ...path, description: "a file" },
  allow: { type: "array", items: { enum: Object.keys(CATALOGUE) }, description: "a list of diagnostic codes" },
  strict: { type: "boolean", description: "true or false" },
  runs: { type: "integer", minimum: 1, description: "a whole number from 1 up" },
  accept: {
    type: "array",
    items: { type: "object", properties: ACCEPTED_CHANGE, required: ["code"], additionalProperties: false },
    description: "a list of changes, such as [{ code: field-removed, path: spec.size }]",
  },
};

type Locate = (offset: number | undefined) => Location;

function explain(error: ErrorObject, document: Document, locate: Locate): DiagnosticDetails {
  const { keyword, instancePath, params, data, parentSchema } = error;
  const steps = instancePath.split("/").slice(1);
  const owner = document.getIn(steps, true);
  if (keyword === "additionalProperties") {
    const name = String(params.additionalProperty);
    const key = isMap(owner)
      ? owner.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === name)?.key
      : undefined;
    const fix = suggestChoice(name.replace(/[-_]/g, ""), Object.keys(parentSchema?.properties as object));
    return { message: `There is no setting "${name}". ${fix}`, at: locate(isNode(key) ? key.range?.[0] : 0), fix };
  }
  const at = locate(isNode(owner) ? owner.range?.[0] : 0);
  const [setting] = steps as (keyof Config)[];
  if (setting === undefined) return { message: `${CONFIG_FILE} must be a map of settings, such as "out: crds".`, at };
  if (keyword === "enum") {
    const meant = nearMiss(String(data), params.allowedValues as string[]);
    return {
      message: `There is no diagnostic code "${String(data)}" to ${setting}.`,
      at,
      fix: meant && `Did you mean ${meant}?`,
    };
  }
  return { message: `${setting} must be ${(SETTINGS[setting] as { description: string }).description}.`, at };
}

function settingsIn(document: Document, at: Location): unknown {
  try {
    const value: unknown = document.toJS();
    // A key with nothing after it, as when every item of a list is commented out, is not set.
    return isMap(document.contents)
      ? Object.fromEntries(
          Object.entries(value as object).filter(([key, each]) => each !== null || !Object.hasOwn(SETTINGS, key)),
        )
      : value;
  } catch (error) {
    throw new DiagnosticError("bad-config", { message: `${(error as Error).message}.`, at });
  }
}

function parseConfig(text: string, diagnostics: Diagnostic[]): Config {
  const lineCounter = new LineCounter();
  const locate: Locate = (offset = 0) => {
    const { line, col } = lineCounter.linePos(offset);
    return { file: CONFIG_FILE, line, column: col };
  };
  const documents = parseAllDocuments(text, { lineCounter, prettyErrors: false, logLevel: "silent" });
  const [syntaxError] = documents.flatMap(({ errors }) => errors);
  if (syntaxError)
    throw new DiagnosticError("bad-config", { message: `${syntaxError.message}.`, at: locate(syntaxError.pos[0]) });
  const [document, second] = documents.filter(
    ({ contents }) => contents !== null && !(isScalar(contents) && contents.value === null),
  );
  if (second)
    throw new DiagnosticError("bad-config", {
      message: `${CONFIG_FILE} has more than one document.`,
      at: locate(second.range[0]),
    });
  if (!document) return {};

  // Without the meta-schema, ajv starts in a fraction of the time.
  const ajv = new Ajv({ allErrors: true, verbose: true, meta: false, validateSchema: false });
  const isConfig = ajv.compile<Config>({ type: "object", properties: SETTINGS, additionalProperties: false });
  const settings = settingsIn(document, locate(0));
  if (isConfig(settings)) return settings;
  diagnostics.push(
    ...(isConfig.errors ?? []).map((error) => diagnostic("bad-config", explain(error, document, locate))),
  );
  return {};
}

export function readConfig(cwd: string): LoadedConfig {
  const diagnostics: Diagnostic[] = [];
  const config = attempt(diagnostics, () => parseConfig(readText(cwd, CONFIG_FILE), diagnostics)) ?? {};
  return { config, diagnostics };
}
