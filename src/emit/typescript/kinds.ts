// Reads each version of a CRD as the interface that declares its kind.
import { ROOT_FIELDS } from "../../compiler/model/api.js";
import { sortedBy } from "../../core/order.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import { kindTags } from "./comments/kind-tags.js";
import type { Tag } from "./comments/values.js";
import type { Declaration } from "./declarations.js";
import { BUILT_IN_OBJECTS } from "./models/built-ins.js";
import { rawTags } from "./models/constraints.js";
import { readSchema } from "./models/read-schema.js";
import { fieldsOf, type ModelTable } from "./models/type-model.js";
import { NamePool, RESERVED_NAMES } from "./naming/reserved.js";
import { split } from "./naming/words.js";

/** The file of the types that several kinds of a version use. */
export const SHARED_FILE = "shared";

/** What a CRD adds to `apiVersion`, `kind` or `metadata`. */
export interface RootField {
  readonly name: string;
  readonly required: boolean;
  readonly description: string | undefined;
  readonly tags: readonly Tag[];
}

export interface Kind extends Declaration {
  readonly givenName: string;
  readonly version: string;
  readonly kind: string;
  /** Without a folder or an extension. */
  readonly file: string;
  readonly rootFields: readonly RootField[];
}

function rootFieldsOf({ properties = {}, required = [] }: Schema): RootField[] {
  return [...ROOT_FIELDS].flatMap(([name, usualType]) => {
    const { type, description, ...rest } = properties[name] ?? {};
    const raw = rawTags(type === usualType ? rest : ({ ...rest, type: type ?? null } as Schema));
    const field = { name, required: required.includes(name), description };
    const tags = field.required ? ["required", ...raw] : raw;
    return description === undefined && tags.length === 0 ? [] : [{ ...field, tags }];
  });
}

function readVersion(crd: Crd, version: CrdVersion, table: ModelTable): Omit<Kind, "givenName" | "file"> {
  const root = version.schema.openAPIV3Schema;
  const { model, description, constraints, annotations } = readSchema(root, table);
  const fields = fieldsOf(model).filter(({ name }) => !ROOT_FIELDS.has(name));
  return {
    version: version.name,
    kind: crd.spec.names.kind,
    model: table.intern({ is: "object", fields }),
    uses: [],
    description,
    constraints: [...kindTags(crd, version), ...constraints, ...annotations],
    rootFields: rootFieldsOf(root),
  };
}

/** `generate` takes a `FooList` with `items` for a list, not for a kind. */
function looksLikeList({ spec: { names, versions } }: Crd): boolean {
  return names.kind.endsWith("List") && versions.some(({ schema }) => schema.openAPIV3Schema.properties?.items);
}

/** The CRDs are those of one group. A kind has the same type name and file name in each of its versions. */
export function readKinds(crds: readonly Crd[], table: ModelTable): Kind[] {
  const typeNames = new NamePool([...RESERVED_NAMES, ...BUILT_IN_OBJECTS]);
  const fileNames = new NamePool([SHARED_FILE]);
  return sortedBy(crds, ({ spec }) => spec.names.kind).flatMap((crd) => {
    // The server accepts the Kelvin sign in a kind, since it lower-cases to k. Normalizing makes it an ASCII K.
    const words = split(crd.spec.names.kind.normalize());
    const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
    const givenName = typeNames.claim(looksLikeList(crd) ? [] : [name], `${name}Kind`);
    // VSphereMachine is in vsphere-machine.ts.
    const file = fileNames.claim([], words.join("-").toLowerCase().replace(/^(.)-/, "$1"));
    return crd.spec.versions.map((version) => ({ ...readVersion(crd, version, table), givenName, file }));
  });
}
