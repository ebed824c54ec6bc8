/** A keyword of one schema that does not hold for a value. */
export interface Violation {
  readonly keyword: string;
  /** Follows the field's name. */
  readonly says: string;
  readonly fix?: string;
  /** Set when it is about a member of the value, such as a missing one. */
  readonly member?: string;
  readonly uncertain?: boolean;
}
