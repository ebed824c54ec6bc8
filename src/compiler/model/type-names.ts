// The names of types, which both the parser's data and the resolved schema keep.

/** `unknown` and `Json` differ only as the values of a map. */
export type ScalarName =
  | "string"
  | "boolean"
  | "number"
  | "Integer"
  | "Int32"
  | "Int64"
  | "Time"
  | "Duration"
  | "Bytes"
  | "Quantity"
  | "IntOrString"
  | "unknown"
  | "Json"
  | "RawExtension";

/** What the declaration of a named type says for an API reference. It changes no CRD. */
export interface DeclaredType {
  readonly name: string;
  readonly description: string | undefined;
  readonly deprecated: string | undefined;
}
