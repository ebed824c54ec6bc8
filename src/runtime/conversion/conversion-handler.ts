// Answers the API server's ConversionReview requests.
import { identityOf } from "../../apiserver/admission/identity.js";
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import { reviewListener, type WebhookListener } from "../webhook/review-listener.js";
import { ConversionError, messageOf } from "./conversion-error.js";
import { describeObject } from "./define-conversion.js";
import { CONVERSION_LIMITS } from "./limits.js";
import type { AnyConverter, ConvertOptions } from "./types.js";

export interface ConversionHandlerOptions extends ConvertOptions {
  /** A larger request is answered with 413. The default is 64 MiB. */
  readonly maxBodyBytes?: number;
  /**
   * Called with the reason why a review failed, for your log. The API server passes the same message on to its client.
   */
  readonly onError?: (error: Error) => void;
}

interface Review {
  readonly desiredAPIVersion: string;
  readonly objects: readonly JsonObject[];
}

function readReview({ desiredAPIVersion, objects: sent }: JsonObject): Review | undefined {
  // Go writes an empty list as null.
  const objects = sent === null ? [] : sent;
  const isReview = typeof desiredAPIVersion === "string" && isJsonList(objects) && objects.every(isJsonObject);
  return isReview ? { desiredAPIVersion, objects } : undefined;
}

function byKind(conversions: readonly AnyConverter[]): Map<string, AnyConverter> {
  const given: unknown = conversions;
  if (!Array.isArray(given) || !given.every((each) => isJsonObject(each) && typeof each.convert === "function"))
    throw new ConversionError("conversionHandler takes a list of what defineConversion returns.");
  const kinds = new Map<string, AnyConverter>();
  for (const conversion of conversions) {
    const { group, names } = conversion.crd.spec;
    const key = `${names.kind}.${group}`;
    if (kinds.has(key)) throw new ConversionError(`There are two conversions for ${key}.`);
    kinds.set(key, conversion);
  }
  return kinds;
}

/** A listener for `https.createServer`, which converts each of these kinds, at any path. */
export function conversionHandler(
  conversions: readonly AnyConverter[],
  options: ConversionHandlerOptions = {},
): WebhookListener {
  const kinds = byKind(conversions);
  const { maxBodyBytes = CONVERSION_LIMITS.reviewBytes, onWarning, onError } = options;
  if (!(maxBodyBytes > 0)) throw new ConversionError(`maxBodyBytes must be a positive number, not ${maxBodyBytes}.`);

  function convertOne(object: JsonObject, desiredAPIVersion: string): unknown {
    const { group, kind } = identityOf(object);
    const conversion = kinds.get(`${kind}.${group}`);
    if (conversion) return conversion.convert(object, desiredAPIVersion, { onWarning, isReview: true });
    throw new ConversionError(
      `Cannot convert ${describeObject(object)}. This webhook has no conversion for ${kind}.${group}.`,
    );
  }

  function resultOf({ objects, desiredAPIVersion }: Review): object {
    try {
      return {
        convertedObjects: objects.map((object) => convertOne(object, desiredAPIVersion)),
        result: { status: "Success" },
      };
    } catch (error) {
      onError?.(error instanceof Error ? error : new Error(messageOf(error)));
      return { result: { status: "Failure", message: messageOf(error) } };
    }
  }

  return reviewListener({
    group: "apiextensions.k8s.io",
    kind: "ConversionReview",
    maxBodyBytes,
    read: readReview,
    respond: resultOf,
  });
}
