import type { ValidateOptions, ValidateResult } from "./validate.js";

export type { ValidatedResource, ValidateOptions, ValidateResult } from "./validate.js";

/** Says whether the API server would accept custom resources, and what it would store. It needs no cluster. */
export async function validate(options: ValidateOptions): Promise<ValidateResult> {
  return (await (await import("./validate.js")).runValidation(options, true)).result;
}
