// `implements` only checks a class, and gives it nothing. An editor shows the interface's comments on the class's
// fields all the same, so the markers that the class does not repeat are reported.
import type { FieldPath } from "../../../core/path.js";
import type { Marker } from "../../markers/marker.js";
import { interfacesOf, nameOf, type TS } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { has, isCarried, type Member, NO_BINDINGS, type Shape } from "../shapes/shape.js";
import { isAuthorType, isPackageFile } from "../sources/source-set.js";
import { constraintsAmong, reportNotCarried } from "./report.js";

const nodesOf = (member: Member | undefined): TS.Node[] => member?.declarations.map(({ node }) => node) ?? [];

/** `own` are the markers that `shape` has as a whole. */
export function reportImplemented(run: ParseRun, shape: Shape, own: readonly Marker[], path: FieldPath): void {
  if (!has(shape, "object")) return;
  const isOwn = (node: TS.Node): boolean => !isPackageFile(node.getSourceFile().fileName) && !isAuthorType(node);
  const markersOn = (nodes: readonly TS.Node[]): Marker[] =>
    nodes.flatMap((node) => run.notes.peek(node).notes.markers);
  const lacking = (nodes: readonly TS.Node[], present: readonly Marker[]): Marker[] =>
    constraintsAmong(markersOn(nodes.filter(isOwn))).filter(({ name }) => !present.some((each) => each.name === name));

  for (const node of shape.layers.flatMap(({ declaration }) => interfacesOf(declaration)).filter(isOwn)) {
    const { body, layers } = run.shapes.shapeOf({ node, bindings: NO_BINDINGS });
    if (body.is !== "object") continue;
    const types = layers.filter(isCarried).map(({ declaration }) => declaration);
    const lost = [
      ...lacking(types, own),
      ...[...shape.body.members.values()].flatMap((member) =>
        lacking(nodesOf(body.members.get(member.name)), markersOn(nodesOf(member))),
      ),
    ];
    const explain = (spellings: string): string =>
      `${nameOf(node.parent.parent)} only implements ${node.expression.getText()}, and so does not get its ${spellings}.`;
    const fix = "Repeat the markers in the class, or use the interface as the type.";
    reportNotCarried(run, lost, explain, { at: run.sources.locate(node), path, fix });
  }
}
