import { generateFrom, widget } from "./project.js";

/** The diagnostics of `types`, and the schema of their type `Spec` once each code among those is allowed. */
export async function specDespite(types, files = {}) {
  const all = { ...widget(types), ...files };
  const first = await generateFrom(all);
  const { diagnostics } = first;
  const { crds } =
    first.crds.length > 0 ? first : await generateFrom(all, { allow: diagnostics.map(({ code }) => code) });
  return { diagnostics, spec: crds[0]?.crd.spec.versions[0].schema.openAPIV3Schema.properties.spec };
}
