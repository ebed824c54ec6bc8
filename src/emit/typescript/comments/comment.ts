// Writes a JSDoc block. All of a CRD's text that is not a name or a literal enters the source here.
import { readDocBlock } from "../../../compiler/markers/doc-block.js";
import { isSafe, quoted, type Tag } from "./values.js";

const ONE_LINE_WIDTH = 100;

/** A placeholder for the compiler's readers and checks, which require a location. */
export const NOWHERE = { file: "", line: 1, column: 1 };

const escaped = (text: string): string => text.replaceAll("*/", "*\\/");

const oneLineBlock = (text: string): string => `/** ${escaped(text)} */`;

function block(text: string): string {
  const lines = escaped(text).split("\n");
  return ["/**", ...lines.map((line) => (line === "" ? " *" : ` * ${line}`)), " */"].join("\n");
}

function readsAs(comment: string, description: string): boolean {
  let mistakes = 0;
  const notes = readDocBlock(comment, NOWHERE, "kind", () => mistakes++);
  return notes.description?.value === description && notes.markers.length + mistakes === 0;
}

/** Whether the description reads back unchanged from a comment. Prettier would strip trailing blanks from its lines. */
function isProse(description: string): boolean {
  const isPrintable = isSafe(description.replace(/[\t\n]/g, "")) && !/[^\S\n]$/m.test(description);
  return isPrintable && readsAs(block(description), description);
}

/** Returns the empty string if there is no description and no tag. An empty `description` cancels that of the type. */
export function comment(description: string | undefined, tags: readonly Tag[]): string {
  const prose = description !== undefined && isProse(description) ? description : undefined;
  const exact = description === prose ? [] : [`description ${quoted(description ?? "")}`];
  const tagLines = [...exact, ...tags].map((tag) => `@${tag}`).join("\n");
  const paragraphs = [prose ?? "", tagLines].filter((paragraph) => paragraph !== "");
  const text = paragraphs.join(prose?.includes("\n") ? "\n\n" : "\n");
  if (text === "") return "";
  // Within a one-line block, any word that starts with @ may be taken for a tag.
  const fitsOneLine = text.length <= ONE_LINE_WIDTH && !/\n|\s@|^\s/.test(text);
  return fitsOneLine ? oneLineBlock(text) : block(text);
}
