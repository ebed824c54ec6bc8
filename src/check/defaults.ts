// A default must be a value that its field would accept.
import { defaultProblems } from "../admission/default-value.js";
import type { DocumentPath } from "../model/document-path.js";
import type { Flag } from "./finding.js";
import { isMetaField, lineageOf, type Site } from "./schema-sites.js";

/** For a node within the `apiVersion`, `kind` or `metadata` of a resource, the way there from that resource. */
function metaPathOf(lineage: readonly Site[]): DocumentPath | undefined {
  const start = lineage.findIndex(isMetaField);
  return start === -1 ? undefined : lineage.slice(start).map(({ steps: [, name = 0] }) => name);
}

export async function checkDefault(site: Site, flag: Flag): Promise<void> {
  const { schema, parent } = site;
  const lineage = lineageOf(site);
  const options = { isResourceRoot: !parent, metaPath: metaPathOf(lineage) };
  // The server does not look for defaults under a map's values.
  const isUnchecked = lineage.some(({ steps }) => steps[0] === "additionalProperties");
  for (const { at, message, fix, uncertain } of await defaultProblems(schema, schema.default ?? null, options)) {
    const severity = uncertain ? "warning" : undefined;
    flag(isUnchecked ? "unchecked-default" : "bad-default", { at: ["default", ...at], message, fix, severity });
  }
}
