// Packages whose types are tools for building types. Their comments document the package, and are not part of a CRD.
import { type TS, ts, withoutParentheses } from "../compiler.js";
import { isPackageFile } from "./source-set.js";

/** These compute a type from a value that describes a schema. */
const SCHEMA_LIBRARIES = ["zod", "@sinclair/typebox", "typebox", "valibot", "arktype", "yup", "io-ts", "superstruct"];

const TYPE_LIBRARIES = ["type-fest", "ts-essentials", "ts-toolbelt", "utility-types"];

function packageOf(node: TS.Node): string {
  const { fileName } = node.getSourceFile();
  const start = fileName.lastIndexOf("/node_modules/");
  return start === -1 ? "" : (/^\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(fileName.slice(start))?.[1] ?? "");
}

export function isSchemaLibrary(node: TS.Node): boolean {
  return SCHEMA_LIBRARIES.includes(packageOf(node));
}

export function isHelperLibrary(node: TS.Node): boolean {
  return isSchemaLibrary(node) || TYPE_LIBRARIES.includes(packageOf(node));
}

/**
 * In any other package, a generic alias with no fields of its own is a helper, whose comment does not describe the
 * result.
 */
export function isPackageHelper(declaration: TS.Node): boolean {
  if (!ts.isTypeAliasDeclaration(declaration) || !declaration.typeParameters) return false;
  return (
    isPackageFile(declaration.getSourceFile().fileName) && !ts.isTypeLiteralNode(withoutParentheses(declaration.type))
  );
}
