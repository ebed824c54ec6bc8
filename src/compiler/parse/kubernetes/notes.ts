import type { Location } from "../../../core/location.js";
import { type Comment, isDocBlock } from "../../markers/comments.js";
import { readDocBlock, readProseBlock } from "../../markers/doc-block.js";
import type { Notes } from "../../markers/marker.js";
import type { TS } from "../compiler.js";
import { factsAbout } from "./facts.js";
import { isClientNodeFile } from "./packages.js";

/** The description comes from the installed package, and the markers from the table of Kubernetes facts. */
export function kubernetesNotes(declaration: TS.Node, comments: readonly Comment[], at: Location): Notes {
  const block = comments.findLast(({ text }) => isDocBlock(text));
  const prose = block && readProseBlock(block.text, block.at);
  // client-node's generator escapes the text as if for a string literal.
  const isEscaped = isClientNodeFile(declaration.getSourceFile().fileName);
  const description = prose && isEscaped ? { ...prose, value: prose.value.replace(/\\(["'\\])/g, "$1") } : prose;
  const { markers } = readDocBlock(`/** ${factsAbout(declaration).tags} */`, at, "field", (_code, { message }) => {
    throw new Error(`The table of Kubernetes facts has a mistake: ${message}`);
  });
  // A field that the package requires needs no marker, and one would keep it required under Partial.
  const isOptional = "questionToken" in declaration && declaration.questionToken !== undefined;
  const needed = markers.filter(({ name }) => name !== "required" || isOptional);
  return { description, markers: needed.map((marker) => ({ ...marker, at })) };
}
