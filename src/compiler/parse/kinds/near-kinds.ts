// Reports types that seem meant as kinds and are not, since each would be a CRD that is silently missing.
import { isBuiltin } from "node:module";
import { MODULE_FILE } from "../../../core/generated-header.js";
import { basename, dirname, resolve } from "../../../core/portable-path.js";
import { nearMiss } from "../../../core/suggest.js";
import { isKubernetesVersion } from "../../../schema/version-order.js";
import { reportMisplaced } from "../../markers/comments.js";
import type { Marker } from "../../markers/marker.js";
import { ROOT_FIELDS } from "../../model/api.js";
import { folderOf } from "../comments/folder-markers.js";
import {
  interfacesOf,
  nameOf,
  type TS,
  ts,
  typeArgumentsOf,
  type TypeDeclaration,
  typeParametersOf,
} from "../compiler.js";
import type { ParseRun } from "../run.js";
import { has, type Member, NO_BINDINGS, type TypeShape } from "../shapes/shape.js";
import { referencedName } from "../sources/scope.js";
import { parentsOf } from "./ancestry.js";
import { isResource, membersOf } from "./computed-kinds.js";

const isNewVersion = (declaration: TS.Node, kind: TS.Node): boolean =>
  nameOf(kind) === nameOf(declaration) && folderOf(kind) !== folderOf(declaration);

function declaredShape(run: ParseRun, declaration: TS.Node): TypeShape {
  const { declarations } = run.scope.lookUp(ts.getNameOfDeclaration(declaration as TS.Declaration) ?? declaration);
  const parts = declarations.includes(declaration) ? declarations : [declaration];
  return run.shapes.declaredShape(parts, [], { node: declaration, bindings: NO_BINDINGS });
}

/**
 * Whether a type looks like a new kind. It does not if it only reshapes a kind's fields, is the kind's list, or has the
 * kind's own literal apiVersion and kind.
 */
function addsToKind(run: ParseRun, declaration: TypeDeclaration, shape: TypeShape): boolean {
  const { shapes, ancestry } = run;
  const members = membersOf(shape);
  const identity = members.filter(({ name }) => name === "apiVersion" || name === "kind");
  const kind = ancestry.kindBehind(declaration, shape);
  if (!kind) return identity.length > 0 && members.some(({ name }) => !ROOT_FIELDS.has(name));
  if (isNewVersion(declaration, kind)) return true;
  const nodeOf = ({ declarations }: Member): TS.Node | undefined => declarations.at(-1)?.node;
  const known = membersOf(declaredShape(run, kind)).map(nodeOf);
  const added = members.filter((member) => member.name !== "metadata" && !known.includes(nodeOf(member)));
  const isFixed = (member: Member): boolean =>
    !added.includes(member) && shapes.alternativesOf(member.type).some((each) => has(shapes.shapeOf(each), "literal"));
  const isList = nameOf(declaration).endsWith("List") && added.some(({ name }) => name === "items");
  return identity.length > 0 && added.length > 0 && identity.filter(isFixed).length < 2 && !isList;
}

/** `utility` is a base such as `Omit<Machine, "spec">`. An alias of just that adds nothing, and needs no checker. */
function mayStartKind(run: ParseRun, declaration: TypeDeclaration, utility: TS.Node): boolean {
  if (utility.parent !== declaration)
    return typeParametersOf(declaration).length === 0 && addsToKind(run, declaration, declaredShape(run, declaration));
  const kinds = run.ancestry.operandsOf(utility).flatMap((operand) => run.ancestry.declarationsOf(operand));
  return isKubernetesVersion(basename(folderOf(declaration))) && kinds.some((kind) => isNewVersion(declaration, kind));
}

export function reportUnknownBases(run: ParseRun, declaration: TypeDeclaration): void {
  if (ts.isClassDeclaration(declaration)) return;
  for (const parent of parentsOf(declaration)) {
    const name = referencedName(parent) ?? parent;
    const { declarations, failure } = run.scope.lookUp(name);
    if (declarations.length > 0) continue;
    const at = run.sources.locate(name);
    const message = `The base of ${nameOf(declaration)} is unknown: ${failure?.message ?? `${name.getText()} is not declared`}.`;
    const meansResource = nearMiss(name.getText().replace(/.*\./, ""), ["Resource"]) !== undefined;
    if (meansResource || failure?.module?.text.startsWith(".")) {
      run.report("unresolved-type", {
        message,
        at,
        fix: failure?.fix ?? 'Add import type { Resource } from "crdgen".',
      });
    } else if (failure) {
      if (isBuiltin(failure.module?.text ?? "")) continue;
      run.report("possible-kind", { message: `${message} If it is a kind, it is left out.`, at, fix: failure.fix });
    } else if (run.ancestry.isUtilityOverKind(parent) && mayStartKind(run, declaration, parent)) {
      run.report("possible-kind", {
        message: `${nameOf(declaration)} is not a kind, as ${name.getText()} does not keep Resource.`,
        at,
      });
    }
  }
}

/** A union of kinds is only a helper. A union of other types may be meant as one kind, so it is reported. */
function reportUnionNearKind(run: ParseRun, declaration: TypeDeclaration, members: readonly TypeShape[]): void {
  const isOnlyResource = (shape: TypeShape): boolean => membersOf(shape).every(({ name }) => ROOT_FIELDS.has(name));
  if (members.some((shape) => run.ancestry.kindBehind(declaration, shape)) || members.every(isOnlyResource)) return;
  run.report("possible-kind", {
    message: `${nameOf(declaration)} is not a kind, as it is a union and does not extend Resource itself.`,
    at: run.sources.locate(declaration),
  });
}

/** Reports a type that has Resource's members but was not recognized as a kind. */
export function reportComputedNearKind(run: ParseRun, declaration: TypeDeclaration): void {
  const shapes = run.ancestry.derivesFromResource([declaration]) ? [] : run.ancestry.computedShapesOf(declaration);
  if (shapes.length > 1) return reportUnionNearKind(run, declaration, shapes);
  const [shape] = shapes;
  if (!shape || !addsToKind(run, declaration, shape)) return;
  const kind = run.ancestry.kindBehind(declaration, shape);
  run.report("possible-kind", {
    message: `${nameOf(declaration)} is not a kind, as it is computed from ${kind ? nameOf(kind) : "another type"} and does not extend Resource itself.`,
    at: run.sources.locate(declaration),
  });
}

/**
 * A class that implements a bare `Resource` may be a base for kinds. One that names a group and version looks like a
 * kind.
 */
export function reportImplementedResource(run: ParseRun, declaration: TypeDeclaration): void {
  const namesResource = (reference: TS.Node): boolean =>
    typeArgumentsOf(reference).length > 0 && run.ancestry.declarationsOf(reference).some(isResource);
  if (typeParametersOf(declaration).length > 0 || !interfacesOf(declaration).some(namesResource)) return;
  run.report("possible-kind", {
    message: `${nameOf(declaration)} is not a kind, as it only implements Resource.`,
    at: run.sources.locate(declaration),
    fix: "Mark it @resource if it is one.",
  });
}

/** JavaScript and JSON declare no types, and crdgen's own module is missing only until it is first written. */
function holdsNoKinds({ sources }: ParseRun, file: TS.SourceFile, specifier: string): boolean {
  const path = resolve(dirname(file.fileName), specifier);
  const isOwnModule = `${basename(path).replace(/\.[jt]s$/, "")}.ts` === MODULE_FILE;
  return isOwnModule || [path, `${path}.js`].some((each) => sources.host.kindOf(each) === "file");
}

export function reportUnknownReexports(run: ParseRun, file: TS.SourceFile): void {
  for (const { moduleSpecifier: module } of file.statements.filter(ts.isExportDeclaration)) {
    const failure =
      module && ts.isStringLiteral(module) && module.text.startsWith(".") && !holdsNoKinds(run, file, module.text)
        ? run.scope.moduleOf(module).failure
        : undefined;
    if (!module || !failure) continue;
    run.report("possible-kind", {
      message: `Any kinds behind this export are left out: ${failure.message}.`,
      at: run.sources.locate(module),
      fix: failure.fix,
    });
  }
}

/** `markers` are the kind markers on a type that is not exported, or is generic. */
export function reportIneligibleKind(run: ParseRun, declaration: TypeDeclaration, markers: readonly Marker[]): void {
  const reason = typeParametersOf(declaration).length > 0 ? "generic" : "not exported";
  const where = `on ${nameOf(declaration)}, which is ${reason} and so not a kind`;
  for (const marker of markers.filter(({ name }) => name !== "deprecated")) {
    if (marker.name === "resource") reportMisplaced(marker, where, run.report);
    else {
      const fix = "A kind's markers are not inherited: put it on the exported kind.";
      run.report("markers-dropped", { message: `${marker.spelling} has no effect ${where}.`, at: marker.at, fix });
    }
  }
}
