// A type that is inferred from a zod or TypeBox value says less than the value: an integer is a number there, and a
// field with a default is required. This tells whether the value accounts for such a difference.
import type { Node as SyntaxNode, Project, Symbol as Property } from "ts-morph";
import type { Location } from "../../../core/location.js";
import { resolve } from "../../../core/portable-path.js";
import type { Aspect, Disagreement, Position } from "./compare.js";
import { Node } from "./ts-morph.js";

/** The calls and options that ask for a difference, and the keywords that they set. */
const ASKING: Readonly<Partial<Record<Aspect, readonly [keywords: string[], words: RegExp]>>> = {
  type: [
    ["type", "format", "x-kubernetes-int-or-string"],
    /^(?:u?int(?:32)?|safe|Integer|union|or|format|x-kubernetes-int-or-string)$/,
  ],
  optional: [["default", "nullable"], /^(?:_?default|prefault|unknown|any)$/],
  nullable: [["nullable"], /^nullable$/],
  "fewer values": [["enum"], /^(?:enum|nativeEnum|Enum|[lL]iteral)$/],
};

function initializersOf(properties: readonly Property[]): SyntaxNode[] {
  return properties
    .flatMap((property) => property.getDeclarations())
    .flatMap((each): SyntaxNode[] => {
      if (Node.isShorthandPropertyAssignment(each)) return [each.getNameNode()];
      return Node.isPropertyAssignment(each) ? [each.getInitializerOrThrow()] : [];
    });
}

/** The checker's type of what a zod schema takes. */
function takesAbsence(schema: SyntaxNode): boolean {
  const input = schema.getType().getProperty("_input")?.getTypeAtLocation(schema);
  return (
    input !== undefined && [input, ...input.getUnionTypes()].some((each) => each.isUndefined() || each.isUnknown())
  );
}

/** Whether a chain of calls turns what is written into something else. */
function transforms(node: SyntaxNode): boolean {
  if (Node.isCallExpression(node)) return transforms(node.getExpression());
  return (
    Node.isPropertyAccessExpression(node) &&
    (["transform", "catch"].includes(node.getName()) || transforms(node.getExpression()))
  );
}

/** Whether the checker finds that a schema returns what it would not take. */
function changesType(schema: SyntaxNode): boolean {
  const [input, output] = ["_input", "_output"].map((name) =>
    schema.getType().getProperty(name)?.getTypeAtLocation(schema),
  );
  return input !== undefined && output !== undefined && !output.isAssignableTo(input);
}

/** An annotation such as `z.ZodType<Tree>` gives a schema a type that need not be its own. */
function hasAnnotations(project: Project): boolean {
  const files = project.getProgram().compilerObject.getSourceFiles();
  return files.some(
    ({ fileName, text }) => !fileName.includes("/node_modules/") && /(?::|\bas)\s+(?:\w+\.)?Zod[A-Z]/.test(text),
  );
}

function isInTransform(position: Position | undefined): boolean {
  return (
    position !== undefined && (initializersOf(position.properties).some(transforms) || isInTransform(position.parent))
  );
}

/** The name of the function that is called at a location, or of the option that is written there. */
function wordAt(project: Project, cwd: string, { file, line, column }: Location): string | undefined {
  const source = project.getSourceFile(resolve(cwd, file));
  const node = source?.getDescendantAtPos(source.compilerNode.getPositionOfLineAndCharacter(line - 1, column - 1));
  const parent = node?.getParent();
  const isCalled = Node.isCallExpression(Node.isPropertyAccessExpression(parent) ? parent.getParent() : parent);
  return isCalled || Node.isPropertyAssignment(parent) ? node?.getText().replace(/["']/g, "") : undefined;
}

/** `originsOf` gives the places from which crdgen says that a keyword came. */
export function isStatedInValue(
  project: Project,
  cwd: string,
  { aspect, position, isOfAnyType }: Disagreement,
  originsOf: (keywordPath: readonly string[]) => readonly Location[],
): boolean {
  const wordsFor = (keywords: readonly string[], { schemaPath } = position): string[] =>
    keywords.flatMap((keyword) => originsOf([...schemaPath, keyword])).flatMap((at) => wordAt(project, cwd, at) ?? []);
  const initializers = initializersOf(position.properties);
  const [keywords = [], words] = ASKING[aspect] ?? [];
  if (wordsFor(keywords).some((word) => words?.test(word))) return true;
  // A brand makes an object of `unknown` and of null.
  const isBranded = initializers.some((each) => each.getText().includes(".brand"));
  if (["type", "no type", "nullable"].includes(aspect) && isBranded) return true;
  if (
    (aspect === "optional" && initializers.some(takesAbsence)) ||
    initializers.some(changesType) ||
    isInTransform(position)
  )
    return true;
  const isMadeByCall = (at = position): boolean => wordsFor(["type", "x-kubernetes-int-or-string"], at).length > 0;
  if (isOfAnyType && isMadeByCall()) return true;
  return (
    initializers.length === 0 &&
    isMadeByCall(aspect === "missing" ? position.parent : position) &&
    hasAnnotations(project)
  );
}
