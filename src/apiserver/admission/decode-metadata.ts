// Upstream: apiextensions-apiserver/pkg/apiserver/schema/objectmeta/coerce.go GetObjectMetaWithOptions
// Upstream: apimachinery/pkg/apis/meta/v1/types.go ObjectMeta
//
// The server reads `metadata` into a Go struct and writes it out again, whatever the schema says.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, mapMembers, ownValue } from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import { normalTimestamp } from "../../core/timestamp.js";
import { showMistyped, type ValueFinding } from "../value-finding.js";
import { type Metadata, metadataFinding } from "./object-meta.js";
import { unknownField } from "./prune.js";
import { isInt64 } from "./schema/numbers.js";
import { quotingFix } from "./schema/types.js";

/** Returns undefined for a value that is left out: an empty one, or one that it has reported. */
type Decoder = (value: JsonValue, at: DocumentPath, findings: ValueFinding[]) => JsonValue | undefined;

function decoder<Value extends JsonValue>(
  expected: string,
  fits: (value: JsonValue) => value is Value,
  decode: (value: Value, at: DocumentPath, findings: ValueFinding[]) => JsonValue | undefined = (value) => value,
): Decoder {
  return (value, at, findings) => {
    if (fits(value)) return decode(value, at, findings);
    const fix = expected === "a string" ? quotingFix(value) : undefined;
    if (value !== null)
      findings.push({ ...metadataFinding(at, `must be ${expected}, not ${showMistyped(value)}`), fix });
    return undefined;
  };
}

const isText = (value: JsonValue): value is string => typeof value === "string";
const isTimestamp = (value: JsonValue): value is string => isText(value) && normalTimestamp(value) !== undefined;
const isInteger = (value: JsonValue): value is number | bigint => isInt64(value);

const text = decoder("a string", isText, (value) => value || undefined);
const boolean = decoder("true or false", (value) => typeof value === "boolean");
const timestamp = decoder("a time such as 2024-02-29T12:00:00Z", isTimestamp, normalTimestamp);

const textMap = decoder("a map", isJsonObject, (map, at, findings) => {
  const decoded = mapMembers(map, (value, key) => text(value, [...at, key], findings) ?? "");
  return Object.keys(decoded).length > 0 ? decoded : undefined;
});

function listOf(item: Decoder, empty: JsonValue): Decoder {
  return decoder("a list", isJsonList, (list, at, findings) =>
    list.length > 0 ? list.map((value, index) => item(value, [...at, index], findings) ?? empty) : undefined,
  );
}

/** `blank` has the fields that are written even when they are empty. */
function struct(fields: Readonly<Record<string, Decoder>>, blank?: JsonObject): Decoder {
  return decoder("an object", isJsonObject, (object, at, findings) => {
    const decoded = mapMembers(object, (value, key) => {
      const field = ownValue(fields, key);
      if (!field) findings.push(unknownField(at, key, Object.keys(fields)));
      return field?.(value, [...at, key], findings);
    });
    return blank ? { ...blank, ...decoded } : decoded;
  });
}

const BLANK_OWNER = { apiVersion: "", kind: "", name: "", uid: "" };

const ownerReference = struct(
  {
    apiVersion: text,
    kind: text,
    name: text,
    uid: text,
    controller: boolean,
    blockOwnerDeletion: boolean,
  },
  BLANK_OWNER,
);

const managedFieldsEntry = struct({
  manager: text,
  operation: text,
  apiVersion: text,
  time: timestamp,
  fieldsType: text,
  fieldsV1: (value) => value ?? undefined,
  subresource: text,
});

const objectMeta = struct({
  name: text,
  generateName: text,
  namespace: text,
  selfLink: text,
  uid: text,
  resourceVersion: text,
  generation: decoder("an integer", isInteger, (value) => value || undefined),
  creationTimestamp: timestamp,
  deletionTimestamp: timestamp,
  deletionGracePeriodSeconds: decoder("an integer", isInteger),
  labels: textMap,
  annotations: textMap,
  ownerReferences: listOf(ownerReference, BLANK_OWNER),
  finalizers: listOf(text, ""),
  managedFields: listOf(managedFieldsEntry, {}),
});

/** Leaves out the fields that are empty, unknown or of the wrong type, and reports the last two kinds. */
export function decodeMetadata(value: JsonValue | undefined, at: DocumentPath, findings: ValueFinding[]): Metadata {
  return (objectMeta(value ?? null, at, findings) ?? {}) as Metadata;
}
