// A kind's group, version and name, from all the places that can state them.
import { type Located, showLocation } from "../../../core/location.js";
import { isDns1035Label, isGroupName, isKindName } from "../../../core/names.js";
import { basename } from "../../../core/portable-path.js";
import { type Marker, markersNamed } from "../../markers/marker.js";
import type { ApiKind } from "../../model/api.js";
import { folderOf } from "../comments/folder-markers.js";
import { nameOf } from "../compiler.js";
import { reportNoSchema } from "../expand/report.js";
import type { ParseRun } from "../run.js";
import { has, type Member, type TypeShape } from "../shapes/shape.js";
import type { Declarations } from "./discover.js";

export type Identity = Pick<ApiKind, "group" | "version" | "kind">;

/** The member of that name in the root, or in each branch of a root that is a union. */
function rootMembers(run: ParseRun, root: TypeShape, name: string): Member[] {
  const branches = has(root, "union")
    ? root.body.members.flatMap((member) => run.shapes.alternativesOf(member))
    : undefined;
  const shapes = branches?.map((ref) => run.shapes.shapeOf(ref)) ?? [root];
  return shapes.flatMap((shape) => (has(shape, "object") ? (shape.body.members.get(name) ?? []) : []));
}

function literalsOf(run: ParseRun, declarations: Declarations, root: TypeShape, name: string): Located<string>[] {
  const at = run.sources.locate(declarations[0]);
  const refs = rootMembers(run, root, name).flatMap((member) => run.shapes.alternativesOf(member.type));
  return refs.flatMap((ref) => {
    const shape = run.shapes.shapeOf(ref);
    if (has(shape, "error")) reportNoSchema(run, shape, at, [name]);
    if (has(shape, "never"))
      run.report("identity-conflict", { message: `The types of ${name} contradict each other.`, at });
    if (!has(shape, "literal")) return [];
    const { node } = shape.origin;
    return [{ value: String(shape.body.value), at: run.sources.has(node) ? run.sources.locate(node) : at }];
  });
}

/** Returns the first of the stated values, and reports any other that differs from it. */
function singleValue(run: ParseRun, what: string, stated: readonly Located<string>[]): Located<string> | undefined {
  const [first] = stated;
  const other = stated.find(({ value }) => value !== first?.value);
  if (first && other) {
    const message = `${what} is "${first.value}" here, but "${other.value}" at ${showLocation(other.at)}.`;
    run.report("identity-conflict", {
      message,
      at: first.at,
      related: [{ ...other.at, message: `says "${other.value}"` }],
    });
  }
  return first && { value: first.value, at: first.at };
}

function hasValidNames(run: ParseRun, { group, version, kind }: Identity): boolean {
  const rules = [
    [group, isGroupName, "group", "Use a lower-case domain name with a dot, such as example.com."],
    [
      version,
      isDns1035Label,
      "version",
      "Name the folder after the version, such as v1beta1, or add @version to the kind.",
    ],
    [kind, isKindName, "kind", 'Use letters and digits only, or name it with a literal kind: "Name" property.'],
  ] as const;
  const broken = rules.filter(([{ value }, isValid]) => !isValid(value));
  for (const [{ value, at }, , what, fix] of broken)
    run.report("bad-name", { message: `"${value}" cannot be a ${what}.`, at, fix });
  return broken.length === 0;
}

export function identityOf(
  run: ParseRun,
  declarations: Declarations,
  root: TypeShape,
  own: readonly Marker[],
): Identity | undefined {
  const [declaration] = declarations;
  const at = run.sources.locate(declaration);
  const name = nameOf(declaration);
  if (has(root, "never")) {
    run.report("identity-conflict", {
      message: `The parts of ${name} contradict each other, so no object has its type.`,
      at,
    });
    return undefined;
  }
  const markers = [...own, ...run.folders.aroundKind(declaration)];
  const apiVersions = literalsOf(run, declarations, root, "apiVersion");
  const part = (pattern: RegExp): Located<string>[] =>
    apiVersions.map((each) => ({ ...each, value: each.value.replace(pattern, "") }));

  const group = singleValue(run, `The group of ${name}`, [...markersNamed(markers, "group"), ...part(/\/?[^/]*$/)]);
  const version = singleValue(run, `The version of ${name}`, [...markersNamed(markers, "version"), ...part(/.*\//)]);
  const kind = singleValue(run, `The kind of ${name}`, literalsOf(run, declarations, root, "kind"));
  if (!group) {
    run.report("missing-group", { message: `The kind ${name} has no group.`, at });
    return undefined;
  }
  const identity = {
    group,
    version: version ?? { value: basename(folderOf(declaration)), at },
    kind: kind ?? { value: name, at },
  };
  return hasValidNames(run, identity) ? identity : undefined;
}
