// From the findings in each version to one diagnostic for each place that needs an edit.
import { type AcceptedChange, isAccepted } from "../../analysis/diff/acceptance.js";
import { type LintFinding, lintVersion } from "../../analysis/lint/lint-version.js";
import type { SchemaOrigin } from "../../analysis/lint/rule.js";
import type { LintCode } from "../../analysis/lint/table.js";
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import { remembered } from "../../core/memoize.js";
import { groupBy } from "../../core/order.js";
import { showPath } from "../../core/path.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { documentPathOf, fieldPathOf } from "../../schema/walk.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { versionsWithOrigins } from "./origins.js";

const LISTED_PATHS = 3;

interface PlacedFinding extends LintFinding {
  readonly version: CrdVersion;
  readonly at: Location;
  readonly path: string;
  /** The path, or else the kind and version. */
  readonly subject: string;
  /** The same in two states of an API, however its lines have moved. */
  readonly identity: string;
  /** Equal for findings that one edit fixes. */
  readonly edit: string;
}

/** Keeps the findings about each CRD from types, for one choice of rules. */
export type LintMemory = WeakMap<ResolvedCrd, readonly PlacedFinding[]>;

/** All uses of one line that breaks a rule. */
export type FindingGroup = readonly [PlacedFinding, ...PlacedFinding[]];

function identityOf({ spec }: Crd, version: CrdVersion, { code, cursor }: LintFinding): string {
  return JSON.stringify([spec.group, spec.names.kind, version.name, showPath(fieldPathOf(cursor)), code]);
}

function isMeant(
  { crd, resolved, acceptance }: LoadedCrd,
  { version: { name }, code, cursor }: PlacedFinding,
  accept: readonly AcceptedChange[],
): boolean {
  const index = crd.spec.versions.findIndex((each) => each.name === name);
  const at = ["spec", "versions", index, "schema", "openAPIV3Schema", ...documentPathOf(cursor)];
  if (resolved && acceptance?.allowsAt(code, resolved, at)) return true;
  return isAccepted({ code, kind: crd.spec.names.kind, version: name, path: fieldPathOf(cursor) }, accept);
}

function findingsIn(cwd: string, loaded: LoadedCrd, codes: readonly LintCode[]): PlacedFinding[] {
  const { crd, resolved } = loaded;
  return versionsWithOrigins(cwd, loaded).flatMap(({ version, origin }) =>
    lintVersion(version, codes, origin).map((finding) => {
      const { code, cursor, keyword, problem } = finding;
      const at = origin.locate(cursor, keyword);
      const path = showPath(fieldPathOf(cursor));
      // Different fields can have one place: the keys of a mapped type, or all that is behind a YAML alias.
      const field = resolved ? (keyword ?? cursor.steps[1]) : path;
      return {
        ...finding,
        version,
        at,
        path,
        subject: path || `${crd.spec.names.kind}/${version.name}`,
        identity: identityOf(crd, version, finding),
        edit: JSON.stringify([code, at.file, at.line, at.column, field, problem]),
      };
    }),
  );
}

export function findingGroups(
  cwd: string,
  crds: readonly LoadedCrd[],
  codes: readonly LintCode[],
  accept: readonly AcceptedChange[] = [],
  memory: LintMemory = new WeakMap(),
): FindingGroup[] {
  const findings = crds.flatMap((loaded) => {
    const find = (): PlacedFinding[] => findingsIn(cwd, loaded, codes);
    const found = loaded.resolved ? remembered(memory, loaded.resolved, find) : find();
    return found.filter((finding) => !isMeant(loaded, finding, accept));
  });
  return [...groupBy(findings, ({ edit }) => edit).values()];
}

/**
 * The identities of all findings in an earlier state. Only types tell a `Duration` from a string, so against `types`,
 * any string of an earlier CRD document may have been one.
 */
export function earlierFindings(
  cwd: string,
  crds: readonly LoadedCrd[],
  codes: readonly LintCode[],
  against: "types" | "files",
): Set<string> {
  const identities = crds.flatMap((loaded) =>
    versionsWithOrigins(cwd, loaded).flatMap(({ version, origin }) => {
      const isUnknown = against === "types" && !loaded.resolved;
      const generous: SchemaOrigin = { ...origin, isOwn: () => true, ...(isUnknown && { isDuration: () => true }) };
      return lintVersion(version, codes, generous).map((finding) => identityOf(loaded.crd, version, finding));
    }),
  );
  return new Set(identities);
}

function otherUses([first, ...rest]: FindingGroup): string | undefined {
  const others = [...new Set(rest.map(({ subject }) => subject))].filter((subject) => subject !== first.subject);
  if (others.length === 0) return undefined;
  const more = others.length > LISTED_PATHS ? ` and ${others.length - LISTED_PATHS} more` : "";
  return `The same holds for ${others.slice(0, LISTED_PATHS).join(", ")}${more}.`;
}

export function diagnosticOf(group: FindingGroup): Diagnostic {
  const [{ code, subject, problem, at, path, fix }] = group;
  return diagnostic(code, { message: `${subject} ${problem}`, at, path, fix, detail: otherUses(group) });
}
