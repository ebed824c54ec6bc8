// One create or update of a custom resource, step by step as the server takes it.
import { type JsonObject, ownValue, withoutUndefined } from "../../core/json.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import { embeddedProblems } from "./embedded.js";
import { duplicateProblems } from "./list-types.js";
import { clientMetadata, createMetadataProblems, updateMetadataProblems, withGeneratedName } from "./own-metadata.js";
import { isRefusal, type Problem } from "./problem.js";
import { ruleProblems } from "./rules.js";
import { scaleProblems } from "./scale.js";
import { schemaProblems } from "./schema/schema-problems.js";
import { decodeResource, readBack, type Resource } from "./storage.js";

export interface Request {
  readonly crd: Crd;
  readonly version: CrdVersion;
  readonly object: JsonObject;
  /** Makes it an update of this stored object. */
  readonly old?: JsonObject;
  /** The update goes to the status subresource. */
  readonly isStatusUpdate?: boolean;
}

export interface Admission {
  readonly problems: readonly Problem[];
  /** What the server would answer with, but for the metadata that it sets itself. */
  readonly stored: () => JsonObject;
}

/** After one of these fails, the value may not be what the rules were compiled for, and the server runs none. */
const STOPS_RULES = ["type", "format", "enum", "required", "maxLength", "maxItems", "maxProperties"];

/** With a status subresource, each of the two endpoints ignores the other's part. */
function merged({ version, isStatusUpdate }: Request, sent: Resource, old: Resource | undefined): Resource {
  if (isStatusUpdate && old) return withoutUndefined({ ...old, status: sent.status });
  return version.subresources?.status ? withoutUndefined({ ...sent, status: old?.status }) : sent;
}

function statusProblems(schema: Schema, { status }: Resource, old: Resource | undefined): Problem[] {
  const statusSchema = ownValue(schema.properties, "status");
  if (statusSchema === undefined || status === undefined) return [];
  return schemaProblems(statusSchema, status, { at: ["status"], old: old?.status });
}

/** One repeat in the old object excuses all repeats in the new one. */
function repeats(schema: Schema, resource: Resource, old: Resource | undefined): Problem[] {
  const problems = duplicateProblems(schema, resource);
  const areForgiven = problems.length > 0 && old !== undefined && duplicateProblems(schema, old).length > 0;
  return areForgiven ? problems.map((problem) => ({ ...problem, ratcheted: true })) : problems;
}

function structureProblems(request: Request, resource: Resource, old: Resource | undefined): Problem[] {
  const { version, isStatusUpdate = false } = request;
  const schema = version.schema.openAPIV3Schema;
  return [
    ...(isStatusUpdate ? statusProblems(schema, resource, old) : schemaProblems(schema, resource, { at: [], old })),
    ...scaleProblems(version.subresources?.scale, resource, isStatusUpdate),
    ...(isStatusUpdate ? [] : embeddedProblems(schema, resource)),
    ...repeats(schema, resource, old),
  ];
}

export async function admit(request: Request): Promise<Admission> {
  const { crd, version, object } = request;
  const unreadable: Problem[] = [];
  const sent = decodeResource(version, object, unreadable);
  const old = request.old && readBack(crd, version, request.old);
  const content = merged(request, sent, old);
  const metadata = clientMetadata(content.metadata, crd.spec.scope === "Namespaced");
  const resource = { ...content, metadata: withGeneratedName(metadata) };
  // The stored metadata has fields that no schema declares, so the resource as a whole is never unchanged.
  const before = old && { ...old, metadata: { ...old.metadata, uid: old.metadata.uid ?? "" } };

  const problems = [
    ...unreadable,
    ...(old
      ? updateMetadataProblems(content.metadata, metadata, old.metadata)
      : createMetadataProblems(resource.metadata)),
    ...structureProblems(request, resource, before),
  ];
  const stopsRules = problems.some((problem) => isRefusal(problem) && STOPS_RULES.includes(problem.keyword ?? ""));
  const options = { isResourceRoot: true, ratchet: old !== undefined };
  const broken = stopsRules ? [] : await ruleProblems(version.schema.openAPIV3Schema, resource, before, options);
  return { problems: [...problems, ...broken], stored: () => readBack(crd, version, { ...content, metadata }) };
}
