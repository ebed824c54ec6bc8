// Restores the saved values of one version: all that the schema accepts, and that override no edit.
import type { JsonObject, JsonValue } from "../../core/json.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import { applyPatch } from "./apply-patch.js";
import { CONVERSION_LIMITS } from "./limits.js";
import type { Patch, Returned } from "./patch.js";
import { containerRefusals, valueRefusal } from "./refusals.js";
import type { Shape } from "./shape.js";
import type { ConversionWarningCode } from "./types.js";

export type Warn = (code: ConversionWarningCode, path: DocumentPath, message: string) => void;

export interface RestoreRequest {
  readonly shape: Shape;
  readonly patch: Patch;
  /** The body as the moves and the function gave it. */
  readonly converted: Returned;
  /** Makes a whole object of a body, for the rules at the root. */
  readonly toObject: (body: JsonObject) => JsonObject;
  /** The path of an edit that the restored values in `body` would undo, if there is one. */
  readonly findUndoneEdit: (body: JsonObject) => DocumentPath | undefined;
  readonly warn: Warn;
}

/** A saved value that no edit has replaced. */
interface Candidate {
  readonly path: DocumentPath;
  readonly refusal: string | undefined;
}

interface Trial {
  readonly body: JsonObject;
  /** What the schema refuses in a list or an object only now that values are restored in it. */
  readonly conflicts: readonly { readonly path: DocumentPath; readonly message: string }[];
}

type Candidates = ReadonlySet<Candidate>;

/**
 * Finds few suspects whose removal makes a trial pass, as it does with all of them removed. `isComplete` is false if the
 * search gave up, and blames some that it has not tried.
 */
function findCulprits(
  suspects: readonly Candidate[],
  passes: (removed: Candidates) => boolean,
): { culprits: Candidates; isComplete: boolean } {
  // One culprit is usual, and trying each alone also keeps together the values that need one another.
  const isFew = suspects.length <= CONVERSION_LIMITS.trials / 3;
  const single = isFew ? suspects.find((suspect) => passes(new Set([suspect]))) : undefined;
  if (single) return { culprits: new Set([single]), isComplete: true };
  let culprits: Candidates = new Set(suspects);
  let trials = 0;
  const clearHalves = (group: readonly Candidate[]): void => {
    const middle = group.length >> 1;
    for (const half of group.length > 1 ? [group.slice(0, middle), group.slice(middle)] : []) {
      if (++trials > CONVERSION_LIMITS.trials) return;
      const rest = new Set(culprits);
      for (const suspect of half) rest.delete(suspect);
      if (passes(rest)) culprits = rest;
      else clearHalves(half);
    }
  };
  clearHalves(suspects);
  return { culprits, isComplete: trials <= CONVERSION_LIMITS.trials };
}

class Restoration {
  readonly #candidates: Candidate[] = [];
  readonly #dropped = new Set<Candidate>();

  constructor(private readonly request: RestoreRequest) {}

  run(): JsonObject {
    let trial = this.#try();
    for (const candidate of this.#candidates) {
      if (candidate.refusal !== undefined) this.#drop(candidate, "saved-value-refused", candidate.refusal);
    }
    // Dropping values can leave others in conflict. Each round drops at least one.
    while (trial.conflicts.length > 0) {
      this.#dropConflicting(trial);
      trial = this.#try();
    }
    const undone = this.request.findUndoneEdit(trial.body);
    return undone && this.#dropOverridden(undone) ? this.#try().body : trial.body;
  }

  #try(removed?: Candidates): Trial {
    const { shape, patch, converted, toObject } = this.request;
    const conflicts: Trial["conflicts"][number][] = [];
    let count = 0;
    const body = applyPatch(shape, patch, converted, {
      accepts: (path, within, value) => {
        const candidate = (this.#candidates[count++] ??= {
          path: [...path],
          refusal: value === undefined ? undefined : valueRefusal(within, value, path),
        });
        return candidate.refusal === undefined && !this.#dropped.has(candidate) && !removed?.has(candidate);
      },
      changed: (path, within, before, after) => {
        const refusalsOf = (value: JsonValue): string[] =>
          containerRefusals(within, path.length === 0 ? toObject(value as JsonObject) : value, path);
        const refusals = refusalsOf(after);
        const earlier = refusals.length > 0 ? refusalsOf(before) : [];
        const message = refusals.find((each) => !earlier.includes(each));
        if (message !== undefined) conflicts.push({ path: [...path], message });
      },
    });
    return { body: body as JsonObject, conflicts };
  }

  #drop(candidate: Candidate, code: ConversionWarningCode, reason: string): void {
    this.#dropped.add(candidate);
    const { path } = candidate;
    this.request.warn(code, path, `The saved value of ${showPath(path)} is not restored: ${reason}`);
  }

  #remaining(): Candidate[] {
    return this.#candidates.filter((candidate) => !this.#dropped.has(candidate));
  }

  #dropConflicting({ conflicts }: Trial): void {
    const messages = new Map(conflicts.map(({ path, message }) => [showPath(path), message]));
    const conflictAround = ({ path }: Candidate): string | undefined =>
      [path, ...path.map((_, index) => path.slice(0, -1 - index))]
        .map((each) => messages.get(showPath(each)))
        .find(Boolean);
    const suspects = this.#remaining().filter(conflictAround);
    const { culprits } = findCulprits(suspects, (removed) => this.#try(removed).conflicts.length === 0);
    for (const culprit of culprits) this.#drop(culprit, "saved-value-refused", conflictAround(culprit) ?? "");
  }

  /** If the search gives up, all values stay. The edit is then saved in its turn, so nothing is lost. */
  #dropOverridden(edited: DocumentPath): boolean {
    const { culprits, isComplete } = findCulprits(this.#remaining(), (removed) => {
      const { body, conflicts } = this.#try(removed);
      return conflicts.length === 0 && !this.request.findUndoneEdit(body);
    });
    const reason = `it would undo the edit of ${showPath(edited)}.`;
    for (const culprit of isComplete ? culprits : []) this.#drop(culprit, "saved-value-overridden", reason);
    return isComplete;
  }
}

/** The body with its saved values. It is `converted.plain` itself if none is restored. */
export function restore(request: RestoreRequest): JsonObject {
  return new Restoration(request).run();
}
