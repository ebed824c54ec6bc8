// A user can neither change a package's comment nor write `@allow` in it. So an error there is reported at each of the
// user's fields that leads to it.
import { CATALOGUE } from "../core/catalogue/index.js";
import type { Diagnostic } from "../core/diagnostic.js";
import { isInPackage } from "../core/file-path.js";
import type { Location } from "../core/location.js";
import { remembered } from "../core/memoize.js";
import { groupBy } from "../core/order.js";
import type { Notes } from "./markers/marker.js";
import { typesIn } from "./merge/schema/lost-markers.js";
import type { ApiKind, ApiType } from "./model/api.js";

interface Use {
  /** A field, a type or a comment in a package. */
  readonly place: Location;
  /** The nearest of the user's fields above it, or else the kind. */
  readonly user: Location;
}

const placesOf = ({ description, markers }: Notes): Location[] =>
  [...(description ? [description] : []), ...markers].map(({ at }) => at);

function usesIn(kinds: readonly ApiKind[]): Use[] {
  const uses: Use[] = [];
  const visited = new Map<Location, Set<ApiType>>();
  const add = (places: readonly Location[], user: Location): void => {
    for (const place of places) if (isInPackage(place.file)) uses.push({ place, user });
  };
  const visit = (type: ApiType, user: Location): void => {
    const seen = remembered(visited, user, () => new Set());
    if (seen.has(type)) return;
    seen.add(type);
    add([type.at, ...(type.is === "annotated" ? placesOf(type.notes) : [])], user);
    if (type.is !== "object") return typesIn(type).forEach((inner) => visit(inner, user));
    if (type.values) visit(type.values, user);
    for (const field of type.fields) {
      const nearest = isInPackage(field.at.file) ? user : field.at;
      add([field.at, ...field.notes.flatMap(placesOf)], nearest);
      visit(field.type, nearest);
    }
  };
  for (const { type, at } of kinds) visit(type, at);
  return uses;
}

function isOnlyInPackages({ code, file, related = [] }: Diagnostic): boolean {
  const files = [file, ...related.map((place) => place.file)];
  return CATALOGUE[code].stopsOutput === true && files.every(isInPackage);
}

export function atUsersFields(diagnostics: readonly Diagnostic[], kinds: readonly ApiKind[]): readonly Diagnostic[] {
  if (!diagnostics.some(isOnlyInPackages)) return diagnostics;
  const usesByFile = groupBy(usesIn(kinds), ({ place }) => place.file);
  return diagnostics.flatMap((each) => {
    const { file = "", line = 1, column = 1, endLine, endColumn, related = [] } = each;
    const uses = isOnlyInPackages(each) ? usesByFile.get(file) : undefined;
    if (!uses) return each;
    // Text that is not read as a marker has no place in the types, but the rest of its comment has.
    const distance = ({ place }: Use): number => Math.abs(place.line - line);
    const least = uses.reduce((found, use) => Math.min(found, distance(use)), Infinity);
    const users = new Set(uses.filter((use) => distance(use) === least).map(({ user }) => user));
    const cause = { file, line, column, endLine, endColumn, message: "in this package" };
    return [...users].map((user) => ({ ...each, ...user, related: [cause, ...related] }));
  });
}
