// Rearranges a value by its moves. It knows no schema: what does not fit the target is dropped afterwards.
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { EACH, startsWith } from "../../core/path.js";
import type { Move } from "./moves.js";
import { memberOf, withMember } from "./values.js";

/** A move within one object or item, and the moves within each element of the value that it moves. */
interface LocalMove {
  readonly from: readonly string[];
  readonly to: readonly string[];
  readonly moveElement: Mover | undefined;
}

type Mover = (value: JsonValue) => MaybeJson;

function valueAt(value: MaybeJson, path: readonly string[]): MaybeJson {
  return path.reduce(memberOf, value);
}

/** Removes the value at `path`, and each parent that this leaves empty, except for the first `keptParents`. */
function without(value: MaybeJson, path: readonly string[], keptParents: number, depth = 0): MaybeJson {
  const key = path[depth];
  if (key === undefined) return undefined;
  const member = memberOf(value, key);
  const rest = member === undefined ? undefined : without(member, path, keptParents, depth + 1);
  if (rest === member || !isJsonObject(value)) return value;
  const copy = withMember(value, key, rest);
  return depth > keptParents && Object.keys(copy).length === 0 ? undefined : copy;
}

function withValue(parent: MaybeJson, path: readonly string[], value: JsonValue, depth = 0): JsonValue {
  const key = path[depth];
  if (key === undefined) return value;
  return withMember(isJsonObject(parent) ? parent : {}, key, withValue(memberOf(parent, key), path, value, depth + 1));
}

function mapElements(container: JsonValue, move: Mover): JsonValue {
  if (isJsonList(container)) return container.map(move).filter((item) => item !== undefined);
  if (!isJsonObject(container)) return container;
  const entries = Object.entries(container).map(([key, member = null]) => [key, move(member)] as const);
  return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
}

function localMoves(moves: readonly Move[]): LocalMove[] {
  return moves
    .filter(({ from }) => !from.includes(EACH))
    .map(({ from, to }) => {
      const inner = moves
        .filter((move) => startsWith(move.from, [...from, EACH]))
        .map((move) => ({ from: move.from.slice(from.length + 1), to: move.to.slice(to.length + 1) }));
      return {
        from: from as string[],
        to: to as string[],
        moveElement: inner.length > 0 ? mover(inner, false) : undefined,
      };
    });
}

/** All moves happen at once, so two fields can trade places. The result shares parts with the value. */
export function mover(moves: readonly Move[], isRoot = true): Mover {
  // A field is taken before its parent, and put in place after it.
  const deepestFirst = localMoves(moves).sort((a, b) => b.from.length - a.from.length);
  const placements = deepestFirst.map(({ to }, index) => ({ to, index })).sort((a, b) => a.to.length - b.to.length);
  return (value) => {
    let result: MaybeJson = value;
    const taken = deepestFirst.map(({ from, moveElement }) => {
      const found = valueAt(result, from);
      // A parent that held only moved fields is removed too. `spec` and `status` stay, since conversion functions
      // expect them.
      result = without(result, from, isRoot ? 1 : 0);
      return found !== undefined && moveElement ? mapElements(found, moveElement) : found;
    });
    for (const { to, index } of placements) {
      const found = taken[index];
      // A value that is already at the destination is a different field with the same path, so it is replaced.
      result = found === undefined ? without(result, to, to.length) : withValue(result, to, found);
    }
    return result;
  };
}
