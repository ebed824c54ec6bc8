// The API server's verdict on a custom resource, inside a program.
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import type { JsonObject } from "../../core/json.js";
import type { Admitted, VersionNamedBy } from "./admitted.js";

export interface AdmitOptions {
  /** The stored object. With it the object is validated as an update, and without it as a new one. */
  readonly old?: object | null;
  /** Validates the object as an update of its status. */
  readonly subresource?: "status";
  /** With `Warn`, a field that the schema lacks is pruned with a warning. Default: `Strict`, which refuses it. */
  readonly fieldValidation?: "Strict" | "Warn";
}

export interface AdmissionProblem {
  /** The field, such as `spec.ports[0].name`. It is empty for the object as a whole. */
  readonly path: string;
  readonly code: DiagnosticCode;
  readonly message: string;
  readonly fix: string;
}

/** `value` is a copy of the object as the server would store it, pruned and defaulted. */
export type AdmissionResult<Value> = (
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly value: JsonObject }
) & {
  /** The reasons for which the server would refuse the object. There are none if `ok` is true. */
  readonly problems: readonly AdmissionProblem[];
  /** What the server would accept, but what should be looked at. */
  readonly warnings: readonly AdmissionProblem[];
};

export interface Validator<C> {
  /** What holds for all of its answers, such as `newer-release`. */
  readonly notes: readonly AdmissionProblem[];
  /** Says whether the server would accept the object. It changes none of its arguments. */
  admit<const T>(this: void, object: T, options?: AdmitOptions): AdmissionResult<Admitted<C, VersionNamedBy<C, T>>>;
}
