// From the parser's data to CRDs. The result depends on what the kinds say, and not on their order.
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { type Location, showLocation } from "../../core/location.js";
import { compareText, groupBy, sortedBy } from "../../core/order.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import { SHARED_FACTS } from "../markers/table.js";
import type { ApiKind } from "../model/api.js";
import type { ResolvedCrd } from "../model/resolved.js";
import { factNamed, resolveFacts, type Versions } from "./kinds/facts.js";
import { resolveVersion } from "./kinds/resolve-version.js";
import { VERSION_RULES } from "./kinds/version-rules.js";
import { TypeResolver } from "./schema/resolve-type.js";

export interface MergedApi {
  /** Sorted by group and plural. */
  readonly crds: readonly ResolvedCrd[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What the versions of a kind were merged into, by the first of them. */
export type MergeMemory = WeakMap<
  ApiKind,
  { readonly versions: Versions; readonly crd: ResolvedCrd; readonly diagnostics: readonly Diagnostic[] }
>;

const byPlace = (a: Location, b: Location): number =>
  compareText(a.file, b.file) || a.line - b.line || a.column - b.column;

/** Of the items that have the same key, keeps the one that comes first in the sources and reports the others. */
function withoutRepeats<Item>(
  items: readonly Item[],
  key: (item: Item) => string,
  at: (item: Item) => Location,
  report: (repeat: Item, first: Item) => void,
): Item[] {
  return [...groupBy(items, key).values()].map((group) => {
    const [first, ...repeats] = group.sort((a, b) => byPlace(at(a), at(b)));
    for (const repeat of repeats) report(repeat, first);
    return first;
  });
}

function mergeKind(kinds: Versions, types: TypeResolver, report: DiagnosticReporter): ResolvedCrd {
  const versions = kinds.map((kind) => resolveVersion(kind, kinds.length === 1, types, report));
  const byPriority: [ApiKind, ...ApiKind[]] = [...kinds];
  byPriority.sort((a, b) => compareVersionPriority(a.version.value, b.version.value));
  const [{ group, kind }] = byPriority;
  const facts = resolveFacts(SHARED_FACTS, byPriority, kinds.length === 1, report);
  const plural = factNamed(facts, "plural");
  const crd = { group, kind, plural, facts, versions: sortedBy(versions, ({ name }) => name.value) };
  for (const rule of VERSION_RULES) rule(crd, report);
  return crd;
}

export function mergeApi(kinds: readonly ApiKind[], memory: MergeMemory = new WeakMap()): MergedApi {
  const diagnostics: Diagnostic[] = [];
  const report = collectInto(diagnostics);
  const types = new TypeResolver(report);
  const fullName = ({ kind, group, version }: ApiKind): string => `${kind.value} in ${group.value}/${version.value}`;
  const distinct = withoutRepeats(
    kinds,
    fullName,
    ({ at }) => at,
    (repeat, first) => {
      const message = `${fullName(repeat)} is declared twice: here and at ${showLocation(first.at)}.`;
      report("duplicate-kind", { message, at: repeat.at, related: [{ ...first.at, message: "the other one" }] });
    },
  );
  const mergeOnce = (versions: Versions): ResolvedCrd => {
    const kept = memory.get(versions[0]);
    if (kept?.versions.length === versions.length && kept.versions.every((each, index) => each === versions[index])) {
      diagnostics.push(...kept.diagnostics);
      return kept.crd;
    }
    const before = diagnostics.length;
    const crd = mergeKind(versions, types, report);
    if (!types.hasReported) memory.set(versions[0], { versions, crd, diagnostics: diagnostics.slice(before) });
    return crd;
  };
  const merged = [...groupBy(distinct, ({ group, kind }) => `${group.value}/${kind.value}`).values()].map(mergeOnce);
  const crdName = ({ group, plural }: ResolvedCrd): string => `${group.value}_${plural.value}`;
  const crds = withoutRepeats(
    merged,
    crdName,
    ({ plural }) => plural.at,
    (repeat, first) => {
      const message = `${repeat.kind.value} and ${first.kind.value} both have the plural ${first.plural.value}.`;
      report("duplicate-plural", {
        message,
        at: repeat.plural.at,
        related: [{ ...first.plural.at, message: first.kind.value }],
      });
    },
  );
  return { crds: sortedBy(crds, crdName), diagnostics };
}
