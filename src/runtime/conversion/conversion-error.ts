/** A conversion that is defined wrongly, or an object that cannot be converted. */
export class ConversionError extends Error {
  override readonly name = "ConversionError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
