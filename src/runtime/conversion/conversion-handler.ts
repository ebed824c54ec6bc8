// Answers the API server's ConversionReview requests.
import { identityOf } from "../../apiserver/admission/identity.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { fromWireJson, toWireJson } from "../cluster/wire-json.js";
import { ConversionError, messageOf } from "./conversion-error.js";
import { describeObject } from "./define-conversion.js";
import { CONVERSION_LIMITS } from "./limits.js";
import type { AnyConverter, ConvertOptions } from "./types.js";

const REVIEW_VERSIONS: readonly unknown[] = ["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"];

export interface ConversionHandlerOptions extends ConvertOptions {
  /** A larger request is answered with 413. The default is 64 MiB. */
  readonly maxBodyBytes?: number;
  /** Is told why a review failed, for your log. The API server passes the same message on to its client. */
  readonly onError?: (error: Error) => void;
}

/** What the handler uses of Node's `IncomingMessage`. It is spelled out so that this library needs no @types/node. */
export interface ConversionRequest {
  readonly headers: { readonly "content-length"?: string | undefined };
  readonly readableEnded: boolean;
  on(event: "data", listener: (chunk: Uint8Array) => void): unknown;
  on(event: "end", listener: () => void): unknown;
  on(event: "error", listener: (error: Error) => void): unknown;
}

/** What the handler uses of Node's `ServerResponse`. */
export interface ConversionResponse {
  readonly headersSent: boolean;
  writeHead(status: number, headers: Record<string, string | number>): unknown;
  end(text: string): unknown;
}

export type ConversionListener = (request: ConversionRequest, response: ConversionResponse) => void;

interface Review {
  readonly apiVersion: JsonValue;
  readonly uid: string;
  readonly desiredAPIVersion: string;
  readonly objects: readonly JsonObject[];
}

interface Answer {
  readonly status: number;
  readonly text: string;
}

function readReview(text: string): Review | undefined {
  let body: JsonValue;
  try {
    body = fromWireJson(text);
  } catch {
    return undefined;
  }
  if (!isJsonObject(body) || !isJsonObject(body.request)) return undefined;
  const { apiVersion = null, kind, request } = body;
  const { uid, desiredAPIVersion } = request;
  // Go writes an empty list as null.
  const objects = request.objects === null ? [] : request.objects;
  if (kind !== "ConversionReview" || !REVIEW_VERSIONS.includes(apiVersion)) return undefined;
  if (typeof uid !== "string" || typeof desiredAPIVersion !== "string") return undefined;
  return isJsonList(objects) && objects.every(isJsonObject)
    ? { apiVersion, uid, desiredAPIVersion, objects }
    : undefined;
}

/** Gives nothing as soon as the body is too large. The rest is read and dropped, so that the client hears the answer. */
function readBody(request: ConversionRequest, limit: number): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    if (request.readableEnded)
      throw new Error(
        "The request's body was read before it reached the conversion handler. Mount the handler ahead of any body parser.",
      );
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    const isAnnouncedTooLarge = Number(request.headers["content-length"]) > limit;
    if (isAnnouncedTooLarge) resolve(undefined);
    request.on("data", (chunk) => {
      bytes += chunk.length;
      if (bytes <= limit && !isAnnouncedTooLarge) return void chunks.push(chunk);
      chunks.length = 0;
      resolve(undefined);
    });
    request.on("end", () => resolve(Buffer.concat(chunks).toString()));
    request.on("error", reject);
  });
}

/** JSON.stringify is much faster without a replacer, and throws only for the rare object that has a bigint. */
function writeReview(review: object): string {
  try {
    return JSON.stringify(review);
  } catch {
    return toWireJson(review);
  }
}

function byKind(conversions: readonly AnyConverter[]): Map<string, AnyConverter> {
  const given: unknown = conversions;
  if (!Array.isArray(given) || !given.every((each) => isJsonObject(each) && typeof each.convert === "function"))
    throw new ConversionError("conversionHandler takes a list of what defineConversion gives.");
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
): ConversionListener {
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

  async function answer(request: ConversionRequest): Promise<Answer> {
    const text = await readBody(request, maxBodyBytes);
    if (text === undefined)
      return { status: 413, text: `A ConversionReview may have at most ${maxBodyBytes} bytes.\n` };
    const review = readReview(text);
    if (!review)
      return { status: 400, text: "The body is not a ConversionReview of apiextensions.k8s.io/v1 or v1beta1.\n" };
    const { apiVersion, uid } = review;
    return {
      status: 200,
      text: writeReview({ apiVersion, kind: "ConversionReview", response: { uid, ...resultOf(review) } }),
    };
  }

  return (request, response) => {
    void answer(request)
      .catch((error: unknown): Answer => ({ status: 500, text: `${messageOf(error)}\n` }))
      .then(({ status, text }) => {
        if (response.headersSent) return;
        const type = status === 200 ? "application/json" : "text/plain; charset=utf-8";
        response.writeHead(status, { "content-type": type, "content-length": Buffer.byteLength(text) });
        response.end(text);
      });
  };
}
