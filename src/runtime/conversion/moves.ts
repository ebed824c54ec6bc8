// The `moves` of a spoke: pairs of paths that name one field in two versions.
import { type DocumentPath, EACH, type FieldPath, parsePath, showPath, startsWith } from "../../core/path.js";
import { didYouMean } from "../../core/suggest.js";
import { INT_OR_STRING } from "../../schema/keywords.js";
import { ConversionError } from "./conversion-error.js";
import { layoutAt, type SchemaLayout } from "./layout.js";

export interface Move {
  readonly from: FieldPath;
  readonly to: FieldPath;
}

export interface NamedLayout {
  readonly name: string;
  readonly layout: SchemaLayout;
  readonly hasStatusSubresource: boolean;
}

export const reversed = (moves: readonly Move[]): Move[] => moves.map(({ from, to }) => ({ from: to, to: from }));

/** The path of a field after the move of its nearest moved ancestor. Without one, the path is unchanged. */
export function movedPath(moves: readonly Move[], path: FieldPath): FieldPath {
  const [nearest] = moves.filter(({ from }) => startsWith(path, from)).sort((a, b) => b.from.length - a.from.length);
  return nearest ? [...nearest.to, ...path.slice(nearest.from.length)] : path;
}

/** Like `movedPath`, for a concrete value. List indexes and map keys are kept. */
export function movedDocumentPath(moves: readonly Move[], path: DocumentPath): DocumentPath {
  const leadsTo = ({ from }: Move): boolean =>
    from.length <= path.length && from.every((step, index) => step === EACH || step === path[index]);
  const [nearest] = moves.filter(leadsTo).sort((a, b) => b.from.length - a.from.length);
  if (!nearest) return path;
  const elements = path.filter((_, index) => nearest.from[index] === EACH);
  const moved = nearest.to.map((step) => (typeof step === "string" ? step : (elements.shift() ?? 0)));
  return [...moved, ...path.slice(nearest.from.length)];
}

/** The paths of the lists and maps that a path goes into. */
function containersOn(path: FieldPath): FieldPath[] {
  return path.flatMap((step, index) => (step === EACH ? [path.slice(0, index)] : []));
}

function typesOf(layout: SchemaLayout | undefined): string[] | undefined {
  const { type, [INT_OR_STRING]: isIntOrString } = layout?.schema ?? {};
  if (isIntOrString) return ["number", "string"];
  return type && [type === "integer" ? "number" : type];
}

function readPath(text: unknown, { name, layout }: NamedLayout): FieldPath {
  const path = typeof text === "string" ? parsePath(text) : undefined;
  if (!path?.length || path.some((step) => typeof step === "number"))
    throw new ConversionError(`${String(text)} is not a path. Write it as in spec.ports[*].name.`);
  const missing = path.findIndex((_, index) => !layoutAt(layout, path.slice(0, index + 1)));
  if (missing < 0) return path;
  const [parent, step] = [layoutAt(layout, path.slice(0, missing)), path[missing]];
  const fix =
    parent?.schema.type === "array"
      ? `Write ${showPath(path.slice(0, missing))}[*] for the items of that list.`
      : typeof step === "string" && didYouMean(step, [...(parent?.fields.keys() ?? [])]);
  throw new ConversionError(`${showPath(path)} is not a field of ${name}.${fix ? ` ${fix}` : ""}`);
}

/** A move inside the items of a list pairs the lists too. */
function impliedMoves({ from, to }: Move): Move[] {
  const [sources, targets] = [containersOn(from), containersOn(to)];
  if (sources.length !== targets.length)
    throw new ConversionError(
      `${showPath(from)} and ${showPath(to)} must have the same number of [*]. Use a function.`,
    );
  return sources.map((source, index) => ({ from: source, to: targets[index] ?? [] }));
}

function checkTypes({ from, to }: Move, spoke: NamedLayout, hub: NamedLayout): void {
  const [before, after] = [typesOf(layoutAt(spoke.layout, from)), typesOf(layoutAt(hub.layout, to))];
  if (!before || !after || before.some((type) => after.includes(type))) return;
  const types = `${showPath(from)} has the type ${before.join(" or ")}, and ${showPath(to)} ${after.join(" or ")}`;
  throw new ConversionError(`${types}. A move keeps the value as it is, so use a function.`);
}

function checkOneToOne(moves: readonly Move[]): void {
  const partners = new Map<string, string>();
  for (const move of moves) {
    const [from, to] = [showPath(move.from), showPath(move.to)];
    const other = partners.get(from) ?? to;
    if (other !== to) throw new ConversionError(`${from} is paired with both ${other} and ${to}. Use a function.`);
    partners.set(from, to);
  }
}

/** The moves from a spoke to the hub, with those that they imply. Throws for one that cannot work. */
export function readMoves(written: Readonly<Record<string, unknown>>, spoke: NamedLayout, hub: NamedLayout): Move[] {
  const moves = Object.entries(written)
    .map(([from, to]) => ({ from: readPath(from, spoke), to: readPath(to, hub) }))
    .flatMap((move) => [...impliedMoves(move), move]);
  for (const move of moves) checkTypes(move, spoke, hub);
  checkOneToOne(moves);
  checkOneToOne(reversed(moves));
  return [...new Map(moves.map((move) => [showPath(move.from), move])).values()];
}
