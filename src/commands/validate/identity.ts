import { isJsonObject, type JsonValue } from "../../core/json.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";

/** What an object says that it is. A part that is missing, or is not text, is empty. */
export interface Identity {
  readonly apiVersion: string;
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

const textOf = (value: JsonValue | undefined): string => (typeof value === "string" ? value : "");

export function identityOf({ value }: Manifest): Identity {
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

/** As in `Machine web-1`. */
export function showIdentity({ kind, name }: Identity): string {
  return `${kind} ${name}`.trim() || "This object";
}
