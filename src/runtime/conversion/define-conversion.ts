import { identityOf } from "../../apiserver/admission/identity.js";
import { isJsonObject, type JsonObject } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import type { VersionName } from "../typed-crd.js";
import { ConversionError, messageOf } from "./conversion-error.js";
import { convertBetween } from "./convert-between.js";
import { notAVersion, readCrd, readVersions, type Version } from "./read-definition.js";
import type { ConversionDefinition, ConversionWarning, ConvertCallOptions, Converter, Warn } from "./types.js";
import { copyOf } from "./values.js";

/** Names an object in a message, as in `Worker jobs/a`. */
export function describeObject(object: JsonObject): string {
  const { kind, namespace, name } = identityOf(object);
  return [kind || "an object", name ? [namespace, name].filter(Boolean).join("/") : "without a name"].join(" ");
}

function emitWarning({ code, message }: ConversionWarning): void {
  process.emitWarning(message, { type: "ConversionWarning", code });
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

  function convert(object: unknown, version: unknown, options: ConvertCallOptions = {}): JsonObject {
    if (!isJsonObject(object)) throw new ConversionError(`A ${names.kind} to convert must be an object.`);
    const { onWarning = definition.onWarning ?? emitWarning, isReview = false } = options;
    const warn: Warn = (code, path, message) =>
      onWarning({ code, path: showPath(path), message: `${describeObject(object)}: ${message}` });
    const identity = identityOf(object);
    try {
      if (identity.group !== group || identity.kind !== names.kind)
        throw new ConversionError(`Its kind must be ${names.kind}, and its apiVersion ${group}/VERSION.`);
      const [from, to] = [versionNamed(identity.version), versionNamed(String(version))];
      if (from === to) return copyOf({ ...object, metadata: object.metadata ?? {} });
      return convertBetween({ crd, versions, from, to, warn, isReview }, object);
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
