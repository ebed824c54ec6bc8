// Tells whether a marker explains why a schema differs from its type. Markers are only recognised here, not applied.
import type { Node as SyntaxNode, Project, SourceFile, Symbol as Property } from "ts-morph";
import type { Location } from "../../../core/location.js";
import { resolve } from "../../../core/portable-path.js";
import { Node, ts } from "./ts-morph.js";

/** The markers that can make a schema differ from its type, in each of their spellings. */
const SPELLINGS = {
  type: "type|x?intOrString|format",
  emptyType: `type(?=[= ]+["'\`]{2})`,
  enum: "enum",
  nullable: "nullable",
  required: "required",
  optional: "optional",
  ignore: "ignore",
  schemaless: "schemaless",
  schema: "schema",
};

export type MarkerName = keyof typeof SPELLINGS;

/** Matches `@enum`, `@items.enum` and `+kubebuilder:validation:Enum` alike. */
const patternOf = (name: MarkerName): string => String.raw`[@+](?:\w+[.:])*(?:${SPELLINGS[name]})\b`;

function hasMarker(node: SyntaxNode, name: MarkerName): boolean {
  const comments = node.getSourceFile().getFullText().slice(node.getPos(), node.getStart());
  return new RegExp(String.raw`(?<![^\s*/])${patternOf(name)}`, "i").test(comments);
}

/** A field that overrides another keeps that one's markers. */
function withOverridden(declaration: SyntaxNode, name: string): SyntaxNode[] {
  const owner = declaration.getParent();
  const bases =
    Node.isInterfaceDeclaration(owner) || Node.isClassDeclaration(owner) ? owner.getType().getBaseTypes() : [];
  const overridden = bases.flatMap((base) => base.getProperty(name)?.getDeclarations() ?? []);
  return [declaration, ...overridden.flatMap((each) => withOverridden(each, name))];
}

export class MarkerFinder {
  constructor(
    private readonly project: Project,
    private readonly cwd: string,
  ) {}

  /** Whether the marker is on a declaration of one of these properties. */
  isOnField(name: MarkerName, properties: readonly Property[]): boolean {
    return properties.some((property) => this.declarationsOf(property, name).some((node) => hasMarker(node, name)));
  }

  /**
   * Whether the marker is written at this place. The checker does not show the aliases that a type came through, so
   * crdgen says where it found a type's marker, and this looks whether it is there.
   */
  isAt(name: MarkerName, { file, line, column }: Location): boolean {
    const path = resolve(this.cwd, file);
    // A folder's markers may be in a file that nothing imports.
    const text = this.project.getSourceFile(path)?.getFullText() ?? this.project.getFileSystem().readFileSync(path);
    // These two characters end a line for the compiler, but not inside a comment, so each makes the line less certain.
    const separators = text.match(/[\u2028\u2029]/g)?.length ?? 0;
    const lines = text.split(/[\n\u2028\u2029]/, line + separators).slice(line - 1);
    return lines.some((each) => new RegExp(`^${patternOf(name)}`, "i").test(each.slice(column - 1)));
  }

  isAnywhere(name: MarkerName): boolean {
    return this.filesWith(name).length > 0;
  }

  private filesWith(name: MarkerName): SourceFile[] {
    const pattern = new RegExp(patternOf(name), "i");
    // `project.getSourceFiles()` would leave out the files that are only imported.
    const all = this.project.getProgram().compilerObject.getSourceFiles();
    return all
      .filter(({ text }) => pattern.test(text))
      .flatMap(({ fileName }) => this.project.getSourceFile(fileName) ?? []);
  }

  private declarationsOf(property: Property, marker: MarkerName): SyntaxNode[] {
    const name = property.getName();
    const declarations = property.getDeclarations();
    if (declarations.length > 0) return declarations.flatMap((each) => withOverridden(each, name));
    // A mapped type that renames its keys loses the link to the fields that it came from, so their names must do.
    return this.filesWith(marker)
      .flatMap((file) => [
        ...file.getDescendantsOfKind(ts.SyntaxKind.PropertySignature),
        ...file.getDescendantsOfKind(ts.SyntaxKind.PropertyDeclaration),
      ])
      .filter((field) => name.toLowerCase().includes(field.getSymbol()?.getName().toLowerCase() ?? field.getName()));
  }
}
