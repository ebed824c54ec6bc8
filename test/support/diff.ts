import { shownField } from "../../src/analysis/diff/change.js";
import { compareCrds } from "../../src/analysis/diff/compare-crds.js";

/** A CRD whose versions each have `spec` as the schema of .spec, or `root` as the whole schema. */
export function kite({ versions = [{}], ...overrides } = {}) {
  const version = ({ spec = { type: "object" }, root = { type: "object", properties: { spec } }, ...rest }, index) => ({
    name: "v1",
    served: true,
    storage: index === 0,
    schema: { openAPIV3Schema: root },
    ...rest,
  });
  const names = { kind: "Kite", plural: "kites", ...overrides.names };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${names.plural}.example.com` },
    spec: { group: "example.com", scope: "Namespaced", ...overrides, names, versions: versions.map(version) },
  };
}

export const kiteWith = (spec) => kite({ versions: [{ spec }] });

/** The breaking and risky changes, each as its code and its path or version. */
export async function problems(before, after) {
  return (await compareCrds(before, after))
    .filter(({ level }) => level !== "info")
    .map((change) => `${change.code} ${shownField(change) ?? change.version ?? ""}`.trim());
}

export const json = (...crds) => crds.map((crd) => JSON.stringify(crd, null, 1)).join("\n---\n");
export const fields = (...names) =>
  kiteWith({ type: "object", properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])) });
