// Asks the TypeScript compiler what each kind's type means, and compares the answer with the generated schema.
// It shares no code with crdgen's parser, so a fault there that gives the same wrong bytes on every run shows here.
import type { Node as SyntaxNode, Project } from "ts-morph";
import type { ResolvedVersion } from "../../../compiler/model/resolved.js";
import { type Diagnostic, diagnostic } from "../../../core/diagnostic.js";
import { excerpt } from "../../../core/excerpt.js";
import { shownPath } from "../../../core/file-path.js";
import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import type { Location } from "../../../core/location.js";
import { type FieldPath, showPath } from "../../../core/path.js";
import { resolve } from "../../../core/portable-path.js";
import type { Schema } from "../../../schema/crd.js";
import { type Disagreement, type Position, SchemaComparison } from "./compare.js";
import { isExplained } from "./explained.js";
import { JsonTypes } from "./json-type.js";
import { hasStringQuantity } from "./kubernetes-packages.js";
import { MarkerFinder } from "./markers.js";
import { originsOf } from "./origins.js";
import { openProject } from "./project.js";
import { isStatedInValue } from "./schema-libraries.js";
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

function declarationAt(project: Project, cwd: string, { file, line, column }: Location): SyntaxNode | undefined {
  const source = project.getSourceFile(resolve(cwd, file));
  return source
    ?.getDescendantAtPos(source.compilerNode.getPositionOfLineAndCharacter(line - 1, column - 1))
    ?.getFirstAncestor(
      (node) => Node.isInterfaceDeclaration(node) || Node.isTypeAliasDeclaration(node) || Node.isClassDeclaration(node),
    );
}

/** The nearest field that is declared in the user's own files. */
function locate(position: Position | undefined, cwd: string): Location | undefined {
  if (!position) return undefined;
  const node = position.properties
    .flatMap((property) => property.getDeclarations())
    .find((each) => !each.getSourceFile().isInNodeModules() && each.getSourceFile().getFilePath() !== AUTHOR_TYPES);
  if (!node) return locate(position.parent, cwd);
  const file = node.getSourceFile();
  const name = Node.hasName(node) ? node.getNameNode() : node;
  const start = file.compilerNode.getLineAndCharacterOfPosition(name.getStart());
  const [line, column] = [start.line + 1, start.character + 1];
  return { file: shownPath(cwd, file.getFilePath()), line, column, endLine: line, endColumn: column + name.getWidth() };
}

function nameOf({ kind, version }: KindSchema, path: FieldPath): string {
  return `${kind}/${version.name.value} ${showPath(path)}`.trimEnd();
}

function describe({ inType, inSchema }: Disagreement): string {
  return `tsc says that it ${excerpt(inType, MAX_SHOWN_LENGTH)}, but the schema ${excerpt(inSchema, MAX_SHOWN_LENGTH)}.`;
}

function opinionOnKind(project: Project, cwd: string, types: JsonTypes, kind: KindSchema): SecondOpinion {
  const { at, schema: resolved } = kind.version;
  const declaration = declarationAt(project, cwd, at);
  if (!declaration) return { diagnostics: [], comparedFields: 0, notCompared: [nameOf(kind, [])] };
  const comparison = new SchemaComparison(types, hasStringQuantity(project));
  comparison.compareKind(declaration.getType(), kind.schema);
  const markers = new MarkerFinder(project, cwd);
  const origins = (path: readonly string[]): Location[] => originsOf(resolved, path);
  const diagnostics = comparison.disagreements
    .filter((each) => !isExplained(each, markers, origins) && !isStatedInValue(project, cwd, each, origins))
    .map((disagreement) => {
      const { position } = disagreement;
      const message = `${nameOf(kind, position.path)}: ${describe(disagreement)}`;
      return diagnostic("schema-mismatch", { message, at: locate(position, cwd) ?? at, path: position.path });
    });
  const notCompared = comparison.unresolved.map(({ path }) => nameOf(kind, path));
  return { diagnostics, comparedFields: comparison.comparedFields, notCompared };
}

export function secondOpinion(host: Host, paths: readonly string[], kinds: readonly KindSchema[]): SecondOpinion {
  const project = openProject(host, paths);
  const types = new JsonTypes(project.getTypeChecker(), project.getSourceFileOrThrow(AUTHOR_TYPES));
  const opinions = kinds.map((kind) => opinionOnKind(project, host.cwd, types, kind));
  return {
    diagnostics: opinions.flatMap(({ diagnostics }) => diagnostics),
    comparedFields: opinions.reduce((sum, { comparedFields }) => sum + comparedFields, 0),
    notCompared: opinions.flatMap(({ notCompared }) => notCompared),
  };
}
