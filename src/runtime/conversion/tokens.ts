// To find what an apply removes, the server converts the object to each manager's version, once whole and once pruned.
// It takes the values from the first, and only the keys from the second. So the whole annotation of saved values would
// come back, and undo the removal. During those conversions, each field that the target lacks therefore has a token: an
// empty annotation of its own, which the server can remove. Tokens are never stored.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, setMember } from "../../core/json.js";
import { remembered } from "../../core/memoize.js";
import { EACH, type FieldPath } from "../../core/path.js";
import { shortHash } from "../../core/short-hash.js";
import { LIST_TYPE } from "../../schema/keywords.js";
import { isLaterVersion } from "../../schema/version-order.js";
import { bodyOf } from "./body.js";
import { keyText } from "./item-names.js";
import { ANYTHING, layoutAt, memberLayout, type SchemaLayout } from "./layout.js";
import { CONVERSION_LIMITS } from "./limits.js";
import { movedPath } from "./moves.js";
import type { Version } from "./read-definition.js";
import { memberOf, type Members, sortedJson } from "./values.js";

const PREFIX = "crdgen/has-";

/** Maps each layout that the other version lacks to `true`, and each of its ancestors to `false`. */
type Lacking = ReadonlyMap<SchemaLayout, boolean>;

const lackingByRoute = new WeakMap<Version, Map<Version, Lacking>>();

function findLacking(from: Version, to: Version): Lacking {
  const lacking = new Map<SchemaLayout, boolean>();
  const visit = (layout: SchemaLayout, path: FieldPath): boolean => {
    if (layout === ANYTHING) return false;
    const moved = movedPath(to.fromHub?.there.moves ?? [], movedPath(from.toHub?.there.moves ?? [], path));
    if (!layoutAt(to.layout, moved)) return lacking.set(layout, true).has(layout);
    const within = [...layout.fields].map(([name, field]) => visit(field, [...path, name]));
    if ((layout.element && visit(layout.element, [...path, EACH])) || within.includes(true)) lacking.set(layout, false);
    return lacking.has(layout);
  };
  visit(from.layout, []);
  return lacking;
}

/** The versions of a conversion. `hasUnknownFields` says that the body may have fields that this webhook does not know. */
export interface TokenRoute {
  readonly from: Version;
  readonly to: Version;
  readonly hasUnknownFields: boolean;
}

/** Leaves out each value that `to` lacks, unless `keeps` accepts its token. It goes as deep as the server can prune. */
function filterLacking(route: TokenRoute, body: JsonObject, keeps: (token: string) => boolean): JsonObject {
  const { from, to, hasUnknownFields } = route;
  const routes = lackingByRoute.get(from) ?? new Map<Version, Lacking>();
  lackingByRoute.set(from, routes);
  const lacking = remembered(routes, to, () => findLacking(from, to));
  // A conversion copies an unknown field to later versions only.
  const lacksUnknown = hasUnknownFields && !isLaterVersion(to.name, from.name);

  function filter(layout: SchemaLayout, value: JsonValue, path: string, isInLacking: boolean): JsonValue | undefined {
    if (!isInLacking && !lacking.has(layout) && !lacksUnknown) return value;
    const isLacking = isInLacking || lacking.get(layout) === true;
    if (isLacking && !keeps(shortHash(path))) return undefined;
    if (isJsonList(value)) {
      const type = layout.schema[LIST_TYPE];
      if (type !== "map" && type !== "set") return value;
      const nameOf = (item: JsonValue): string => (type === "map" ? keyText(layout.keys, item) : sortedJson(item));
      const items = value.map((item) =>
        filter(layout.element ?? ANYTHING, item, `${path}[${nameOf(item)}]`, isLacking),
      );
      return items.filter((item) => item !== undefined);
    }
    if (!isJsonObject(value)) return value;
    const kept: Members = {};
    for (const key of Object.keys(value)) {
      const known = memberLayout(layout, key);
      const isHidden = isLacking || (lacksUnknown && !known);
      const member = filter(known ?? ANYTHING, value[key] ?? null, `${path}.${key}`, isHidden);
      if (member !== undefined) setMember(kept, key, member);
    }
    return kept;
  }

  return filter(from.layout, body, "", false) as JsonObject;
}

function allTokens(route: TokenRoute, body: JsonObject): string[] {
  const tokens: string[] = [];
  filterLacking(route, body, (token) => tokens.push(token) > 0);
  return tokens;
}

/** Returns no tokens if there would be too many. */
export function tokensFor(route: TokenRoute, body: JsonObject): string[] {
  const tokens = allTokens(route, body);
  return tokens.length <= CONVERSION_LIMITS.tokens ? tokens : [];
}

export function withTokens(body: JsonObject, tokens: readonly string[]): JsonObject {
  if (tokens.length === 0) return body;
  const metadata = body.metadata as JsonObject;
  const annotations: Members = { ...(metadata.annotations as JsonObject | undefined) };
  for (const token of tokens) annotations[PREFIX + token] = "";
  return { ...body, metadata: { ...metadata, annotations } };
}

/** Takes the tokens that were `issued` out of a body, and gives those that the server has removed. */
export function takeTokens(body: JsonObject, issued: readonly string[]): { body: JsonObject; removed: Set<string> } {
  if (issued.length === 0) return { body, removed: new Set() };
  const metadata = body.metadata as JsonObject;
  const removed = new Set(issued.filter((token) => memberOf(metadata.annotations, PREFIX + token) === undefined));
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([key]) => !key.startsWith(PREFIX));
  return {
    body: bodyOf({ ...body, metadata: { ...metadata, annotations: Object.fromEntries(annotations) } }),
    removed,
  };
}

/**
 * Removes the fields whose tokens the server removed, after a round trip from `from` through `to`. `unsaved` is `body`
 * without saved values. Its fields are computed by a function from other fields, so they are kept.
 */
export function withoutRemoved(
  route: TokenRoute,
  body: JsonObject,
  unsaved: JsonObject,
  removed: ReadonlySet<string>,
): JsonObject {
  const derived = new Set(allTokens(route, unsaved));
  return filterLacking(route, body, (token) => derived.has(token) || !removed.has(token));
}
