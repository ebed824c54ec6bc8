// A default, judged as the server judges it when a CRD is created. It gets no defaults of its own first, and its
// lists may have repeats. The server looks at the defaults under `properties` and `items`, and at no others.
import { isJsonObject, type JsonValue } from "../../core/json.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { asResource, isResource } from "./children.js";
import { decodeEmbedded, embeddedProblems } from "./embedded.js";
import { describeProblem, isRefusal, type Problem } from "./problem.js";
import { pruneUnknown } from "./prune.js";
import { ruleProblems } from "./rules.js";
import { schemaProblems } from "./schema/schema-problems.js";

export interface DefaultOptions {
  /** The schema is a version's `openAPIV3Schema` itself. */
  readonly isResourceRoot?: boolean;
  /**
   * For a default at or under the `apiVersion`, `kind` or `metadata` of the root or of an embedded resource: the way
   * from that resource to it, such as `["metadata", "finalizers", 0]`.
   */
  readonly metaPath?: DocumentPath;
}

export interface DefaultProblem {
  /** Within the default. */
  readonly at: DocumentPath;
  /** A sentence that starts with "The default". */
  readonly message: string;
  readonly fix?: string;
  /** The server may well accept it, so it is worth a warning only. */
  readonly uncertain?: boolean;
}

/** Unknown fields of metadata are dropped without a word. */
function resourceProblems(schema: Schema, value: JsonValue): Problem[] {
  const found: Problem[] = [];
  const decoded = decodeEmbedded(schema, value, [], found);
  return [...found.filter(({ kind }) => kind !== "unknown-field"), ...embeddedProblems(schema, decoded)];
}

/** Judges the default as a part of an otherwise valid resource. */
function metaFieldProblems(value: JsonValue, metaPath: DocumentPath): Problem[] {
  const part = metaPath.reduceRight<JsonValue>(
    (inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }),
    value,
  );
  const resource = { apiVersion: "v1", kind: "Kind", ...(isJsonObject(part) ? part : {}) };
  return resourceProblems(asResource({}), resource).map((problem) => ({
    ...problem,
    at: problem.at.slice(metaPath.length),
  }));
}

async function problemsOf(schema: Schema, value: JsonValue, metaPath: DocumentPath | undefined): Promise<Problem[]> {
  const unknown: Problem[] = [];
  if (!metaPath) pruneUnknown(schema, value, [], unknown);
  const malformed = metaPath ? metaFieldProblems(value, metaPath) : resourceProblems(schema, value);
  if (malformed.length > 0) return [...unknown, ...malformed];
  const decoded = decodeEmbedded(schema, value, [], []);
  // A pattern that does not compile is a fault of the schema, not of its default.
  const invalid = schemaProblems(schema, decoded, { at: [], isDefault: true }).filter(isRefusal);
  if (invalid.length > 0) return [...unknown, ...invalid];
  // A default must hold both when it stays on an update, and on a create.
  const options = { isResourceRoot: isResource(schema), ratchet: false };
  const onUpdate = await ruleProblems(schema, decoded, decoded, options);
  const onCreate = onUpdate.some(isRefusal) ? [] : await ruleProblems(schema, decoded, undefined, options);
  return [...unknown, ...(onCreate.some(isRefusal) ? onCreate : onUpdate)];
}

/** ajv, re2js and CEL are each loaded only if this value meets a keyword that needs them. */
export async function defaultProblems(
  schema: Schema,
  value: JsonValue,
  { isResourceRoot = false, metaPath }: DefaultOptions = {},
): Promise<DefaultProblem[]> {
  if (value === null) return [];
  const problems = await problemsOf(isResourceRoot ? asResource(schema) : schema, value, metaPath);
  return problems.map((problem) => {
    const { at, fix, uncertain, kind } = problem;
    const subject = at.length > 0 ? `The default's ${showPath(at)}` : "The default";
    const message = describeProblem(problem, kind === "rule" && !uncertain ? `${subject} breaks a rule` : subject);
    return { at, message, fix, uncertain };
  });
}
