// A default must be a value that its field would accept.
import type { Reporter } from "../../core/finding.js";
import type { DocumentPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { ancestorsOf, cursorsIn, isMetaField, type SchemaCursor } from "../../schema/walk.js";
import { defaultProblems } from "../admission/default-value.js";

/** For a node within the `apiVersion`, `kind` or `metadata` of a resource, the way there from that resource. */
function metaPathOf(lineage: readonly SchemaCursor[]): DocumentPath | undefined {
  const start = lineage.findIndex(isMetaField);
  return start === -1 ? undefined : lineage.slice(start).map(({ steps: [, name = 0] }) => name);
}

/** To judge a default, the server leaves out an `additionalProperties: false` that stands inside a junctor. */
function withOpenBranches(schema: Schema): Schema {
  const closedBranches = (root: Schema): SchemaCursor[] =>
    cursorsIn(root).filter((site) => site.junctor && site.schema.additionalProperties === false);
  if (closedBranches(schema).length === 0) return schema;
  const copy = structuredClone(schema);
  for (const branch of closedBranches(copy)) Object.assign(branch.schema, { additionalProperties: undefined });
  return copy;
}

export async function checkDefault(site: SchemaCursor, flag: Reporter): Promise<void> {
  const { schema, parent } = site;
  const lineage = ancestorsOf(site);
  const options = { isResourceRoot: !parent, metaPath: metaPathOf(lineage) };
  // The server does not look for defaults under a map's values.
  const isUnchecked = lineage.some(({ steps }) => steps[0] === "additionalProperties");
  const problems = await defaultProblems(withOpenBranches(schema), schema.default ?? null, options);
  for (const { at, message, fix, uncertain } of problems) {
    const isRefused = !isUnchecked && !uncertain;
    flag(isRefused ? "bad-default" : "doubtful-default", { at: ["default", ...at], message, fix });
  }
}
