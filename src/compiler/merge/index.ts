// Turns the parser's data into CRDs. The order of the kinds does not affect the result.
import { collectInto, type Diagnostic } from "../../core/diagnostic.js";
import { type Location, showLocation } from "../../core/location.js";
import { compareText, groupBy, sortedBy } from "../../core/order.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import { SHARED_FACTS } from "../markers/table.js";
import type { ApiKind } from "../model/api.js";
import type { ResolvedCrd, ResolvedVersion } from "../model/resolved.js";
import { factNamed, resolveFacts, type Versions } from "./kinds/facts.js";
import { resolveVersion } from "./kinds/resolve-version.js";
import { VERSION_RULES } from "./kinds/version-rules.js";
import { TypeResolver } from "./schema/resolve-type.js";

export interface MergedApi {
  /** Sorted by group and plural. */
  readonly crds: readonly ResolvedCrd[];
  readonly diagnostics: readonly Diagnostic[];
}

/** A cached result, with the inputs it depends on and the diagnostics reported while computing it. */
interface Kept<Result> {
  readonly inputs: readonly unknown[];
  readonly result: Result;
  readonly diagnostics: readonly Diagnostic[];
}

export interface MergeMemory {
  readonly versions: WeakMap<ApiKind, Kept<ResolvedVersion>>;
  /** Keyed by the kind's first version. */
  readonly crds: WeakMap<ApiKind, Kept<ResolvedCrd>>;
}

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

class Merger {
  readonly diagnostics: Diagnostic[] = [];
  readonly report = collectInto(this.diagnostics);
  private readonly types = new TypeResolver(this.report);

  constructor(private readonly memory: MergeMemory | undefined) {}

  merge(kinds: Versions): ResolvedCrd {
    return this.once(this.memory?.crds, kinds[0], kinds, () => this.mergeAnew(kinds));
  }

  private mergeAnew(kinds: Versions): ResolvedCrd {
    const { types, report } = this;
    const isAlone = kinds.length === 1;
    const versions = kinds.map((kind) =>
      this.once(this.memory?.versions, kind, [isAlone], () => resolveVersion(kind, isAlone, types, report)),
    );
    const byPriority: [ApiKind, ...ApiKind[]] = [...kinds];
    byPriority.sort((a, b) => compareVersionPriority(a.version.value, b.version.value));
    const [{ group, kind }] = byPriority;
    const facts = resolveFacts(SHARED_FACTS, byPriority, isAlone, report);
    const plural = factNamed(facts, "plural");
    const crd = { group, kind, plural, facts, versions: sortedBy(versions, ({ name }) => name.value) };
    for (const rule of VERSION_RULES) rule(crd, report);
    return crd;
  }

  private once<Result>(
    memory: WeakMap<ApiKind, Kept<Result>> | undefined,
    kind: ApiKind,
    inputs: readonly unknown[],
    work: () => Result,
  ): Result {
    const kept = memory?.get(kind);
    if (kept?.inputs.length === inputs.length && kept.inputs.every((each, index) => each === inputs[index])) {
      this.diagnostics.push(...kept.diagnostics);
      return kept.result;
    }
    const before = this.diagnostics.length;
    const result = work();
    if (!this.types.hasReported) memory?.set(kind, { inputs, result, diagnostics: this.diagnostics.slice(before) });
    return result;
  }
}

export function mergeApi(kinds: readonly ApiKind[], memory?: MergeMemory): MergedApi {
  const merger = new Merger(memory);
  const { diagnostics, report } = merger;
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
  const merged = [...groupBy(distinct, ({ group, kind }) => `${group.value}/${kind.value}`).values()].map((versions) =>
    merger.merge(versions),
  );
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
