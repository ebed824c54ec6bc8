// `{ [K in Exclude<keyof T, "a">]: T[K] }` has T's fields, but the checker does not link them to T as it does for
// `K in keyof T`. Bounds already arrive with `T[K]`. This adds the markers about the field itself, such as @ignore.
import { isSchemaMarker } from "../../markers/table.js";
import { nameOf, type TS } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { isProperty } from "../shapes/fields.js";
import { has, isCarried, type Member, type MemberDeclaration } from "../shapes/shape.js";

export function withKeyedFields({ shapes, notes }: ParseRun, member: Member): Member {
  if (member.key === undefined) return member;
  const isSameField = (node: TS.Node): boolean =>
    isProperty(node) &&
    nameOf(node) === member.key &&
    notes.peek(node).notes.markers.some(({ name }) => !isSchemaMarker(name));
  const top = shapes.shapeOf(member.type);
  // As in `T[K] | null`.
  const alternatives = has(top, "union") ? top.body.members.map((each) => shapes.shapeOf(each)) : [];
  const fields = [top, ...alternatives]
    .flatMap(({ markerSources }) => markerSources)
    .filter((markerSource) => isCarried(markerSource) && isSameField(markerSource.declaration))
    .map(({ declaration }) => declaration);
  const taken = [...new Set(fields)].map((node): MemberDeclaration => ({ node, value: "other" }));
  return { ...member, declarations: [...taken, ...member.declarations] };
}
