import type { ReleaseOptions } from "../../core/release.js";
import type { Validator } from "./validator.js";

/** `crd` is the `crd` of a generated module's constant, or any CRD as an object. */
export async function createValidator<C extends object>(crd: C, options: ReleaseOptions = {}): Promise<Validator<C>> {
  const { prepareAdmit } = await import("./prepare-admit.js");
  return { admit: await prepareAdmit(crd, options) } as Validator<C>;
}
