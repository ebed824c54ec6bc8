// Finds the object types of a page, using the same code as `import`, and gives each a name and a section.
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { canonicalText, fromCanonicalText } from "../../core/json.js";
import { groupBy, sortedBy } from "../../core/order.js";
import { EACH, type FieldPath, showPath } from "../../core/path.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import { mapSchema } from "../../schema/walk.js";
import { type Declaration, Declarations, type Use } from "../typescript/declarations.js";
import { readSchema } from "../typescript/models/read-schema.js";
import { fieldsOf, ModelTable, type TypeModel, type Value } from "../typescript/models/type-model.js";
import { nameAll } from "../typescript/naming/names.js";
import { normalizeNode } from "../typescript/normalize.js";

export interface DocumentedCrd {
  readonly crd: Crd;
  /** What the sources say beyond the CRD: the names of types, and which fields are deprecated. */
  readonly resolved?: ResolvedCrd;
}

/** One version of one kind. */
export interface Root extends Declaration {
  readonly crd: Crd;
  readonly version: CrdVersion;
  readonly schema: Schema;
}

export interface NamedType {
  readonly declaration: Declaration;
  readonly name: string;
  /** The name, with its version or group if another type on the page has the same. */
  readonly label: string;
  /** The first version that uses it. */
  readonly home: Root;
  /** Several kinds use it. */
  readonly isShared: boolean;
  /** Its path, if that is the same in all its uses. */
  readonly onlyPath: FieldPath | undefined;
}

/** Looks through any lists and maps. */
export function innermost(value: Value): Value {
  return "element" in value.model.form ? innermost(value.model.form.element) : value;
}

const stepsInto = ({ model: { form } }: Value): FieldPath =>
  "element" in form ? [EACH, ...stepsInto(form.element)] : [];

/** The versions come by kind, and highest priority first. */
export function readRoots(crds: readonly DocumentedCrd[]): Root[] {
  const table = new ModelTable();
  const sorted = sortedBy(crds, ({ crd: { metadata, spec } }) => `${spec.group} ${spec.names.kind} ${metadata.name}`);
  return sorted.flatMap(({ crd, resolved }) =>
    crd.spec.versions
      .toSorted((a, b) => compareVersionPriority(a.name, b.name))
      .map((version) => {
        // Equal schemas must be one model, however their files spell them.
        const schema = fromCanonicalText(
          canonicalText(mapSchema(version.schema.openAPIV3Schema, normalizeNode)),
        ) as Schema;
        const source = resolved?.versions.find(({ name }) => name.value === version.name)?.schema;
        const { model, description } = readSchema(schema, table, source);
        return { crd, version, schema, model, description, uses: [], constraints: [], givenName: crd.spec.names.kind };
      }),
  );
}

/** As in `import`, each version of a group names its types alone. A type in several has its name from the highest. */
function namesOf(roots: readonly Root[]): Map<TypeModel, { name: string; root: Root }> {
  const named = new Map<TypeModel, { name: string; root: Root }>();
  const byPriority = roots.toSorted((a, b) => compareVersionPriority(a.version.name, b.version.name));
  for (const alike of groupBy(byPriority, ({ crd, version }) => `${crd.spec.group}/${version.name}`).values()) {
    for (const [{ model, uses }, name] of nameAll(new Declarations(alike).all, [])) {
      if (uses.length > 0 && !named.has(model)) named.set(model, { name, root: alike[0] });
    }
  }
  return named;
}

function labelsOf(names: ReturnType<typeof namesOf>): Map<TypeModel, string> {
  const labelled = [...groupBy(names, ([, { name }]) => name).values()].flatMap((namesakes) => {
    const hasOneGroup = new Set(namesakes.map(([, { root }]) => root.crd.spec.group)).size === 1;
    return namesakes.map(([model, { name, root }]) => {
      const version = hasOneGroup ? root.version.name : `${root.crd.spec.group}/${root.version.name}`;
      return [model, namesakes.length > 1 ? `${name} (${version})` : name] as const;
    });
  });
  return new Map(labelled);
}

/** Each of `declarations` comes after those that use it. */
function onlyPaths(declarations: readonly Declaration[]): Map<Declaration, FieldPath> {
  const known = new Map<Declaration, FieldPath>();
  const pathOf = ({ owner, field }: Use): FieldPath | undefined => {
    const ownerPath = owner.uses.length === 0 ? [] : known.get(owner);
    const value = fieldsOf(owner.model).find(({ name }) => name === field)?.value;
    return ownerPath && value && [...ownerPath, field, ...stepsInto(value)];
  };
  for (const declaration of declarations) {
    const [first, ...others] = declaration.uses.map(pathOf);
    if (first && others.every((path) => path && showPath(path) === showPath(first))) known.set(declaration, first);
  }
  return known;
}

/** The types by their models, in the order in which the roots first refer to them. */
export function findTypes(roots: readonly Root[]): ReadonlyMap<TypeModel, NamedType> {
  const declarations = new Declarations(roots);
  const names = namesOf(roots);
  const labels = labelsOf(names);
  const paths = onlyPaths(declarations.all);
  const types = new Map<TypeModel, NamedType>();
  const visit = (owner: TypeModel, root: Root): void => {
    for (const { value } of fieldsOf(owner)) {
      const { model } = innermost(value);
      const declaration = declarations.ofModel(model);
      const known = types.get(model);
      if (!declaration || known?.isShared || known?.home.crd === root.crd) continue;
      const onlyPath = paths.get(declaration);
      const [name = "", label = ""] = [names.get(model)?.name, labels.get(model)];
      types.set(
        model,
        known ? { ...known, isShared: true } : { declaration, name, label, home: root, isShared: false, onlyPath },
      );
      visit(model, root);
    }
  };
  for (const root of roots) visit(root.model, root);
  return types;
}
