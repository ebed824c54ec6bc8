// Converts between the evaluator's values and the schemas that they hold.
import type { TS } from "../compiler.js";
import type { MarkerSource } from "../shapes/shape.js";
import type { Opaque, Value } from "../values/value.js";
import { fail, type Lazy, Unreadable } from "../values/value.js";
import { markerSourceOf } from "./call-source.js";
import type { Reading } from "./inference.js";
import { type Part, type Schema, schemaOf, withMarkerSource } from "./schema.js";

interface SchemaValue extends Opaque {
  readonly schema: Schema;
}

/** `memberOf` gives the methods and properties that the library's schemas have. */
export function valueFor(
  schema: Schema,
  memberOf: (schema: Schema, name: string, node: TS.Node) => Value | undefined,
): SchemaValue {
  return {
    is: "opaque",
    schema,
    member: (name, node) => memberOf(schema, name, node),
    declaredBy: (declaration) => valueFor(withMarkerSource(schema, { declaration, role: "names", args: [] }), memberOf),
  };
}

export const isSchema = (value: Value): value is SchemaValue => "schema" in value;

export const schemaIn = (value: Value): Schema => (isSchema(value) ? value.schema : fail("is not a schema"));

/**
 * An unreadable value is reported where it is used. If the user accepts that error, its TypeScript type is used
 * instead.
 */
export function partOf({ run }: Reading, value: Lazy): Part {
  const { node } = value;
  let schema: Schema | undefined;
  const read = (): Schema => {
    try {
      return schemaIn(value.get());
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const [innermost] = error.variables;
      const unread = {
        message: `This schema ${error.message}, so its checks and defaults are not known.`,
        fix: "Build it from constants, the calls that crdgen reads, and functions with one return.",
        at: run.sources.locate(innermost ?? node),
        statedBy: [],
      };
      const named = error.variables.map((declaration): MarkerSource => ({ declaration, role: "names", args: [] }));
      return {
        ...schemaOf({ is: "unread" }, node),
        markerSources: [markerSourceOf(node, { markers: [] }, [], [unread]), ...named],
      };
    }
  };
  return { node, get: () => (schema ??= read()) };
}
