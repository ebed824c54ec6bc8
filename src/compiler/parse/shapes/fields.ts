// Which declarations are fields of the JSON that a type describes.
import { hasModifier, nameOf, type TS, ts } from "../compiler.js";

export type FieldNode =
  TS.PropertySignature | TS.PropertyDeclaration | TS.ParameterDeclaration | TS.MethodSignature | TS.AccessorDeclaration;

const NOT_DATA = ts.ModifierFlags.Static | ts.ModifierFlags.NonPublicAccessibilityModifier;

/** Where there are both, the getter is the field. */
function isSetterOfPair(node: TS.AccessorDeclaration): boolean {
  const isItsGetter = (each: TS.Node): boolean => ts.isGetAccessor(each) && nameOf(each) === nameOf(node);
  return ts.isSetAccessor(node) && ts.forEachChild(node.parent, isItsGetter) === true;
}

/** A class's methods and accessors are not data. An interface's methods are fields of a function type. */
export function isFieldNode(node: TS.Node): node is FieldNode {
  if (ts.isPropertySignature(node) || ts.isMethodSignature(node)) return true;
  if (ts.isAccessor(node)) return !ts.isClassLike(node.parent) && !node.body && !isSetterOfPair(node);
  const isProperty = ts.isPropertyDeclaration(node) || ts.isParameterPropertyDeclaration(node, node.parent);
  return isProperty && !hasModifier(node, NOT_DATA) && !ts.isPrivateIdentifier(node.name);
}

/** A field, or a property of an object literal, whose comments count once `typeof` makes a type of it. */
export function isProperty(node: TS.Node): boolean {
  const isGetter = ts.isGetAccessor(node) && ts.isObjectLiteralExpression(node.parent);
  return isFieldNode(node) || isGetter || ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);
}

/** Whether JSON would have this property. It has no symbol keys, private members or class methods. */
export function isDataProperty({ escapedName, declarations = [], flags }: TS.Symbol): boolean {
  if (/^__[@#]/.test(escapedName as string)) return false;
  // A mapped type makes a plain property of an accessor.
  const isMapped = (flags & ts.SymbolFlags.Property) !== 0;
  const isData = (node: TS.Node): boolean =>
    isFieldNode(node) ||
    (isMapped && ts.isAccessor(node)) ||
    !(ts.isClassElement(node) || ts.isParameter(node)) ||
    ts.isObjectLiteralExpression(node.parent);
  return declarations.length === 0 || declarations.some(isData);
}
