// Says in words which fields a test wants set. It tries every combination, so the test's spelling does not matter.
import { markdownCode } from "../escape.js";
import { allClauses, allFields } from "./words.js";

/** Each further field doubles the combinations. */
const MOST_FIELDS = 10;

export type PresenceTest = (present: readonly string[]) => boolean;

/** What `presenceClause` gives for a test that always passes. */
export const ANYTHING = "";

interface Count {
  readonly passes: (count: number, all: number) => boolean;
  readonly say: (names: string) => string;
}

export const COUNTS = {
  exactlyOneOf: { passes: (count) => count === 1, say: (names) => `exactly one of ${names} must be set` },
  atMostOneOf: { passes: (count) => count <= 1, say: (names) => `at most one of ${names} may be set` },
  atLeastOneOf: { passes: (count) => count >= 1, say: (names) => `at least one of ${names} must be set` },
  allOrNone: {
    passes: (count, all) => count % all === 0,
    say: (names) => `${names} must be set together or not at all`,
  },
} satisfies Record<string, Count>;

/** The fields whose bits are set. */
const subset = (names: readonly string[], bits: number): string[] => names.filter((_, index) => bits & (1 << index));

/** Returns undefined if there are too many fields, or no plain way to say it. */
export function presenceClause(fields: readonly string[], test: PresenceTest): string | undefined {
  if (fields.length > MOST_FIELDS) return undefined;
  const table = Array.from({ length: 2 ** fields.length }, (_, bits) => test(subset(fields, bits)));
  if (!table.includes(true)) return undefined;
  const names = fields.filter((_, index) => table.some((passes, bits) => passes !== table[bits ^ (1 << index)]));
  const rows = table.map((passes, bits) => ({
    passes,
    set: subset(fields, bits).filter((name) => names.includes(name)),
  }));
  const isSameAs = (other: PresenceTest): boolean => rows.every(({ passes, set }) => passes === other(set));

  const passing = rows.filter(({ passes }) => passes);
  const needed = names.filter((name) => passing.every(({ set }) => set.includes(name)));
  const refused = names.filter((name) => passing.every(({ set }) => !set.includes(name)));
  const free = names.filter((name) => !needed.includes(name) && !refused.includes(name));
  const fixed = [
    ...(needed.length > 0 ? [`${allFields(needed)} must be set`] : []),
    ...(refused.length > 0 ? [`${allFields(refused)} must not be set`] : []),
  ];
  if (free.length === 0) return allClauses(fixed);
  if (fixed.length > 0) {
    const rest = presenceClause(free, (present) => test([...needed, ...present]));
    return rest && allClauses([...fixed, rest]);
  }
  const counted = Object.values<Count>(COUNTS).find(({ passes }) =>
    isSameAs((set) => passes(set.length, names.length)),
  );
  if (counted) return counted.say(allFields(names));
  for (const name of names) {
    if (!rows.every(({ passes, set }) => passes || set.includes(name))) continue;
    const others = names.filter((other) => other !== name);
    const then = presenceClause(others, (present) => test([name, ...present]));
    return then && `when ${markdownCode(name)} is set, ${then}`;
  }
  return undefined;
}
