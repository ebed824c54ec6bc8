// The notes that a conversion leaves in an annotation for the guard, an admission policy. The webhook sees one object
// at a time, so only the guard can tell whether a write caused a problem, and refuse it.
import { isJsonObject, type JsonObject } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import { type FieldPath, showPath } from "../../core/path.js";
import { shortHash } from "../../core/short-hash.js";
import { type NoteKind, NOTES_ANNOTATION, SAVED_VALUES_ANNOTATION } from "../../schema/conversion-annotations.js";
import { entriesOf, hasField, type ManagedFieldsEntry } from "../managed-fields.js";
import { annotationOf } from "./body.js";
import { digestOf } from "./digest.js";
import { CONVERSION_LIMITS } from "./limits.js";

export interface Note {
  readonly kind: NoteKind;
  readonly version: string;
  readonly path: FieldPath;
  /** What tells this note from others at the same path. Only its digest is written, since it may quote a secret. */
  readonly detail: string;
}

const LONGEST_PATH = 120;
const SEEN_DIGITS = 12;

const digestOfNote = ({ version, detail }: Note): string => shortHash(version + detail);

function linesOf(notes: readonly Note[], ...kinds: NoteKind[]): string[] {
  const wanted = notes.filter(({ kind }) => kinds.includes(kind));
  return [...groupBy(wanted, ({ kind }) => kind)].flatMap(([kind, group]) => {
    if (kind === "held") return `held ${group.map(digestOfNote).join(" ")}`;
    const lineOf = (note: Note): string =>
      `${kind} ${showPath(note.path).slice(0, LONGEST_PATH) || "the object"} of ${note.version} #${digestOfNote(note)}`;
    const rest = group.slice(CONVERSION_LIMITS.notes).map(digestOfNote).join();
    return [
      ...group.slice(0, CONVERSION_LIMITS.notes).map(lineOf),
      ...(rest ? [`${kind} more fields of ${group[0].version} #${shortHash(rest)}`] : []),
    ];
  });
}

/** Whether the object may be in a create request, with an annotation of saved values that a client has sent. */
function mayBeNew(metadata: JsonObject): boolean {
  const entries = entriesOf({ metadata });
  const isSent = entries.some((entry) => hasField(entry, ["metadata", "annotations", SAVED_VALUES_ANNOTATION]));
  return Number(metadata.generation ?? 1) <= 1 && (isSent || entries.length === 0);
}

/** Whether an apply has removed its manager's last annotation, and the server with it all the others. */
function hasLostAnnotations(metadata: JsonObject): boolean {
  const owns = (entry: ManagedFieldsEntry): boolean =>
    entry.operation === "Apply" && hasField(entry, ["metadata", "annotations"]);
  return metadata.annotations === undefined && entriesOf({ metadata }).some(owns);
}

/**
 * Infers from an object's metadata why the server is converting it, and so which notes the result gets. The server
 * removes the `resourceVersion` before it stores an object, and has not yet put it back when it converts one that it
 * reads. So notes hardly ever reach clients or etcd.
 */
export class ReviewPurpose {
  readonly #metadata: JsonObject;
  readonly #earlier: readonly string[];
  readonly #seen: string | undefined;
  /**
   * True on the way back of a round trip: an apply converts to its manager's last version and back, and a dry run to
   * the storage version and back. That result is the write's, so it keeps only the notes that make the guard refuse the
   * write.
   */
  readonly #isReturn: boolean;

  constructor(private readonly source: JsonObject) {
    this.#metadata = isJsonObject(source.metadata) ? source.metadata : {};
    const { uid, resourceVersion } = this.#metadata;
    this.#earlier = annotationOf(source, NOTES_ANNOTATION)?.split("\n") ?? [];
    this.#seen = resourceVersion ? `seen ${digestOf(JSON.stringify([uid, resourceVersion]), SEEN_DIGITS)}` : undefined;
    this.#isReturn =
      this.#seen !== undefined && (this.#earlier[0]?.startsWith(this.#seen) || hasLostAnnotations(this.#metadata));
  }

  /** Whether an apply may convert the object only to compare it. The pruned object may have lost its metadata. */
  #mayBeForApply(isApplier: (entry: ManagedFieldsEntry) => boolean): boolean {
    if (!this.#seen) return this.#metadata.uid === undefined;
    return !this.#isReturn && entriesOf(this.source).some((entry) => entry.operation === "Apply" && isApplier(entry));
  }

  get mayBePruned(): boolean {
    return this.#mayBeForApply(() => true);
  }

  /** Whether this may be one of the two conversions of an apply whose manager keeps its version. */
  get needsTokens(): boolean {
    return this.#mayBeForApply(({ apiVersion }) => apiVersion === this.source.apiVersion);
  }

  /** The tokens that the object was given, and the version that it then came from. */
  get issued(): { readonly version: string | undefined; readonly tokens: readonly string[] } {
    const [, version, ...tokens] = this.#earlier.find((line) => line.startsWith("tokens "))?.split(" ") ?? [];
    return { version, tokens };
  }

  #lines(notes: readonly Note[], savesValues: boolean): string[] {
    if (!this.#seen) {
      const lines = linesOf(notes, "invalid", "status");
      return lines.length > 0 && mayBeNew(this.#metadata) ? lines : [];
    }
    if (this.#isReturn)
      return [...this.#earlier.filter((line) => line.startsWith("unclear ")), ...linesOf(notes, "unclear")];
    const saved = annotationOf(this.source, SAVED_VALUES_ANNOTATION);
    if (saved === undefined && !savesValues) return [];
    const seen = `${this.#seen} ${digestOf(saved ?? "", SEEN_DIGITS)}`;
    return [seen, ...linesOf(notes, "unclear", "invalid", "unused", "held")];
  }

  writeNotes(
    notes: readonly Note[],
    savesValues: boolean,
    from: string,
    tokens: readonly string[] | undefined,
  ): string | undefined {
    // The line is written even with no tokens, because the server would remove the notes if the pruned object had none.
    const issued = tokens ? [["tokens", from, ...tokens].join(" ")] : [];
    return [...this.#lines(notes, savesValues), ...issued].join("\n") || undefined;
  }
}
