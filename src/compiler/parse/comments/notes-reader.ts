import { collectInto, type Diagnostic } from "../../../core/diagnostic.js";
import { remembered } from "../../../core/memoize.js";
import { type FieldPath, showPath } from "../../../core/path.js";
import { isAllowedOn, readComments, reportMisplaced } from "../../markers/comments.js";
import type { Placement } from "../../markers/definition.js";
import { findMarker, type Notes } from "../../markers/marker.js";
import { isTypeDeclaration, nameOf, type TS } from "../compiler.js";
import type { Ancestry } from "../kinds/ancestry.js";
import { kubernetesNotes } from "../kubernetes/notes.js";
import { isKubernetesNode } from "../kubernetes/packages.js";
import type { ParseMemory, Slot } from "../memory.js";
import { isHelperLibrary, isPackageHelper } from "../sources/helper-packages.js";
import { isValueDeclaration, type Scope } from "../sources/scope.js";
import type { SourceSet } from "../sources/source-set.js";
import type { CommentFinder } from "./attachment.js";
import { isCallNode } from "./call-notes.js";
import type { UseLog } from "./use-log.js";

interface Reading {
  readonly notes: Notes;
  readonly diagnostics: readonly Diagnostic[];
}

const READINGS: Slot<Reading> = "readings";

/** Reads the comments of each declaration once. */
export class NotesReader {
  private readonly used = new Set<TS.Node>();

  constructor(
    private readonly sources: SourceSet,
    private readonly scope: Scope,
    private readonly comments: CommentFinder,
    private readonly ancestry: Ancestry,
    private readonly memory: ParseMemory,
    private readonly uses: UseLog,
    private readonly diagnostics: Diagnostic[],
  ) {}

  /** The notes of a declaration that a kind uses, at `path`. Mistakes in them are reported once. */
  use(declaration: TS.Node, path: FieldPath = []): Notes {
    const { notes, diagnostics } = this.peek(declaration);
    if (!this.used.has(declaration))
      this.diagnostics.push(...diagnostics.map((each) => (path.length > 0 ? { ...each, path: showPath(path) } : each)));
    this.used.add(declaration);
    this.uses.add(declaration);
    if (diagnostics.length > 0) this.uses.markUnrepeatable();
    return notes;
  }

  /** Marks declarations as used, when a kind's expansion is taken from an earlier run. */
  useAgain(declarations: readonly TS.Node[]): void {
    for (const declaration of declarations) this.used.add(declaration);
  }

  usedDeclarations(): TS.Node[] {
    return [...this.used];
  }

  isUsed(declaration: TS.Node): boolean {
    return this.used.has(declaration);
  }

  peek(declaration: TS.Node): Reading {
    if (isCallNode(declaration)) return declaration;
    return this.memory.remember(READINGS, declaration, () => this.read(declaration));
  }

  private read(declaration: TS.Node): Reading {
    if (isKubernetesNode(declaration))
      return {
        notes: kubernetesNotes(declaration, this.comments.of(declaration), this.sources.locate(declaration)),
        diagnostics: [],
      };
    if (isHelperLibrary(declaration)) return { notes: { markers: [] }, diagnostics: [] };
    if (!isTypeDeclaration(declaration))
      return this.readAs(isValueDeclaration(declaration) ? "type" : "field", declaration);
    // An interface may be declared in several parts. If any part makes it a kind, all parts are read as a kind.
    const parts = declaration.name ? this.scope.lookUp(declaration.name).declarations : [declaration];
    const asKind = new Map<TS.Node, Reading>();
    const readAsKind = (part: TS.Node): Reading => remembered(asKind, part, () => this.readAs("kind", part));
    const isMarked = (part: TS.Node): boolean => findMarker(readAsKind(part).notes.markers, "resource") !== undefined;
    const mayBeMarked = (part: TS.Node): boolean =>
      this.comments.of(part).some(({ text }) => /@resource|:root/.test(text));
    const isKind = this.ancestry.derivesFromResource(parts) || parts.filter(mayBeMarked).some(isMarked);
    const reading = isKind ? readAsKind(declaration) : this.readAs("type", declaration);
    return isPackageHelper(declaration) ? { ...reading, notes: { markers: reading.notes.markers } } : reading;
  }

  private readAs(placement: Placement, declaration: TS.Node): Reading {
    const diagnostics: Diagnostic[] = [];
    const report = collectInto(diagnostics);
    const notes = readComments(
      this.comments.of(declaration),
      placement,
      report,
      this.comments.constantsAt(declaration),
      "questionToken" in declaration && declaration.questionToken !== undefined,
    );
    const { markers } = notes;
    if (markers.every((marker) => isAllowedOn(marker, placement))) return { notes, diagnostics };
    const where =
      placement === "field"
        ? "on a field"
        : `on ${nameOf(declaration)}, which is ${placement === "kind" ? "a kind" : "not a kind"}`;
    for (const marker of markers) if (!isAllowedOn(marker, placement)) reportMisplaced(marker, where, report);
    return { notes: { ...notes, markers: markers.filter((marker) => isAllowedOn(marker, placement)) }, diagnostics };
  }
}
