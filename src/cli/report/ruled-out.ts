/** Says which flake rate a series of identical runs rules out. */
export function ruledOut(rate: number): string {
  return `That rules out a flake rate of ${(rate * 100).toPrecision(2)}% or more, with 95% confidence.`;
}
