/** A sound CRD with this schema for `spec`. The other arguments are laid over their parts of it. */
export function kiteCrd({ field = { type: "string" }, root = {}, version = {}, spec = {}, metadata = {} } = {}) {
  const openAPIV3Schema = { type: "object", properties: { spec: field }, ...root };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `kites.${spec.group ?? "example.com"}`, ...metadata },
    spec: {
      group: "example.com",
      scope: "Cluster",
      names: { kind: "Kite", plural: "kites" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, ...version }],
      ...spec,
    },
  };
}

/** One with a version for each of these descriptions, and little else. */
export function heavyCrd(...descriptions) {
  const versions = descriptions.map((description, index) => ({
    ...kiteCrd({ field: { type: "string", description } }).spec.versions[0],
    name: `v${index + 1}`,
    storage: index === 0,
  }));
  return kiteCrd({ spec: { versions } });
}
