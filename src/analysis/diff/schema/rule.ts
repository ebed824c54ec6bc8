import type { ChangeFinding } from "../change.js";
import type { Pair } from "../pair-up.js";
import type { Node } from "./node.js";

/** Compares one aspect of two schemas, without the schemas within them. The paths of its findings start there. */
export type SchemaRule = (nodes: Pair<Node>) => ChangeFinding[];
