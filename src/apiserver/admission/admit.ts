// Upstream: apiextensions-apiserver/pkg/registry/customresource/strategy.go Validate, ValidateUpdate, hasBlockingErr
// Upstream: apiextensions-apiserver/pkg/registry/customresource/status_strategy.go PrepareForUpdate, ValidateUpdate
//
// One create or update of a custom resource, in the order of the server's own steps.
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import { isError } from "../../core/finding.js";
import { type JsonObject, ownValue, withoutUndefined } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import type { Release } from "../../core/release.js";
import type { Schema } from "../../schema/crd.js";
import { VALIDATIONS } from "../../schema/keywords.js";
import { hasPassword, HIDDEN, redactedPart } from "../../schema/secrets.js";
import type { Engine } from "../engine.js";
import { hasFeature, SINCE } from "../features.js";
import { namingFirstRelease } from "../first-release.js";
import { hasRules } from "../has-rules.js";
import { ratcheted, sentenceAbout, type ValueFinding } from "../value-finding.js";
import { embeddedFindings } from "./embedded.js";
import type { Endpoint } from "./endpoints.js";
import { identityOf, showIdentity } from "./identity.js";
import { duplicateFindings } from "./list-types.js";
import { clientMetadata, createMetadataFindings, updateMetadataFindings, withGeneratedName } from "./own-metadata.js";
import { scaleFindings } from "./scale.js";
import { schemaFindings } from "./schema/schema-findings.js";
import { decodeResource, readBack, type Resource } from "./storage.js";

export interface Request extends Endpoint {
  readonly object: JsonObject;
  /** The stored object. With it the request is an update, and without it a create. */
  readonly old?: JsonObject;
  /** Whether it goes to the status subresource. Without `old`, it then writes the object's first status. */
  readonly isStatusUpdate?: boolean;
  /** Whether the user accepts this code at this path. Such a finding is left out. */
  readonly isMeant?: (code: DiagnosticCode, at: DocumentPath) => boolean;
}

export interface Admission {
  /** The server refuses the request if any of these is an error, or may if it is `verdict-unknown`. Their messages are whole sentences. */
  readonly findings: readonly ValueFinding[];
  /** The object that the server would return, without the metadata that it sets itself. */
  readonly stored: () => JsonObject;
}

/** After one of these fails, the value may not have the type that the rules expect, so the server runs no rule. */
const KEYWORDS_THAT_STOP_RULES = ["type", "format", "enum", "required", "maxLength", "maxItems", "maxProperties"];

/** The releases that accept some resource which the one before them refuses. */
const MORE_LENIENT = [
  SINCE.searchPastEnd,
  SINCE.statusRatcheting,
  SINCE.lastIndexInEmptyString,
  SINCE.bareMacAddresses,
  SINCE.correctedListOperations,
];

function storedBefore({ crd, version, object, old, isStatusUpdate }: Request): Resource | undefined {
  // A status can only be written to an object that exists.
  const stored = old ?? (isStatusUpdate ? withoutUndefined({ ...object, status: undefined }) : undefined);
  return stored && readBack(crd, version, stored);
}

/** The status subresource changes only the status, and where there is one, the main endpoint changes only the rest. */
function mergeWithStored({ version, isStatusUpdate }: Request, sent: Resource, old: Resource | undefined): Resource {
  if (isStatusUpdate && old) return withoutUndefined({ ...old, status: sent.status });
  return version.subresources?.status ? withoutUndefined({ ...sent, status: old?.status }) : sent;
}

/** The values that validation compares. */
interface Change {
  readonly resource: Resource;
  readonly old: Resource | undefined;
  readonly release: Release;
  /** Whether an invalid value may stay as it was. */
  readonly ratchet: boolean;
}

function statusFindings(schema: Schema, { resource: { status }, old, release, ratchet }: Change): ValueFinding[] {
  const statusSchema = ownValue(schema.properties, "status");
  if (statusSchema === undefined || status === undefined) return [];
  return schemaFindings(statusSchema, status, { at: ["status"], old: ratchet ? old?.status : undefined, release });
}

/** If the old object repeats any item, the server accepts all repeats in the new one. */
function repeatedItemFindings(schema: Schema, { resource, old }: Change): ValueFinding[] {
  const findings = duplicateFindings(schema, resource);
  const areAccepted = findings.length > 0 && old !== undefined && duplicateFindings(schema, old).length > 0;
  return areAccepted ? findings.map(ratcheted) : findings;
}

function structureFindings(request: Request, change: Change): ValueFinding[] {
  const { version, isStatusUpdate = false } = request;
  const { resource, old, release } = change;
  const schema = version.schema.openAPIV3Schema;
  return [
    ...(isStatusUpdate ? statusFindings(schema, change) : schemaFindings(schema, resource, { old, release })),
    ...scaleFindings(version.subresources?.scale, resource, isStatusUpdate),
    ...(isStatusUpdate ? [] : embeddedFindings(schema, resource)),
    ...repeatedItemFindings(schema, change),
  ];
}

function ruleFindings(schema: Schema, { resource, old, release, ratchet }: Change, engine: Engine): ValueFinding[] {
  if (!hasRules(schema)) return [];
  return engine.runRules(schema, resource, old, { isResourceRoot: true, ratchet, release });
}

function stopsRules(finding: ValueFinding): boolean {
  return isError(finding) && KEYWORDS_THAT_STOP_RULES.includes(finding.keyword ?? "");
}

function deprecationFindings({ version, object }: Request): ValueFinding[] {
  if (!version.deprecated) return [];
  const { apiVersion, kind } = identityOf(object);
  const { deprecationWarning: message = `${apiVersion} ${kind} is deprecated.` } = version;
  return [{ code: "version-deprecated", at: ["apiVersion"], message }];
}

/** In YAML's `{password:abc}` and `{password: a,bc}`, a password or its end becomes a key that has no value. */
function shownPathOf({ code, at }: ValueFinding, { version, object }: Request): DocumentPath {
  const mayBeSecret =
    code === "undeclared-field" && hasPassword(version.schema.openAPIV3Schema) && redactedPart(object, at) === null;
  return mayBeSecret ? at.with(-1, HIDDEN) : at;
}

function withSubject(finding: ValueFinding, request: Request): ValueFinding {
  const path = shownPathOf(finding, request);
  const subject = showPath(path) || showIdentity(identityOf(request.object));
  return { ...finding, path, message: sentenceAbout(subject, finding) };
}

/**
 * Limits the findings, since messages for a million wrong items would not fit in memory. One extra finding shows that
 * there are more. The limit is per code and severity, so that allowed findings cannot crowd out an error.
 */
function firstOfEachSort(findings: readonly ValueFinding[]): ValueFinding[] {
  const counts = new Map<string, number>();
  return findings.filter((finding) => {
    const sort = `${finding.code} ${isError(finding)}`;
    const count = counts.get(sort) ?? 0;
    counts.set(sort, count + 1);
    return count <= LIMITS.diagnostics;
  });
}

/** A rule or a pattern that could not be run does not count as passed, since the server may refuse the value. */
function failingIfNotRun(finding: ValueFinding): ValueFinding {
  const wasNotRun = finding.code === "verdict-unknown" && [VALIDATIONS, "pattern"].includes(finding.keyword ?? "");
  return wasNotRun ? { ...finding, severity: "error" } : finding;
}

/** The `engine` must be loaded for the schema of the request's version. */
export function admit(request: Request, engine: Engine): Admission {
  const { crd, version, object } = request;
  const undecodable: ValueFinding[] = [];
  const sent = decodeResource(version, object, undecodable);
  const old = storedBefore(request);
  const content = mergeWithStored(request, sent, old);
  const metadata = clientMetadata(content.metadata, crd.spec.scope === "Namespaced");
  const values = {
    resource: { ...content, metadata: withGeneratedName(metadata) },
    // Stored metadata always has fields that no schema declares, so ratcheting never finds the root unchanged.
    old: old && { ...old, metadata: { ...old.metadata, uid: old.metadata.uid ?? "" } },
  };

  const ofMetadata = old
    ? updateMetadataFindings(content.metadata, metadata, old.metadata)
    : createMetadataFindings(values.resource.metadata);
  const findingsIn = (release: Release): ValueFinding[] => {
    const ratchet = old !== undefined && (!request.isStatusUpdate || hasFeature(release, "statusRatcheting"));
    const change = { ...values, release, ratchet };
    const beforeRules = [...undecodable, ...ofMetadata, ...structureFindings(request, change)];
    const ofRules = beforeRules.some(stopsRules) ? [] : ruleFindings(version.schema.openAPIV3Schema, change, engine);
    const open = [...beforeRules, ...ofRules].filter(({ code, at }) => !request.isMeant?.(code, at));
    return firstOfEachSort(open).map((each) => withSubject(each, request));
  };
  return {
    findings: [
      ...deprecationFindings(request),
      ...namingFirstRelease(engine.release, findingsIn, MORE_LENIENT).map(failingIfNotRun),
    ],
    stored: () => readBack(crd, version, { ...content, metadata }),
  };
}
