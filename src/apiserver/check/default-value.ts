// Upstream: apiextensions-apiserver/pkg/apiserver/schema/defaulting/validation.go validate
//
// Validates a default as the server does when a CRD is created. No defaults are applied to it first, and its lists may
// repeat items.
import { type Finding, isError } from "../../core/finding.js";
import { isJsonObject, type JsonValue } from "../../core/json.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import { suggestionFor } from "../../core/suggest.js";
import type { Schema } from "../../schema/crd.js";
import { decodeEmbedded, embeddedFindings } from "../admission/embedded.js";
import { pruneUnknown } from "../admission/prune.js";
import { asResource, isEmbeddedResource } from "../admission/resource-schema.js";
import { schemaFindings } from "../admission/schema/schema-findings.js";
import type { Engine } from "../engine.js";
import { hasRules } from "../has-rules.js";
import { sentenceAbout, type ValueFinding } from "../value-finding.js";

export interface DefaultContext {
  readonly engine: Engine;
  /** Whether the schema is a version's `openAPIV3Schema` itself. */
  readonly isResourceRoot?: boolean;
  /**
   * For a default at or under the `apiVersion`, `kind` or `metadata` of the root or of an embedded resource: the path
   * from that resource to it, such as `["metadata", "finalizers", 0]`.
   */
  readonly metaPath?: DocumentPath;
}

/** In a default, the server drops unknown fields of metadata and does not report them. */
function resourceFindings(schema: Schema, value: JsonValue): ValueFinding[] {
  const found: ValueFinding[] = [];
  const decoded = decodeEmbedded(schema, value, [], found);
  return [...found.filter(({ code }) => code !== "undeclared-field"), ...embeddedFindings(schema, decoded)];
}

/** Validates the default as a part of an otherwise valid resource. */
function metaFieldFindings(value: JsonValue, metaPath: DocumentPath): ValueFinding[] {
  const part = metaPath.reduceRight<JsonValue>(
    (inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }),
    value,
  );
  const resource = { apiVersion: "v1", kind: "Kind", ...(isJsonObject(part) ? part : {}) };
  return resourceFindings(asResource({}), resource).map((finding) => ({
    ...finding,
    at: finding.at.slice(metaPath.length),
  }));
}

/** A default must pass the rules both on an update that keeps it, and on a create. */
function ruleFindings(schema: Schema, value: JsonValue, engine: Engine): ValueFinding[] {
  if (!hasRules(schema)) return [];
  const options = { isResourceRoot: isEmbeddedResource(schema), ratchet: false, release: engine.release };
  const onUpdate = engine.runRules(schema, value, value, options);
  const onCreate = onUpdate.some(isError) ? [] : engine.runRules(schema, value, undefined, options);
  return onCreate.some(isError) ? onCreate : onUpdate;
}

function valueFindings(schema: Schema, value: JsonValue, { engine, metaPath }: DefaultContext): ValueFinding[] {
  const unknown: ValueFinding[] = [];
  if (!metaPath) pruneUnknown(schema, value, [], unknown);
  const malformed = metaPath ? metaFieldFindings(value, metaPath) : resourceFindings(schema, value);
  if (malformed.length > 0) return [...unknown, ...malformed];
  const decoded = decodeEmbedded(schema, value, [], []);
  // Only errors count: a pattern that does not compile is a fault of the schema, not of its default.
  const invalid = schemaFindings(schema, decoded, { isDefault: true, release: engine.release }).filter(isError);
  return [...unknown, ...(invalid.length > 0 ? invalid : ruleFindings(schema, decoded, engine))];
}

/** The findings' paths start at the default. */
export function defaultFindings(schema: Schema, value: JsonValue, context: DefaultContext): Finding[] {
  if (value === null) return [];
  return valueFindings(context.isResourceRoot ? asResource(schema) : schema, value, context).map((finding) => {
    const { code, at, fix } = finding;
    const subject = at.length > 0 ? `The default's ${showPath(at)}` : "The default";
    const message = sentenceAbout(code === "rule-violation" ? `${subject} breaks a rule` : subject, finding);
    const words = finding.keyword === "enum" ? (schema.enum ?? []).filter((each) => typeof each === "string") : [];
    // The finding has no fix for a password, whose choices are secrets.
    const suggestion = fix !== undefined && typeof value === "string" ? suggestionFor(value, words) : undefined;
    return { code: isError(finding) ? "bad-default" : "doubtful-default", at, message, fix, suggestion };
  });
}
