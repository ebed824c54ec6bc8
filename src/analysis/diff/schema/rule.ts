import type { DocumentPath } from "../../../core/path.js";
import type { ChangeCode } from "../change.js";
import type { Pair } from "../pair-up.js";
import type { Node } from "./node.js";

export interface SchemaFinding {
  readonly code: ChangeCode;
  readonly message: string;
  /** From the schema, on both sides. */
  readonly at: DocumentPath;
  /** In place of `at` on the old side. */
  readonly wasAt?: DocumentPath;
  /** Set if it is about a field of the object, not the object itself. */
  readonly field?: string;
}

/** Judges one aspect of a schema, and leaves the schemas within it to the walk. */
export type SchemaRule = (nodes: Pair<Node>) => SchemaFinding[];
