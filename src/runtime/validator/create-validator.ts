import { type ReleaseOptions, unknownRelease } from "../../core/release.js";
import type { Validator } from "./validator.js";

/** `crd` is the `crd` of a generated module's constant, or any CRD as an object. */
export async function createValidator<C extends object>(crd: C, options: ReleaseOptions = {}): Promise<Validator<C>> {
  const [note] = unknownRelease(options);
  if (note?.severity === "error") throw new TypeError(`${note.message} ${note.fix}`);
  const { prepareAdmit } = await import("./prepare-admit.js");
  const notes = note ? [{ path: "", code: note.code, message: note.message, fix: note.fix }] : [];
  return { admit: await prepareAdmit(crd, options), notes } as Validator<C>;
}
