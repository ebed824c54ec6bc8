// For a schema library that crdgen does not read: detects schemas that say no more than their inferred type, so that
// nothing is lost by using that type.
import { type TS, ts } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { isSchemaLibrary } from "../sources/helper-packages.js";
import { childrenOf, declarationsNamedBy, reach } from "../sources/reach.js";

/** The usual names of builders, by what their arguments are. */
const OF_SCHEMAS = /^(?:string|number|boolean|null|unknown|any|optional|nullable|nullish|array|record|union)$/i;
const OF_FIELDS = /^(?:object|extend)$/i;
const OF_LITERALS = /^(?:literal|enum|nativeEnum)$/i;

/**
 * The schemas that a call builds on. Returns undefined if it may add a check, as `.max(3)` and `String({ ... })` do.
 */
function schemasIn(name: string, args: readonly TS.Expression[]): readonly TS.Node[] | undefined {
  const [first] = args;
  if (OF_LITERALS.test(name)) return args.length === 1 ? [] : undefined;
  if (OF_FIELDS.test(name) && first && args.length === 1 && ts.isObjectLiteralExpression(first))
    return first.properties;
  return OF_SCHEMAS.test(name) ? args : undefined;
}

function partsOf(run: ParseRun, node: TS.Node): readonly TS.Node[] | undefined {
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  if (ts.isShorthandPropertyAssignment(node)) return [node.name];
  if (ts.isPropertyAssignment(node)) return [node.initializer];
  if (ts.isVariableDeclaration(node)) return node.initializer && [node.initializer];
  if (ts.isIdentifier(node) || ts.isTypeQueryNode(node)) {
    const declarations = declarationsNamedBy(run, node);
    // A bare name from the library, such as `z`, is not a schema. A library member, as in `typeof S.static`, hides one.
    const own = declarations.filter((each) => !isSchemaLibrary(each));
    return (ts.isIdentifier(node) ? declarations : own).length > 0 ? own : undefined;
  }
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  const schemas = schemasIn(node.expression.name.text, node.arguments);
  return schemas && [node.expression.expression, ...schemas];
}

/** `type` is the syntax that infers a type from a value, such as `z.infer<typeof S>`. */
export function statesOnlyShape(run: ParseRun, type: TS.Node): boolean {
  const values = [...reach([type], childrenOf)].filter(ts.isTypeQueryNode);
  const parts = [...reach(values, (node) => partsOf(run, node) ?? [])];
  return values.length > 0 && parts.every((node) => partsOf(run, node) !== undefined);
}
