// The types of the rows of zod's tables, from which the manual's table is written too.
import type { MarkerName } from "../../../markers/table.js";
import type { Call } from "../call.js";
import type { Schema } from "../schema.js";

export type ZodCall = Call & { readonly major: 3 | 4 };

interface Row {
  /** What it becomes in the CRD. */
  readonly help: string;
  /** How many arguments come before the options. */
  readonly arity?: number;
  /** The options that are read, apart from those that only set an error message. */
  readonly options?: readonly string[];
}

/** A function such as `z.object`. It may throw `Unreadable`. */
export interface Builder extends Row {
  read(call: ZodCall): Schema;
}

/** A method such as `.min`. It may throw `Unreadable`. */
export interface Method extends Row {
  read(schema: Schema, call: ZodCall): Schema;
  /** The method validates the value, so it must not follow a call that changes the value. */
  readonly isCheck?: true;
  /** It is also a function that makes a schema of this type, as `z.email()` is. */
  readonly starts?: "string" | "number";
  /** The tags that can replace the call if it cannot be read. For a check, `@rule` can too. */
  statedBy?(schema: Schema): readonly MarkerName[];
}
