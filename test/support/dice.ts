/** Seeded choices. */
export function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(next() * count);
  const chance = (odds) => next() < odds;
  return {
    below,
    chance,
    pick: (choices) => choices[below(choices.length)],
    /** A copy of one of the values, which may be changed in place. */
    copyOf: (...values) => structuredClone(values[below(values.length)]),
    some: (items) => items.filter(() => chance(0.5)),
    times: (least, most, make) => Array.from({ length: least + below(most - least + 1) }, (_, index) => make(index)),
    /** `part` with these odds, else nothing, for spreading into an object. */
    maybe: (odds, part) => (chance(odds) ? part : {}),
  };
}
