// Finds the object types of a page, with the code that `import` declares them by, and gives each a name and a place.
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { canonicalText, fromCanonicalText } from "../../core/json.js";
import { groupBy, sortedBy } from "../../core/order.js";
import { EACH, type FieldPath, showPath } from "../../core/path.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import { mapSchema } from "../../schema/walk.js";
import { type Declaration, Declarations, type Use } from "../typescript/declarations.js";
import { nameAll } from "../typescript/naming/names.js";
import { normalizeNode } from "../typescript/normalize.js";
import { readSchema } from "../typescript/shapes/read-schema.js";
import { fieldsOf, type Shape, ShapeTable, type Value } from "../typescript/shapes/shape.js";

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
  return "element" in value.shape.form ? innermost(value.shape.form.element) : value;
}

const stepsInto = ({ shape: { form } }: Value): FieldPath =>
  "element" in form ? [EACH, ...stepsInto(form.element)] : [];

/** The versions come by kind, and highest priority first. */
export function readRoots(crds: readonly DocumentedCrd[]): Root[] {
  const table = new ShapeTable();
  const sorted = sortedBy(crds, ({ crd: { metadata, spec } }) => `${spec.group} ${spec.names.kind} ${metadata.name}`);
  return sorted.flatMap(({ crd, resolved }) =>
    crd.spec.versions
      .toSorted((a, b) => compareVersionPriority(a.name, b.name))
      .map((version) => {
        // Equal schemas must be one shape, however their files spell them.
        const schema = fromCanonicalText(
          canonicalText(mapSchema(version.schema.openAPIV3Schema, normalizeNode)),
        ) as Schema;
        const source = resolved?.versions.find(({ name }) => name.value === version.name)?.schema;
        const { shape, description } = readSchema(schema, table, source);
        return { crd, version, schema, shape, description, uses: [], constraints: [], givenName: crd.spec.names.kind };
      }),
  );
}

/** As in `import`, each version of a group names its types alone. A type in several has its name from the highest. */
function namesOf(roots: readonly Root[]): Map<Shape, { name: string; root: Root }> {
  const named = new Map<Shape, { name: string; root: Root }>();
  const byPriority = roots.toSorted((a, b) => compareVersionPriority(a.version.name, b.version.name));
  for (const alike of groupBy(byPriority, ({ crd, version }) => `${crd.spec.group}/${version.name}`).values()) {
    for (const [{ shape, uses }, name] of nameAll(new Declarations(alike).all, [])) {
      if (uses.length > 0 && !named.has(shape)) named.set(shape, { name, root: alike[0] });
    }
  }
  return named;
}

function labelsOf(names: ReturnType<typeof namesOf>): Map<Shape, string> {
  const labelled = [...groupBy(names, ([, { name }]) => name).values()].flatMap((namesakes) => {
    const hasOneGroup = new Set(namesakes.map(([, { root }]) => root.crd.spec.group)).size === 1;
    return namesakes.map(([shape, { name, root }]) => {
      const version = hasOneGroup ? root.version.name : `${root.crd.spec.group}/${root.version.name}`;
      return [shape, namesakes.length > 1 ? `${name} (${version})` : name] as const;
    });
  });
  return new Map(labelled);
}

/** Each of `declarations` comes after those that use it. */
function onlyPaths(declarations: readonly Declaration[]): Map<Declaration, FieldPath> {
  const known = new Map<Declaration, FieldPath>();
  const pathOf = ({ owner, field }: Use): FieldPath | undefined => {
    const ownerPath = owner.uses.length === 0 ? [] : known.get(owner);
    const value = fieldsOf(owner.shape).find(({ name }) => name === field)?.value;
    return ownerPath && value && [...ownerPath, field, ...stepsInto(value)];
  };
  for (const declaration of declarations) {
    const [first, ...others] = declaration.uses.map(pathOf);
    if (first && others.every((path) => path && showPath(path) === showPath(first))) known.set(declaration, first);
  }
  return known;
}

/** The types by their shapes, in the order in which the roots first refer to them. */
export function findTypes(roots: readonly Root[]): ReadonlyMap<Shape, NamedType> {
  const declarations = new Declarations(roots);
  const names = namesOf(roots);
  const labels = labelsOf(names);
  const paths = onlyPaths(declarations.all);
  const types = new Map<Shape, NamedType>();
  const visit = (owner: Shape, root: Root): void => {
    for (const { value } of fieldsOf(owner)) {
      const { shape } = innermost(value);
      const declaration = declarations.ofShape(shape);
      const known = types.get(shape);
      if (!declaration || known?.isShared || known?.home.crd === root.crd) continue;
      const onlyPath = paths.get(declaration);
      const [name = "", label = ""] = [names.get(shape)?.name, labels.get(shape)];
      types.set(
        shape,
        known ? { ...known, isShared: true } : { declaration, name, label, home: root, isShared: false, onlyPath },
      );
      visit(shape, root);
    }
  };
  for (const root of roots) visit(root.shape, root);
  return types;
}
