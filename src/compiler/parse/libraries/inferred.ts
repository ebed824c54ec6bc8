// Notices a type that is inferred from a schema library's value, such as `z.infer<typeof schema>`. The reader of such
// values is loaded when the first one is met.
import { type TS, ts, typeArgumentsOf } from "../compiler.js";
import type { ParseRun } from "../run.js";
import type { TypeShape, WrittenRef } from "../shapes/shape.js";
import { referencedName } from "../sources/scope.js";
import { type Inference, INFERRING_PROPERTIES, INFERRING_TYPES, mayBeLibrary } from "./inference.js";

/** Aborts a parse, which is run again after `loadReader`. */
export class ReaderNeeded extends Error {}

let reader: typeof import("./reader.js") | undefined;

export async function loadReader(): Promise<void> {
  reader = await import("./reader.js");
}

function lastNameOf(name: TS.Node): string {
  const last = ts.isQualifiedName(name) ? name.right : ts.isPropertyAccessExpression(name) ? name.name : name;
  return ts.isIdentifier(last) ? last.text : "";
}

function inferenceAt({ scope }: ParseRun, node: TS.Node): Inference | undefined {
  const byProperty = (schema: TS.Node, property: string): Inference | undefined => {
    const side = INFERRING_PROPERTIES.get(property);
    return side && { side, schema };
  };
  if (ts.isTypeQueryNode(node) && ts.isQualifiedName(node.exprName))
    return byProperty(node.exprName.left, node.exprName.right.text);
  if (ts.isIndexedAccessTypeNode(node) && ts.isLiteralTypeNode(node.indexType))
    return byProperty(node.objectType, node.indexType.getText().slice(1, -1));
  const [schema, other] = typeArgumentsOf(node);
  const name = schema && !other ? referencedName(node) : undefined;
  if (!schema || !name) return undefined;
  const isRenamed =
    ts.isIdentifier(name) &&
    ts.isTypeQueryNode(schema) &&
    scope.packageExportOf(name.getSourceFile(), name.text, mayBeLibrary) !== undefined;
  return isRenamed || INFERRING_TYPES.has(lastNameOf(name)) ? { name, schema } : undefined;
}

/** Returns undefined for any other type. */
export function inferredShape(run: ParseRun, ref: WrittenRef): TypeShape | undefined {
  const inference = inferenceAt(run, ref.node);
  if (!inference) return undefined;
  if (!reader) throw new ReaderNeeded();
  return reader.readInferred(run, ref, inference);
}
