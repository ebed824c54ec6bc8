// Upstream: cel-go/checker/cost.go SizeEstimate
//
// The server counts costs and sizes in 64 bits, and saturates on overflow.
export const UNLIMITED = 2 ** 64;

/** How many characters, bytes or elements a value may have. */
export interface Size {
  readonly min: number;
  readonly max: number;
}

export const UNKNOWN_SIZE: Size = { min: 0, max: UNLIMITED };

export const exactly = (size: number): Size => ({ min: size, max: size });
export const upTo = (max: number): Size => ({ min: 0, max });
export const capped = (count: number): number => Math.min(count, UNLIMITED);

export function either(a: Size, b: Size): Size {
  return { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) };
}
