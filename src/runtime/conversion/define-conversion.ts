import { identityOf } from "../../apiserver/admission/identity.js";
import { SERVER_LIMITS } from "../../apiserver/limits.js";
import { isJsonObject, type JsonObject } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import type { Crd } from "../../schema/crd.js";
import type { VersionName } from "../typed-crd.js";
import { readSavedValues, SAVED_VALUES_ANNOTATION, type SavedValues, writeSavedValues } from "./annotation.js";
import { bodyOf, fixedMetadataOf, objectOf } from "./body.js";
import { ConversionError, messageOf } from "./conversion-error.js";
import { prune } from "./copy-values.js";
import { notAVersion, readCrd, readVersions, type Version } from "./read-definition.js";
import type { Warn } from "./restore.js";
import { takeStep } from "./step.js";
import type { ConversionDefinition, ConversionWarning, Converter, ConvertOptions } from "./types.js";
import { copyOf, memberOf, withMember } from "./values.js";

/** Names an object in a message, as in `Worker jobs/a`. */
export function describeObject(object: JsonObject): string {
  const { kind, namespace, name } = identityOf(object);
  return [kind || "an object", name ? [namespace, name].filter(Boolean).join("/") : "without a name"].join(" ");
}

function emitWarning({ code, message }: ConversionWarning): void {
  process.emitWarning(message, { type: "ConversionWarning", code });
}

function withSavedValues(body: JsonObject, saved: SavedValues): JsonObject {
  const text = writeSavedValues(saved);
  if (text === undefined) return body;
  const metadata = body.metadata as JsonObject;
  const annotations = withMember(
    isJsonObject(metadata.annotations) ? metadata.annotations : {},
    SAVED_VALUES_ANNOTATION,
    text,
  );
  const bytes = Buffer.byteLength(
    Object.entries(annotations)
      .flat()
      .filter((part) => typeof part === "string")
      .join(""),
  );
  if (bytes > SERVER_LIMITS.annotationBytes) {
    throw new ConversionError(
      `What the version cannot hold takes ${Buffer.byteLength(text)} bytes in ${SAVED_VALUES_ANNOTATION}, which brings the annotations ` +
        `to ${bytes} bytes. The server allows 256 KiB (${SERVER_LIMITS.annotationBytes} bytes). ` +
        "Give the large fields a place in every version, or stop serving the one that lacks them.",
    );
  }
  return { ...body, metadata: { ...metadata, annotations } };
}

function convertBetween(crd: Crd, from: Version, to: Version, object: JsonObject, warn: Warn): JsonObject {
  const { group, names } = crd.spec;
  const metadata = fixedMetadataOf(object);
  // managedFields can be half of an object, and no function has a use for them.
  const envelope = { group, kind: names.kind, metadata: withMember(metadata, "managedFields", undefined) };
  const saved = readSavedValues(memberOf(memberOf(object.metadata, "annotations"), SAVED_VALUES_ANNOTATION), warn);
  let body = prune(from.shape, bodyOf(object), (path) =>
    warn("unknown-field", path, `${showPath(path)} is not a field of ${from.name}, and is dropped.`),
  ) as JsonObject;
  for (const step of [from.toHub, to.fromHub]) if (step) body = takeStep(step, bodyOf(body), { envelope, saved, warn });
  return objectOf({ ...envelope, metadata }, to.name, withSavedValues(body, saved));
}

/**
 * Defines how the versions of a kind convert. What a version cannot hold is kept in an annotation, and comes back.
 * Throws a `ConversionError` for a definition that cannot work.
 */
export function defineConversion<C extends object, Hub extends VersionName<C>>(
  definition: ConversionDefinition<C, Hub>,
): Converter<C> {
  const crd = readCrd(definition.crd);
  const versions = readVersions(crd, definition.hub, definition.spokes);
  const { group, names } = crd.spec;

  function versionNamed(name: string): Version {
    const version = versions.get(name.startsWith(`${group}/`) ? name.slice(group.length + 1) : name);
    if (!version) throw new ConversionError(notAVersion(name, crd));
    return version;
  }

  function convert(object: unknown, version: unknown, options: ConvertOptions = {}): JsonObject {
    if (!isJsonObject(object)) throw new ConversionError(`A ${names.kind} to convert must be an object.`);
    const { onWarning = definition.onWarning ?? emitWarning } = options;
    const warn: Warn = (code, path, message) =>
      onWarning({ code, path: showPath(path), message: `${describeObject(object)}: ${message}` });
    const identity = identityOf(object);
    try {
      if (identity.group !== group || identity.kind !== names.kind)
        throw new ConversionError(`Its kind must be ${names.kind}, and its apiVersion ${group}/VERSION.`);
      const [from, to] = [versionNamed(identity.version), versionNamed(String(version))];
      if (from === to) return copyOf({ ...object, metadata: object.metadata ?? {} });
      return convertBetween(crd, from, to, object, warn);
    } catch (error) {
      if (!(error instanceof ConversionError)) throw error;
      const route = `${identity.version && ` from ${identity.version}`} to ${String(version)}`;
      throw new ConversionError(`Cannot convert ${describeObject(object)}${route}. ${messageOf(error)}`, {
        cause: error.cause,
      });
    }
  }

  return { crd, hub: definition.hub, convert: convert as unknown as Converter<C>["convert"] };
}
