import type { Vocabulary } from "../../apiserver/check/vocabulary.js";
import type { CrdVersion, Schema } from "../../schema/crd.js";
import type { SchemaCursor } from "../../schema/walk.js";

/** What a schema alone does not tell, but the file or the types that it came from do. */
export interface SchemaOrigin {
  /** Whether the user wrote the node, and not Kubernetes or a package. */
  isOwn(cursor: SchemaCursor): boolean;
  /** Whether the node was declared as a `Duration`, whose schema is that of any string. */
  isDuration(cursor: SchemaCursor): boolean;
  /** Whether the user asked for the node to have no description. */
  dropsDescription(cursor: SchemaCursor): boolean;
  vocabularyAt(cursor: SchemaCursor): Vocabulary;
}

/** A node of the structural schema: the root, a field, a list's items or a map's values. */
export interface LintNode {
  readonly cursor: SchemaCursor;
  readonly schema: Schema;
  /** Only a field has one. */
  readonly name?: string;
  readonly isRequired: boolean;
  readonly version: CrdVersion;
  readonly origin: SchemaOrigin;
  readonly vocabulary: Vocabulary;
}

export interface Advice {
  /** The rest of a sentence that starts with the node's path. */
  readonly problem: string;
  readonly fix: string;
  /** The keyword that is to blame, where `type` stands for the type as a whole. Without one, it is the field. */
  readonly keyword?: keyof Schema;
}

export type LintRule = (node: LintNode) => Advice | undefined;
