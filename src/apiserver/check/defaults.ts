// Upstream: apiextensions-apiserver/pkg/apiserver/schema/defaulting/validation.go ValidateDefaults
//
// A default must be a value that its field would accept.
import type { Reporter } from "../../core/finding.js";
import type { DocumentPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { ancestorsOf, cursorsIn, isMetaField, type SchemaCursor } from "../../schema/walk.js";
import type { Engine } from "../engine.js";
import { defaultFindings } from "./default-value.js";

/** For a node within the `apiVersion`, `kind` or `metadata` of a resource, gives its path from that resource. */
function metaPathOf(ancestors: readonly SchemaCursor[]): DocumentPath | undefined {
  const start = ancestors.findIndex(isMetaField);
  return start === -1 ? undefined : ancestors.slice(start).map(({ steps: [, name = 0] }) => name);
}

/** When it validates a default, the server leaves out an `additionalProperties: false` that is inside a junctor. */
function withOpenBranches(schema: Schema): Schema {
  const closedBranches = (root: Schema): SchemaCursor[] =>
    cursorsIn(root).filter((cursor) => cursor.junctor && cursor.schema.additionalProperties === false);
  if (closedBranches(schema).length === 0) return schema;
  const copy = structuredClone(schema);
  for (const branch of closedBranches(copy)) Object.assign(branch.schema, { additionalProperties: undefined });
  return copy;
}

export function checkDefault(cursor: SchemaCursor, report: Reporter, engine: Engine): void {
  const { schema, parent } = cursor;
  const ancestors = ancestorsOf(cursor);
  const context = { engine, isResourceRoot: !parent, metaPath: metaPathOf(ancestors) };
  // The server does not look for defaults under a map's values.
  const isUnchecked = ancestors.some(({ steps }) => steps[0] === "additionalProperties");
  for (const { code, ...finding } of defaultFindings(withOpenBranches(schema), schema.default ?? null, context)) {
    report(isUnchecked && code === "bad-default" ? "bad-map-default" : code, {
      ...finding,
      at: ["default", ...finding.at],
    });
  }
}
