import { sameJson } from "../../../core/json.js";
import type { Location } from "../../../core/location.js";
import { findMarker } from "../../markers/marker.js";
import type { ApiKind } from "../../model/api.js";
import { nodesIn } from "../comments/use-log.js";
import { nameOf, type TS, ts } from "../compiler.js";
import type { Expander } from "../expand/expander.js";
import type { Slot } from "../memory.js";
import type { ParseRun } from "../run.js";
import type { Scope } from "../sources/scope.js";
import { type Declarations, kindMarkersOf, shapeOfKind } from "./discover.js";
import { identityOf } from "./identity.js";
import { closedRoot } from "./open-root.js";

interface KeptKind {
  readonly kind: ApiKind;
  readonly declarations: readonly TS.Node[];
  readonly files: ReadonlySet<string>;
  /** The files whose fields took their folder's default, each with what that default was. */
  readonly folderDefaults: readonly (readonly [TS.SourceFile, Location | undefined])[];
}

const KINDS: Slot<KeptKind> = "kinds";

const namesOf = ({ group, version, kind }: Pick<ApiKind, "group" | "version" | "kind">): string =>
  JSON.stringify([group, version, kind]);

/** The name by which a declaration's own file exports it, such as `Machine`, `default` or `v1.Machine`. */
function exportedNameOf(scope: Scope, declaration: TS.Node): string {
  const container = ts.findAncestor(declaration.parent, ts.isModuleDeclaration) ?? declaration.getSourceFile();
  const own = nameOf(declaration);
  const exportsIt = (name: string): boolean => scope.memberOf(container, name).declarations.includes(declaration);
  const name = exportsIt(own) ? own : (scope.exportedNames(container).sort().find(exportsIt) ?? own);
  return ts.isSourceFile(container) ? name : `${exportedNameOf(scope, container)}.${name}`;
}

/** Returns undefined for a version that is skipped, or whose group, version or name is wrong. */
export function readKind(run: ParseRun, expander: Expander, declarations: Declarations): ApiKind | undefined {
  const [first] = declarations;
  const markers = kindMarkersOf(run, declarations);
  if (findMarker(markers, "skipVersion")) return undefined;
  const at = run.sources.locate(first);
  const root = closedRoot(run, declarations, shapeOfKind(run, declarations));
  for (const declaration of declarations) run.notes.use(declaration);
  // Recomputed on every run, because files in the folder that the kind does not import can change these names.
  const identity = identityOf(run, declarations, root, markers);

  const memory = run.memory.resultsBeside(KINDS, first);
  const kept = memory.get(first);
  const hasSameNames = kept && identity && namesOf(kept.kind) === namesOf(identity);
  if (hasSameNames && kept.folderDefaults.every(([file, was]) => sameJson(run.folders.optionalAt(file), was))) {
    for (const path of kept.files) run.sources.read(path);
    run.notes.useAgain(kept.declarations);
    return kept.kind;
  }
  const [type, uses] = run.uses.track(() => expander.expandKind(root, at));
  const kind = identity && { ...identity, at, exportedName: exportedNameOf(run.scope, first), markers, type };
  if (kind && uses.isRepeatable) {
    const used = [...new Set(nodesIn(uses, "declarations"))];
    const files = new Set(used.filter((each) => run.sources.has(each)).map((each) => each.getSourceFile().fileName));
    const askingFiles = new Set(nodesIn(uses, "folderFields").map((each) => each.getSourceFile()));
    const folderDefaults = [...askingFiles].map((file) => [file, run.folders.optionalAt(file)] as const);
    memory.set(first, { kind, declarations: used, files, folderDefaults });
  }
  return kind;
}
