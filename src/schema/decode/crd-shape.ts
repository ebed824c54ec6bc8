// The fields of a CustomResourceDefinition and their types.
import { isJsonList, type JsonValue } from "../../core/json.js";
import { normalTimestamp } from "../../core/timestamp.js";
import {
  anything,
  boolean,
  byMode,
  essential,
  integer,
  listOf,
  mapOf,
  pointer,
  type Reader,
  record,
  scalar,
  serverOnly,
  text,
  zeroed,
} from "./readers.js";
import { schema } from "./schema-shape.js";

const required = (reader: Reader): Reader => essential(zeroed(reader));

function isBase64(value: string): boolean {
  const digits = value.replace(/[\r\n]/g, "");
  return digits.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(digits);
}

const isByte = (value: JsonValue): boolean => Number.isInteger(value) && Number(value) >= 0 && Number(value) <= 255;

// Go reads bytes from a list of numbers too.
export const bytes = scalar(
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
  kind: required(text),
  plural: required(text),
  singular: text,
  listKind: text,
  shortNames: listOf(text),
  categories: listOf(text),
});

const column = record({
  name: required(text),
  type: required(text),
  jsonPath: required(text),
  format: serverOnly(text),
  description: text,
  priority: serverOnly(integer(32)),
});

const scale = record({
  specReplicasPath: required(text),
  statusReplicasPath: required(text),
  labelSelectorPath: serverOnly(text),
});

const version = record({
  name: required(text),
  served: zeroed(boolean),
  storage: zeroed(boolean),
  deprecated: boolean,
  deprecationWarning: pointer(text),
  schema: required(record({ openAPIV3Schema: essential(schema) })),
  subresources: record({ status: record({}), scale }),
  additionalPrinterColumns: listOf(column),
  selectableFields: listOf(record({ jsonPath: required(text) })),
});

const service = record({ namespace: zeroed(text), name: zeroed(text), path: text, port: integer(32) });

const webhook = record({
  conversionReviewVersions: serverOnly(listOf(text)),
  clientConfig: serverOnly(record({ url: pointer(text), caBundle: bytes, service })),
});

const spec = record({
  group: required(text),
  names: required(names),
  scope: required(text),
  versions: required(listOf(version)),
  conversion: record({ strategy: zeroed(text), webhook }),
  preserveUnknownFields: serverOnly(boolean),
});

const observedGeneration = integer(64);

const status = record({
  acceptedNames: names,
  storedVersions: listOf(text),
  conditions: listOf(
    record({ type: text, status: text, lastTransitionTime: time, reason: text, message: text, observedGeneration }),
  ),
  observedGeneration,
});

// The server's rules for metadata are the same for every object, and are applied after decoding.
const metadata = byMode({
  server: anything,
  essentials: record({ name: required(text), labels: mapOf(anything), annotations: mapOf(anything) }),
});

export const crd = record({
  apiVersion: text,
  kind: text,
  metadata: essential(metadata),
  spec: required(spec),
  status: serverOnly(status),
});
