// Reports markers that conflict between the operands of an intersection, the bases of an interface or the parts of a
// merged interface. Bounds and rules from all of them apply, but a single-valued marker such as @default can have only
// one value.
import type { Location } from "../../../core/location.js";
import { groupBy } from "../../../core/order.js";
import type { FieldPath } from "../../../core/path.js";
import type { Marker } from "../../markers/marker.js";
import { slotOf, valueText } from "../../markers/restated.js";
import type { MarkerName } from "../../markers/table.js";
import { basesOf, isTypeDeclaration, type TS, ts, typeParametersOf } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { isCarried, type MarkerSource, type Member } from "../shapes/shape.js";
import { childrenOf, declarationsNamedBy, reach } from "../sources/reach.js";
import { reportNotCarried } from "./report.js";

const SINGLE_VALUED: ReadonlySet<MarkerName> = new Set([
  "default",
  "format",
  "type",
  "listType",
  "listMapKey",
  "mapType",
  "preserveUnknownFields",
]);

interface Place {
  readonly at: Location;
  readonly path: FieldPath;
}

/**
 * A later declaration wins. `overrides` tells whether it was meant to override the loser, which is then no conflict.
 */
function reportConflicts(
  run: ParseRun,
  declarations: readonly TS.Node[],
  overriding: readonly Marker[],
  overrides: (winner: TS.Node, loser: TS.Node) => boolean,
  { at, path }: Place,
): void {
  if (declarations.length < 2) return;
  const all = declarations.flatMap((node) =>
    [
      ...groupBy(
        run.notes.peek(node).notes.markers.filter(({ name }) => SINGLE_VALUED.has(name)),
        slotOf,
      ),
    ].map(([slot, markers]) => ({ node, slot, markers })),
  );
  for (const [slot, candidates] of groupBy(all, (each) => each.slot)) {
    const winner = candidates.at(-1);
    if (!winner || overriding.some((marker) => slotOf(marker) === slot)) continue;
    // A marker is not lost if any declaration that agrees with the winner overrides it.
    const agreeing = candidates.filter(({ markers }) => valueText(markers) === valueText(winner.markers));
    const lost = candidates.filter(
      (each) => !agreeing.includes(each) && !agreeing.some(({ node }) => overrides(node, each.node)),
    );
    const explain = (spellings: string): string =>
      `The parts of this type differ in their ${spellings}, and only one of them can apply.`;
    const fix = "Make them agree, or put the one that you mean on the field or the type that joins them.";
    reportNotCarried(
      run,
      lost.flatMap(({ markers }) => markers),
      explain,
      { at, path, fix },
    );
  }
}

/** Whether `outer` is defined in terms of `inner`. For a field or a generic type, the answer is assumed to be yes. */
function isBuiltOn(run: ParseRun, outer: TS.Node, inner: TS.Node): boolean {
  if (!isTypeDeclaration(outer) || typeParametersOf(outer).length > 0 || !isTypeDeclaration(inner)) return true;
  const next = (node: TS.Node): readonly TS.Node[] => {
    if (ts.isTypeAliasDeclaration(node)) return [node.type];
    return isTypeDeclaration(node) ? basesOf(node) : [...childrenOf(node), ...declarationsNamedBy(run, node)];
  };
  return reach([outer], next).has(inner);
}

/** `overriding` holds the markers of the field that has this type, which override the type's own. */
export function reportTypeConflicts(
  run: ParseRun,
  markerSources: readonly MarkerSource[],
  overriding: readonly Marker[],
  place: Place,
): void {
  const declarations = markerSources.filter(isCarried).map(({ declaration }) => declaration);
  reportConflicts(run, declarations, overriding, (winner, loser) => isBuiltOn(run, winner, loser), place);
}

export function reportFieldConflicts(run: ParseRun, { declarations }: Member, place: Place): void {
  const own = declarations.filter(({ value }) => value === "own").map(({ node }) => node);
  reportConflicts(run, own, [], () => false, place);
}
