// Upstream: apiserver/pkg/endpoints/handlers/rest.go limitedReadBody
// Upstream: apimachinery/pkg/api/validation/objectmeta.go ValidateAnnotationsSize
//
// A CRD must fit in a request and in etcd, and for client-side apply in an annotation.
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import type { Reporter } from "../../core/finding.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { remembered } from "../../core/memoize.js";
import { showPath } from "../../core/path.js";
import type { DecodedCrd, DecodedVersion } from "../../schema/decode/decode-crd.js";
import { LAST_APPLIED } from "../../schema/keywords.js";
import { childCursors, fieldPathOf, membersOf, rootCursor, type SchemaCursor } from "../../schema/walk.js";
import { SERVER_LIMITS } from "../limits.js";
import { sharesOneSchema } from "./crd-rules/shared-parts.js";
import type { Vocabulary } from "./vocabulary.js";

const HEAVIEST_SHOWN = 5;

function compactJson(value: JsonValue): string {
  try {
    return JSON.stringify(value);
  } catch {
    // Only a bigint needs a replacer, which is several times slower.
    return JSON.stringify(value, (_key, member: unknown) => (typeof member === "bigint" ? Number(member) : member));
  }
}

/** The size of compact JSON as Go writes it, in which each of `<`, `>` and `&` takes six bytes. */
function jsonBytes(value: JsonValue | undefined): number {
  const text = compactJson(value ?? null);
  return Buffer.byteLength(text) + 5 * (text.match(/[<>&]/g)?.length ?? 0);
}

const SIZES = new WeakMap<object, number>();

/** The same as `jsonBytes`, for parts within parts. Each is measured once, however many fields share it. */
function partBytes(value: JsonValue | undefined): number {
  if (!isJsonList(value) && !isJsonObject(value)) return jsonBytes(value);
  return remembered(SIZES, value, () => {
    const members = isJsonList(value)
      ? value.map(partBytes)
      : membersOf(value).map(([key, member]) => jsonBytes(key) + ":".length + partBytes(member));
    // A comma or the closing bracket follows each member.
    return members.reduce((sum, bytes) => sum + bytes + 1, members.length > 0 ? 1 : 2);
  });
}

const kibibytes = (bytes: number): string => `${Math.ceil(bytes / 1024)} KiB`;

interface SizedNode {
  readonly cursor: SchemaCursor;
  readonly bytes: number;
}

/** Splits a node of more than `most` bytes into its children, if they make up most of it, to name a narrower field. */
function partsOf(parent: SchemaCursor, most: number): SizedNode[] {
  return childCursors(parent).flatMap((cursor) => {
    const bytes = partBytes(cursor.schema);
    const parts = bytes > most ? partsOf(cursor, most) : [];
    const partsDominate = parts.reduce((sum, part) => sum + part.bytes, 0) > bytes / 2;
    return partsDominate ? parts : [{ cursor, bytes }];
  });
}

function heaviestFields(versions: readonly DecodedVersion[], total: number): string[] {
  const fields = versions.flatMap(({ name, schema: { openAPIV3Schema: schema = {} } }) =>
    partsOf(rootCursor(schema), partBytes(schema) / 4).map((part) => ({ ...part, name })),
  );
  return fields
    .filter(({ bytes }) => bytes > total / 100)
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, HEAVIEST_SHOWN)
    .map(({ cursor, bytes, name }) => `${showPath(fieldPathOf(cursor))} in ${name} (${kibibytes(bytes)})`);
}

/** Versions that all have the same schema are stored with one copy of it. */
function storedBytes(sent: number, versions: readonly DecodedVersion[]): number {
  return sharesOneSchema(versions) ? sent - (versions.length - 1) * jsonBytes(versions[0]?.schema) : sent;
}

function exceededLimit(
  bytes: number,
  versions: readonly DecodedVersion[],
): { code: DiagnosticCode; limit: number; by: string } | undefined {
  const { requestBytes, storedBytes: storable, annotationBytes } = SERVER_LIMITS;
  if (bytes > requestBytes) return { code: "too-big-to-send", limit: requestBytes, by: "a request to the server" };
  if (bytes > storable && storedBytes(bytes, versions) > storable) {
    return { code: "too-big-to-store", limit: storable, by: "etcd" };
  }
  if (bytes + LAST_APPLIED.length < annotationBytes) return undefined;
  return { code: "too-big-to-apply", limit: annotationBytes, by: "client-side kubectl apply" };
}

export function checkSize(document: JsonObject, { spec }: DecodedCrd, report: Reporter, vocabulary: Vocabulary): void {
  const bytes = jsonBytes(document);
  const exceeded = exceededLimit(bytes, spec.versions);
  if (!exceeded) return;
  const heaviest = heaviestFields(spec.versions, bytes);
  const named = heaviest.length > 0 ? ` The heaviest fields are ${heaviest.join(", ")}.` : "";
  const shrink = vocabulary.either({
    file: "drop descriptions, or leave the contents of a heavy field undeclared",
    types: "use --max-description-length, or put @noDescriptions or @schemaless on a heavy field",
  });
  const avoid = exceeded.code === "too-big-to-apply" ? "Install it with kubectl apply --server-side. " : "";
  report(exceeded.code, {
    at: [],
    message: `This CRD is ${kibibytes(bytes)} of JSON, and ${exceeded.by} takes ${kibibytes(exceeded.limit)}.${named}`,
    fix: `${avoid}To make it smaller, ${shrink}.`,
  });
}
