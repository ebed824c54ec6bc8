// Finds the entries of `accept` that cannot match any change between the two compared APIs.
import { CHANGE_CODES } from "../../core/catalogue/diff.js";
import { EACH, type FieldPath, parsePath, showPath } from "../../core/path.js";
import { didYouMean } from "../../core/suggest.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { cursorsIn, fieldPathOf } from "../../schema/walk.js";
import { rootSchema } from "../placed-schema.js";
import { type AcceptedChange, isAccepted } from "./acceptance.js";
import type { Change, ProblemCode } from "./change.js";
import { matchesPath } from "./path-glob.js";

export interface IdleEntry {
  readonly index: number;
  readonly part: "kind" | "version" | "path";
  /** True if the entry can never match. Otherwise it may be for a change that is already merged, or for `apply`. */
  readonly isMistake: boolean;
  readonly reason: string;
  readonly fix?: string;
}

type Problem = Omit<IdleEntry, "index">;

const OF_A_CRD: readonly ProblemCode[] = ["crd-removed", "names-changed", "scope-changed", "conversion-changed"];
const OF_A_VERSION: readonly ProblemCode[] = ["version-removed", "subresource-changed", "selectable-field-removed"];

function mistakeIn({ code, path, version }: AcceptedChange): Problem | undefined {
  const isAmong = (codes: readonly string[]): boolean => codes.includes(code);
  const needless = (part: Problem["part"]): Problem => ({
    part,
    isMistake: true,
    reason: `a change with the code ${code} has no ${part}`,
    fix: `Remove the ${part}.`,
  });
  if (version !== undefined && isAmong(OF_A_CRD)) return needless("version");
  if (path === undefined) return undefined;
  if (isAmong(OF_A_CRD) || isAmong(OF_A_VERSION)) return needless("path");
  const steps = parsePath(path);
  if (steps && !path.startsWith(".") && !steps.some((step) => typeof step === "number")) return undefined;
  const fix = "Write it as diff shows it, such as spec.ports[*].name, or as a glob, such as spec.**.name.";
  return { part: "path", isMistake: true, reason: `${path} is not the path of a field`, fix };
}

function fieldsOf({ schema }: CrdVersion): FieldPath[] {
  return cursorsIn(rootSchema(schema.openAPIV3Schema, []).schema).map(fieldPathOf);
}

function unknownIn({ kind, version, path }: AcceptedChange, crds: readonly Crd[]): Problem | undefined {
  const unknown = (part: Problem["part"], written: string, known: readonly string[]): Problem => ({
    part,
    isMistake: false,
    reason: `neither side has the ${part} ${written}${kind === undefined || part === "kind" ? "" : ` in ${kind}`}`,
    fix: didYouMean(written, known),
  });
  const kindOf = ({ spec }: Crd): string => spec.names.kind;
  const ofKind = crds.filter((crd) => kind === undefined || kindOf(crd) === kind);
  if (kind !== undefined && ofKind.length === 0) return unknown("kind", kind, crds.map(kindOf));

  const versions = ofKind.flatMap(({ spec }) => spec.versions);
  const named = versions.filter(({ name }) => version === undefined || name === version);
  if (version !== undefined && named.length === 0) return unknown("version", version, []);

  if (path === undefined) return undefined;
  const fields = named.flatMap(fieldsOf);
  if (fields.some((field) => matchesPath(path, field))) return undefined;
  const withoutItems = fields.find((field) => showPath(field.filter((step) => step !== EACH)) === path);
  const problem = unknown("path", path, fields.map(showPath));
  return withoutItems ? { ...problem, fix: `Did you mean ${showPath(withoutItems)}?` } : problem;
}

/** `crds` are those of both sides. An entry that has no match now, but names a field that is there, is not idle. */
export function idleEntries(
  accept: readonly AcceptedChange[],
  crds: readonly Crd[],
  changes: readonly Change[],
): IdleEntry[] {
  return accept.flatMap((entry, index) => {
    // Entries with other codes are for other commands.
    if (!Object.hasOwn(CHANGE_CODES, entry.code)) return [];
    if (changes.some((change) => isAccepted(change, [entry]))) return [];
    const problem = mistakeIn(entry) ?? unknownIn(entry, crds);
    return problem ? [{ index, ...problem }] : [];
  });
}
