// Asks the TypeScript compiler what each kind's type means, and compares the answer with the generated schema.
// It shares no code with crdgen's parser, so a fault there that gives the same wrong bytes on every run shows here.
import { resolve } from "node:path";
import type { Node as SyntaxNode, Project } from "ts-morph";
import type { ResolvedVersion } from "../../../compiler/model/resolved.js";
import { type Diagnostic, diagnostic } from "../../../core/diagnostic.js";
import { excerpt } from "../../../core/excerpt.js";
import { shownPath } from "../../../core/file-path.js";
import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { type Location, showLocation } from "../../../core/location.js";
import { showPath } from "../../../core/path.js";
import type { Schema } from "../../../schema/crd.js";
import { type Disagreement, type Position, SchemaComparison } from "./compare.js";
import { isExplained } from "./explained.js";
import { JsonTypes } from "./json-type.js";
import { MarkerFinder } from "./markers.js";
import { originsOf } from "./origins.js";
import { openProject } from "./project.js";
import { Node } from "./ts-morph.js";

const MAX_SHOWN_LENGTH = 200;

/** One version of one kind. */
export interface KindSchema {
  readonly kind: string;
  /** Only places are taken from it: those of the kind's declaration and of its markers. */
  readonly version: Pick<ResolvedVersion, "name" | "at" | "schema">;
  /** The schema as it was written out. */
  readonly schema: Schema;
}

export interface SecondOpinion {
  readonly diagnostics: readonly Diagnostic[];
  readonly comparedFields: number;
  /** The values for which the compiler gave no type, as in `Machine/v1 spec.host`. */
  readonly notCompared: readonly string[];
}

function declarationAt(project: Project, cwd: string, at: Location): SyntaxNode {
  const file = project.getSourceFileOrThrow(resolve(cwd, at.file));
  const node = file.getDescendantAtPos(file.compilerNode.getPositionOfLineAndCharacter(at.line - 1, at.column - 1));
  const declaration = node?.getFirstAncestor(
    (each) => Node.isInterfaceDeclaration(each) || Node.isTypeAliasDeclaration(each) || Node.isClassDeclaration(each),
  );
  if (!declaration) throw new Error(`There is no declaration of a type at ${showLocation(at)}.`);
  return declaration;
}

/** The nearest field that is declared in the user's own files. */
function locate(position: Position | undefined, cwd: string): Location | undefined {
  if (!position) return undefined;
  const node = position.properties
    .flatMap((property) => property.getDeclarations())
    .find((each) => !each.getSourceFile().isInNodeModules() && each.getSourceFile().getFilePath() !== AUTHOR_TYPES);
  if (!node) return locate(position.parent, cwd);
  const file = node.getSourceFile();
  return { file: shownPath(cwd, file.getFilePath()), ...file.getLineAndColumnAtPos(node.getStart()) };
}

function nameOf({ kind, version }: KindSchema, { path }: Position): string {
  return `${kind}/${version.name.value} ${showPath(path)}`.trimEnd();
}

function describe({ inType, inSchema }: Disagreement): string {
  return `tsc says that it ${excerpt(inType, MAX_SHOWN_LENGTH)}, but the schema ${excerpt(inSchema, MAX_SHOWN_LENGTH)}.`;
}

export function secondOpinion(host: Host, paths: readonly string[], kinds: readonly KindSchema[]): SecondOpinion {
  const project = openProject(host, paths);
  // This loads the imported files, where a kind that an input only re-exports is declared.
  const types = new JsonTypes(project.getTypeChecker(), project.addSourceFileAtPath(AUTHOR_TYPES));
  project.getProgram().compilerObject.getSourceFiles();
  const markers = new MarkerFinder(project, host.cwd);
  const diagnostics: Diagnostic[] = [];
  const notCompared: string[] = [];
  let comparedFields = 0;
  for (const each of kinds) {
    const comparison = new SchemaComparison(types);
    comparison.compareKind(declarationAt(project, host.cwd, each.version.at).getType(), each.schema);
    comparedFields += comparison.comparedFields;
    notCompared.push(...comparison.unresolved.map((position) => nameOf(each, position)));
    for (const disagreement of comparison.disagreements) {
      if (isExplained(disagreement, markers, (path) => originsOf(each.version.schema, path))) continue;
      const { position } = disagreement;
      const message = `${nameOf(each, position)}: ${describe(disagreement)}`;
      diagnostics.push(
        diagnostic("schema-mismatch", {
          message,
          at: locate(position, host.cwd) ?? each.version.at,
          path: position.path,
        }),
      );
    }
  }
  return { diagnostics, comparedFields, notCompared };
}
