// The HTTP side of a webhook: it reads the API server's review, and sends it back with a response.
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { fromWireJson, toWireJson } from "../cluster/wire-json.js";
import { messageOf } from "../conversion/conversion-error.js";

/** What a handler uses of Node's `IncomingMessage`. It is spelled out so that this library needs no @types/node. */
export interface WebhookRequest {
  readonly headers: { readonly "content-length"?: string | undefined };
  readonly readableEnded: boolean;
  on(event: "data", listener: (chunk: Uint8Array) => void): unknown;
  on(event: "end", listener: () => void): unknown;
  on(event: "error", listener: (error: Error) => void): unknown;
}

/** What a handler uses of Node's `ServerResponse`. */
export interface WebhookResponse {
  readonly headersSent: boolean;
  writeHead(status: number, headers: Record<string, string | number>): unknown;
  end(text: string): unknown;
}

export type WebhookListener = (request: WebhookRequest, response: WebhookResponse) => void;

export interface ReviewProtocol<Request> {
  readonly group: string;
  readonly kind: string;
  readonly maxBodyBytes: number;
  /** Returns undefined if the review's `request` is malformed. */
  readonly read: (request: JsonObject) => Request | undefined;
  /** Returns the review's `response`, without its `uid`. */
  readonly respond: (request: Request) => object | Promise<object>;
}

interface Answer {
  readonly status: number;
  readonly text: string;
}

function readJson(text: string): JsonValue | undefined {
  try {
    return fromWireJson(text);
  } catch {
    return undefined;
  }
}

/** Returns undefined as soon as the body is too large. The rest is read and dropped, so that the client hears the answer. */
function readBody(request: WebhookRequest, limit: number): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    if (request.readableEnded)
      throw new Error(
        "The request's body was read before it reached the handler. Mount the handler ahead of any body parser.",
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

async function answer<Request>(protocol: ReviewProtocol<Request>, incoming: WebhookRequest): Promise<Answer> {
  const { group, kind, maxBodyBytes, read, respond } = protocol;
  const text = await readBody(incoming, maxBodyBytes);
  if (text === undefined) return { status: 413, text: `The ${kind} may have at most ${maxBodyBytes} bytes.\n` };
  const body = readJson(text);
  const { apiVersion, kind: sentKind, request: sent }: JsonObject = isJsonObject(body) ? body : {};
  const isReview = sentKind === kind && (apiVersion === `${group}/v1` || apiVersion === `${group}/v1beta1`);
  const uid = isJsonObject(sent) ? sent.uid : undefined;
  const request = isReview && isJsonObject(sent) && typeof uid === "string" ? read(sent) : undefined;
  if (request === undefined)
    return { status: 400, text: `The body is not a valid ${kind} of ${group}/v1 or v1beta1.\n` };
  return { status: 200, text: writeReview({ apiVersion, kind, response: { uid, ...(await respond(request)) } }) };
}

export function reviewListener<Request>(protocol: ReviewProtocol<Request>): WebhookListener {
  return (request, response) => {
    void answer(protocol, request)
      .catch((error: unknown): Answer => ({ status: 500, text: `${messageOf(error)}\n` }))
      .then(({ status, text }) => {
        if (response.headersSent) return;
        const type = status === 200 ? "application/json" : "text/plain; charset=utf-8";
        response.writeHead(status, { "content-type": type, "content-length": Buffer.byteLength(text) });
        response.end(text);
      });
  };
}
