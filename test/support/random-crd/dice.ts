/** Seeded choices. */
export class Dice {
  constructor(private state) {}

  /** From 0 up to, but not including, `end`. */
  below(end) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % end;
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  /** The very item, which may be changed in place. */
  among(items) {
    return items.length > 0 ? items[this.below(items.length)] : undefined;
  }

  /** A copy of one of the values. */
  pick(...values) {
    return structuredClone(this.among(values));
  }

  some(items) {
    return items.filter(() => this.oneIn(2));
  }

  times(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}
