import { BUILT_IN_OBJECTS } from "../../emit/typescript/models/built-ins.js";
import type { Schema } from "../../schema/crd.js";
import { compileSources } from "./compile-sources.js";

/**
 * An object schema with one field for each object type that crdgen exports. It is compiled from the types
 * themselves, so it cannot differ from what `generate` writes for them.
 */
export async function compileBuiltIns(): Promise<Schema> {
  const text = `import type * as crdgen from "crdgen";
    export interface Probe extends crdgen.Resource<"example.com/v1"> {
      spec: { ${BUILT_IN_OBJECTS.map((name) => `${name}: crdgen.${name}`).join("; ")} };
    }`;
  const { crds } = await compileSources([{ path: "probe.ts", text }]);
  const spec = crds[0]?.spec.versions[0]?.schema.openAPIV3Schema.properties?.spec;
  if (!spec) throw new Error("The built-in types do not generate.");
  return spec;
}
