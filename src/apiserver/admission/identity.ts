// Upstream: none
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";

/** The type and the name of an object. A part that is missing, or is not text, is empty. */
export interface Identity {
  readonly apiVersion: string;
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

const textOf = (value: JsonValue | undefined): string => (typeof value === "string" ? value : "");

export function identityOf(value: JsonObject): Identity {
  const metadata = isJsonObject(value.metadata) ? value.metadata : {};
  const apiVersion = textOf(value.apiVersion);
  const slash = apiVersion.indexOf("/");
  return {
    apiVersion,
    group: apiVersion.slice(0, Math.max(slash, 0)),
    version: apiVersion.slice(slash + 1),
    kind: textOf(value.kind),
    namespace: textOf(metadata.namespace),
    name: textOf(metadata.name),
  };
}

/** Names an object in a message, as in `Machine web-1`. */
export function showIdentity({ kind, name }: Identity): string {
  return `${kind} ${name}`.trim() || "This object";
}
