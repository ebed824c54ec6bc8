import type { Schema } from "../model/crd.js";
import type { DocumentPath } from "../model/document-path.js";
import type { JsonValue } from "../model/json.js";

export interface RuleFailure {
  /** Where in the value. */
  readonly at: DocumentPath;
  readonly message: string;
  readonly reason?: string;
  /** The value has not changed, so the server only warns. */
  readonly ratcheted?: boolean;
  /** The rule could not be run here, so the server's verdict is not known. */
  readonly uncertain?: boolean;
}

export interface RunOptions {
  readonly isResourceRoot: boolean;
  readonly ratchet: boolean;
  /** For several calls that share one request's cost budget, which starts at 10,000,000. */
  readonly budget?: { remaining: number };
}

export function runRules(
  schema: Schema,
  value: JsonValue,
  old: JsonValue | undefined,
  options: RunOptions,
): RuleFailure[] {
  void [schema, value, old, options];
  return [];
}
