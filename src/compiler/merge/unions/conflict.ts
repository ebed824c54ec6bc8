/** Why the members of a union cannot share a schema. The message finishes "This union has no schema: ...". */
export class UnionConflict extends Error {
  readonly fix: string | undefined;

  constructor(message: string, fix?: string) {
    super(message);
    this.fix = fix;
  }
}
