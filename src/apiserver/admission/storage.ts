// Upstream: apiextensions-apiserver/pkg/apiserver/customresource_handler.go unstructuredSchemaCoercer.apply
// What the server does to a resource when it decodes it, and when it reads it back from storage.
import type { JsonObject } from "../../core/json.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import type { ValueFinding } from "../value-finding.js";
import { applyDefaults } from "./apply-defaults.js";
import { decodeMetadata } from "./decode-metadata.js";
import { decodeEmbedded } from "./embedded.js";
import type { Metadata } from "./object-meta.js";
import { pruneNulls, pruneUnknown } from "./prune.js";
import { asResource } from "./resource-schema.js";

export type Resource = JsonObject & { readonly metadata: Metadata };

function pruned(schema: Schema, object: JsonObject, findings: ValueFinding[]): Resource {
  const known = pruneNulls(schema, pruneUnknown(asResource(schema), object, [], findings));
  const metadata = decodeMetadata(object.metadata, ["metadata"], findings);
  return { ...(decodeEmbedded(schema, known, [], findings) as JsonObject), metadata };
}

/** Prunes the object and then applies defaults. It reports what strict field validation refuses. */
export function decodeResource(version: CrdVersion, object: JsonObject, findings: ValueFinding[]): Resource {
  const schema = version.schema.openAPIV3Schema;
  return applyDefaults(schema, pruned(schema, object, findings)) as Resource;
}

export function convertsByWebhook(crd: Crd): boolean {
  return crd.spec.conversion?.strategy === "Webhook";
}

/** A conversion webhook's effect is unknown, so with one an object is assumed to stay in its own version. */
export function storageVersionFor(crd: Crd, version: CrdVersion): CrdVersion {
  return convertsByWebhook(crd) ? version : (crd.spec.versions.find((each) => each.storage) ?? version);
}

/** The object as a client of this version reads it once it is stored: pruned and defaulted by the storage version. */
export function readBack(crd: Crd, version: CrdVersion, object: JsonObject): Resource {
  const storage = storageVersionFor(crd, version);
  const stored = { ...decodeResource(storage, object, []), apiVersion: `${crd.spec.group}/${version.name}` };
  return storage === version ? stored : pruned(version.schema.openAPIV3Schema, stored, []);
}
