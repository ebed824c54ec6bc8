/** A CRD of the kind Widget with this schema for its spec. `version` and `root` add to its version and its schema. */
export function widgetCrd(spec, version = {}, root = {}) {
  const openAPIV3Schema = { type: "object", ...root, properties: { spec, ...root.properties } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, ...version }],
    },
  };
}
