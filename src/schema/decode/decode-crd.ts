// From any JSON to a CRD whose values have the right types, as the server has it before it validates.
import type { Reporter } from "../../core/finding.js";
import { isJsonList, type JsonObject, type JsonValue, showJson } from "../../core/json.js";
import { normalTimestamp } from "../../core/timestamp.js";
import type { Crd, CrdVersion, Schema } from "../crd.js";
import { anything, boolean, distinct, filled, integer, listOf, record, scalar, text } from "./readers.js";
import { schema } from "./schema-shape.js";

export type DecodedVersion = Omit<CrdVersion, "schema"> & { readonly schema: { readonly openAPIV3Schema?: Schema } };

/** Text that a `Crd` must have is `""` where it is missing. */
export type DecodedCrd = {
  /** As it is written. It is decoded by the rules for any object's metadata. */
  readonly metadata?: JsonValue;
  readonly spec: Omit<Crd["spec"], "versions"> & {
    readonly versions: readonly DecodedVersion[];
    readonly preserveUnknownFields?: boolean;
  };
};

const API_VERSION = "apiextensions.k8s.io/v1";
const KIND = "CustomResourceDefinition";

function isBase64(value: string): boolean {
  const digits = value.replace(/[\r\n]/g, "");
  return digits.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(digits);
}

const isByte = (value: JsonValue): boolean => Number.isInteger(value) && Number(value) >= 0 && Number(value) <= 255;

// Go reads bytes from a list of numbers too.
const bytes = scalar(
  "base64 text",
  (value) => (typeof value === "string" ? isBase64(value) : isJsonList(value) && value.every(isByte)),
  "",
);

const time = scalar(
  "a time such as 2025-01-31T12:00:00Z",
  (value) => typeof value === "string" && normalTimestamp(value) !== undefined,
  null,
);

const names = record({
  kind: filled(text),
  plural: filled(text),
  singular: text,
  listKind: text,
  shortNames: listOf(text),
  categories: listOf(text),
});

const column = record({
  name: filled(text),
  type: filled(text),
  jsonPath: filled(text),
  format: text,
  description: text,
  priority: integer(32),
});

const scale = record({ specReplicasPath: filled(text), statusReplicasPath: filled(text), labelSelectorPath: text });

const version = record({
  name: filled(text),
  served: filled(boolean),
  storage: filled(boolean),
  deprecated: boolean,
  deprecationWarning: distinct(text),
  schema: filled(record({ openAPIV3Schema: schema })),
  subresources: record({ status: record({}), scale }),
  additionalPrinterColumns: listOf(column),
  selectableFields: listOf(record({ jsonPath: filled(text) })),
});

const service = record({ namespace: filled(text), name: filled(text), path: text, port: integer(32) });

const webhook = record({
  conversionReviewVersions: listOf(text),
  clientConfig: record({ url: distinct(text), caBundle: bytes, service }),
});

const spec = record({
  group: filled(text),
  names: filled(names),
  scope: filled(text),
  versions: filled(listOf(version)),
  conversion: record({ strategy: filled(text), webhook }),
  preserveUnknownFields: boolean,
});

const status = record({
  acceptedNames: names,
  storedVersions: listOf(text),
  conditions: listOf(record({ type: text, status: text, lastTransitionTime: time, reason: text, message: text })),
});

const crd = record({ apiVersion: text, kind: text, metadata: anything, spec: filled(spec), status });

/** Also one whose kind or version is wrong, so that it is refused rather than passed over. */
export function isMeantAsCrd({ apiVersion, kind }: JsonObject): boolean {
  return kind === KIND || (typeof apiVersion === "string" && apiVersion.startsWith("apiextensions.k8s.io/"));
}

/** The result is of use only if no error was flagged. */
export function decodeCrd(document: JsonObject, flag: Reporter): DecodedCrd | undefined {
  for (const [key, wanted] of Object.entries({ apiVersion: API_VERSION, kind: KIND })) {
    if (document[key] === wanted) continue;
    const written = document[key] === undefined ? "but it has none" : `not ${showJson(document[key])}`;
    const fix = `Write it as a ${KIND} of ${API_VERSION}.`;
    flag("undecodable-crd", { at: [key], message: `A CRD's ${key} must be ${wanted}, ${written}.`, fix });
    return undefined;
  }
  return crd.read(document, { path: [], flag, isStrict: true }) as DecodedCrd;
}
