// Restores the saved values of one version. A sealed value was once stored by the server, so it is restored even if the
// schema has since been tightened. Any other value must pass the schema. No value may override an edit.
import type { JsonObject, JsonValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { type DocumentPath, EACH, showPath, startsWith } from "../../core/path.js";
import type { NoteKind } from "../../schema/conversion-annotations.js";
import { applyPatch } from "./apply-patch.js";
import { carry } from "./copy-values.js";
import { type Culprits, CulpritSearch } from "./find-culprits.js";
import { type ImpliedParents, lacksRequiredField } from "./implied-parents.js";
import type { SchemaLayout } from "./layout.js";
import type { Note } from "./notes.js";
import type { Part } from "./parts.js";
import { isFieldStep, type Patch, type Returned, savedSteps } from "./patch.js";
import type { ConversionWarningCode, Warn } from "./types.js";
import { containerProblems, valueProblem } from "./validate-values.js";
import { isSame } from "./values.js";

export interface RestoreRequest {
  readonly version: string;
  readonly layout: SchemaLayout;
  readonly impliedParents: ImpliedParents;
  readonly part: Part;
  /** The body as the moves and the function gave it. */
  readonly converted: Returned;
  /** In a review, sealed values are restored even if they conflict with an edit, and the guard refuses the edit. */
  readonly isReview: boolean;
  /** Makes a whole object of a body, for the rules at the root. */
  readonly toObject: (body: JsonObject) => JsonObject;
  /** The path of an edit that the restored values in `body` would undo, if there is one. */
  readonly findUndoneEdit: (body: JsonObject) => DocumentPath | undefined;
  readonly warn: Warn;
}

export interface Restored {
  /** It is `converted.plain` itself if no value is restored. */
  readonly body: JsonObject;
  /** The body as it would be with the refused values too. It is `body` itself if there are none. */
  readonly offered: JsonObject;
  readonly notes: readonly Note[];
}

/** A saved value that no edit has replaced. */
interface Candidate {
  readonly path: DocumentPath;
  readonly problem: string | undefined;
  /** It has a field or a type that the version does not have at all. */
  readonly isUndeclared: boolean;
}

interface Conflict {
  readonly path: DocumentPath;
  readonly message: string;
}

interface RevivedParent {
  readonly path: DocumentPath;
  readonly layout: SchemaLayout;
}

interface Trial {
  readonly body: JsonObject;
  /** What the schema refuses in a list or an object only now that values are restored in it. */
  readonly conflicts: readonly Conflict[];
  readonly unused: readonly Unversioned[];
  /** The outermost objects that the function left out, and that are restored for their saved fields. */
  readonly revived: readonly RevivedParent[];
}

type Unversioned = Omit<Note, "version">;

/** A note for each value in a patch. `above` holds the steps that lead to the patch. */
function notesOn(kind: NoteKind, patch: Patch, above: readonly string[]): Unversioned[] {
  return savedSteps(patch, above).map((steps) => ({
    kind,
    path: steps.map((step) => (isFieldStep(step) ? step.slice(1) : EACH)),
    detail: steps.join("\n"),
  }));
}

const invalid = ({ path, message }: Conflict): Unversioned => ({ kind: "invalid", path, detail: message });

class Restoration {
  readonly #candidates: Candidate[] = [];
  readonly #refused = new Set<Candidate>();
  readonly #overridden = new Set<Candidate>();
  readonly #notes: Unversioned[] = [];
  /** What the schema refuses in a list or an object before anything is restored in it. */
  readonly #earlierProblems = new Map<MaybeJson, ReadonlySet<string>>();
  #search: CulpritSearch | undefined;

  constructor(private readonly request: RestoreRequest) {}

  run(): Restored {
    const { version, part, isReview, findUndoneEdit, impliedParents } = this.request;
    let trial = this.#try();
    const fitting = this.#fittingParents(trial);
    if (fitting.size < impliedParents.size) return restore({ ...this.request, impliedParents: fitting });
    for (const candidate of this.#candidates) {
      const { path, problem } = candidate;
      if (problem === undefined) continue;
      if (this.#isRefused(candidate)) this.#refuse(candidate, problem);
      else if (!candidate.isUndeclared) this.#notes.push(invalid({ path, message: problem }));
    }
    const keepsConflicts = isReview && part.seal !== undefined;
    // Dropping values can leave others in conflict. Each round drops at least one.
    while (trial.conflicts.length > 0 && !keepsConflicts) {
      this.#dropConflicting(trial);
      trial = this.#try();
    }
    const undone = findUndoneEdit(trial.body);
    if (undone && this.#dropOverridden(undone, trial)) trial = this.#try();

    const offered = this.#refused.size > 0 ? this.#try((each) => !this.#overridden.has(each)).body : trial.body;
    const held = isReview ? notesOn("held", part.patch, []) : [];
    const notes = [...this.#notes, ...trial.conflicts.map(invalid), ...trial.unused, ...held].map((note) => ({
      ...note,
      version,
    }));
    return { body: this.#withoutUndeclared(trial.body), offered, notes };
  }

  /** If the schema or the way back refuses a revived object, the function has left that one out on purpose. */
  #fittingParents({ revived, conflicts, body }: Trial): ImpliedParents {
    const { impliedParents, findUndoneEdit } = this.request;
    if (revived.length === 0 || (conflicts.length === 0 && !findUndoneEdit(body))) return impliedParents;
    const doubtful = new Set(revived.map(({ layout }) => layout));
    const tryWith = (parents: ImpliedParents): Trial =>
      new Restoration({ ...this.request, impliedParents: parents }).#try();
    let fitting: ImpliedParents = new Map([...impliedParents].filter(([layout]) => !doubtful.has(layout)));
    const before = tryWith(fitting);
    for (const layout of doubtful) {
      const parents = new Map(fitting).set(layout, "function");
      const after = tryWith(parents);
      if (after.conflicts.length > before.conflicts.length) continue;
      if (!findUndoneEdit(after.body) || findUndoneEdit(before.body)) fitting = parents;
    }
    return fitting;
  }

  #isRefused({ path, problem }: Candidate): boolean {
    return problem !== undefined && (this.request.part.seal === undefined || path[0] === "metadata");
  }

  #isKept(candidate: Candidate): boolean {
    return !this.#isRefused(candidate) && !this.#refused.has(candidate) && !this.#overridden.has(candidate);
  }

  #try(isRestored = (candidate: Candidate): boolean => this.#isKept(candidate)): Trial {
    const { layout, impliedParents, part, converted, toObject, isReview } = this.request;
    const [conflicts, unused]: [Conflict[], Unversioned[]] = [[], []];
    const revived: RevivedParent[] = [];
    let count = 0;
    const body = applyPatch(layout, part.patch, converted, {
      impliedParents,
      accepts: (path, within, value) => {
        let candidate = this.#candidates[count++];
        if (!candidate) {
          const problem = value === undefined ? undefined : valueProblem(within, value, path);
          const isUndeclared = problem !== undefined && !isSame(within && carry(within, value ?? null), value);
          this.#candidates.push((candidate = { path: [...path], problem, isUndeclared }));
        }
        return isRestored(candidate);
      },
      changed: (path, within, before, after) => {
        if (before === undefined && impliedParents.get(within) === "function") {
          // The objects within this one came just before it.
          while (startsWith(revived.at(-1)?.path ?? [], path)) revived.pop();
          revived.push({ path: [...path], layout: within });
          if (lacksRequiredField(within, after)) conflicts.push({ path: [...path], message: "It is incomplete." });
        }
        const problemsOf = (value: JsonValue): string[] =>
          containerProblems(within, path.length === 0 ? toObject(value as JsonObject) : value, path);
        const problems = problemsOf(after);
        if (problems.length === 0) return;
        const earlier = this.#earlierProblems.get(before) ?? new Set(before === undefined ? [] : problemsOf(before));
        this.#earlierProblems.set(before, earlier);
        for (const message of problems) if (!earlier.has(message)) conflicts.push({ path: [...path], message });
      },
      unused: (above, patch, isUnclear) => {
        if (!isReview) return;
        for (const note of notesOn("unused", patch, above))
          unused.push(note, ...(isUnclear ? [{ ...note, kind: "unclear" } as const] : []));
      },
    });
    return { body: body as JsonObject, conflicts, unused, revived };
  }

  #tryWithout(removed: ReadonlySet<Candidate>): Trial {
    return this.#try((candidate) => this.#isKept(candidate) && !removed.has(candidate));
  }

  #warn(code: ConversionWarningCode, { path }: Candidate, reason: string): void {
    this.request.warn(code, path, `The saved value of ${showPath(path)} is not restored: ${reason}`);
  }

  #refuse(candidate: Candidate, message: string): void {
    this.#refused.add(candidate);
    this.#notes.push(invalid({ path: candidate.path, message }));
    this.#warn("saved-value-refused", candidate, message);
  }

  #findCulprits(
    suspects: readonly Candidate[],
    { body }: Trial,
    passes: (trial: Trial) => boolean,
  ): Culprits<Candidate> {
    this.#search ??= new CulpritSearch(body);
    return this.#search.find(suspects, (removed) => passes(this.#tryWithout(removed)));
  }

  #dropConflicting(trial: Trial): void {
    const messages = new Map(trial.conflicts.toReversed().map(({ path, message }) => [showPath(path), message]));
    const conflictAround = ({ path }: Candidate): string | undefined =>
      [path, ...path.map((_, index) => path.slice(0, -1 - index))]
        .map((each) => messages.get(showPath(each)))
        .find(Boolean);
    const suspects = this.#candidates.filter((candidate) => this.#isKept(candidate) && conflictAround(candidate));
    const { culprits } = this.#findCulprits(suspects, trial, ({ conflicts }) => conflicts.length === 0);
    for (const culprit of culprits) this.#refuse(culprit, conflictAround(culprit) ?? "");
  }

  /** If the search gives up, all values are restored. The edit is then saved in the annotation, so nothing is lost. */
  #dropOverridden(edited: DocumentPath, trial: Trial): boolean {
    const { culprits, isComplete } = this.#findCulprits(
      this.#candidates.filter((candidate) => this.#isKept(candidate)),
      trial,
      ({ body, conflicts }) => conflicts.length <= trial.conflicts.length && !this.request.findUndoneEdit(body),
    );
    for (const culprit of isComplete ? culprits : []) {
      this.#overridden.add(culprit);
      this.#warn("saved-value-overridden", culprit, `it would undo the edit of ${showPath(edited)}.`);
    }
    return isComplete;
  }

  /**
   * Server-side apply fails on an object with a field or a type that its CRD lacks, so even sealed values like that are
   * dropped.
   */
  #withoutUndeclared(body: JsonObject): JsonObject {
    const { layout, part } = this.request;
    const undeclared = this.#candidates.filter((candidate) => candidate.isUndeclared && this.#isKept(candidate));
    if (undeclared.length === 0 || part.seal?.hasUnknownFields) return body;
    for (const candidate of undeclared) this.#warn("saved-value-refused", candidate, candidate.problem ?? "");
    return carry(layout, body) as JsonObject;
  }
}

export function restore(request: RestoreRequest): Restored {
  return new Restoration(request).run();
}
