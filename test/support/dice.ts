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
    /** `part` with these odds, else nothing, for spreading into an object. */
    maybe: (odds, part) => (chance(odds) ? part : {}),
  };
}
