/** Input past one of these is refused with `limit-exceeded`. docs/reference/limits.md states them. */
export const LIMITS = {
  /** Bytes in one input file. */
  fileBytes: 64 * 1024 * 1024,
  /** Bytes in one TypeScript file, whose syntax tree takes far more room than that of YAML. */
  sourceBytes: 16 * 1024 * 1024,
  /** Objects, lists and unions within one another. */
  typeDepth: 100,
  /** Aliases, bases and computed types that lead from a field to what its value is. */
  typeSteps: 200,
  /** Schema nodes in one version of one kind, with every type written out. */
  schemaNodes: 100_000,
  /** Object types in one union, after `&` has been distributed over it. */
  unionBranches: 256,
  /** Brackets within one another in a marker's value. */
  valueDepth: 64,
  /** Characters in the value of a constant that a tag names, as JSON. */
  constantCharacters: 1_000_000,
  /** Calls of the user's own functions that are followed, in reading constants or schemas. */
  helperCalls: 100_000,
  /** Maps and lists within one another in a YAML or JSON document. */
  documentDepth: 400,
  /** Values in one YAML document that come from expanding its aliases. */
  aliasedValues: 1_000_000,
  /** Values in one YAML or JSON file, with its aliases written out. Keys do not count. */
  fileValues: 10_000_000,
  /** Documents, or items of lists, in one file. */
  fileObjects: 1_000_000,
  /** Values in one Kubernetes object. More cannot fit in the 1.5 MiB that etcd stores. */
  objectValues: 1_000_000,
  /** The depths of those values together. Each may have an error, which holds its path. */
  objectPathSteps: 20_000_000,
  /** Lines and escapes in one YAML scalar, or blank lines and comments in a row or along the path to one value. */
  valueLines: 1_000_000,
  /** Errors, and warnings, that are listed for resources. */
  diagnostics: 100_000,
} as const;
