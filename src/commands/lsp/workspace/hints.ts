// What `lint` says, for the kinds that are complete enough to lint.
import { enabledRules, type LintCode } from "../../../analysis/lint/table.js";
import type { CompiledApi } from "../../../compiler/compile.js";
import { locateInSources } from "../../../compiler/merge/locate.js";
import { LINT_CODES } from "../../../core/catalogue/lint.js";
import type { Diagnostic } from "../../../core/diagnostic.js";
import type { Config } from "../../../host/config/config.js";
import type { LoadedCrd } from "../../inputs/load-crds.js";
import { diagnosticOf, findingGroups, type LintMemory } from "../../lint/findings.js";

/** It serves one state of the settings, and lints a kind again only if its model has changed. */
export class Hints {
  private readonly memory: LintMemory = new WeakMap();
  private readonly codes: readonly LintCode[];

  constructor(
    private readonly folder: string,
    private readonly config: Config,
  ) {
    // `generate` itself gives the other codes.
    const isWanted = (code: LintCode): boolean => Object.hasOwn(LINT_CODES, code) && !config.allow?.includes(code);
    this.codes = enabledRules(config.lint).filter(isWanted);
  }

  about({ checked, crds, acceptance }: CompiledApi): Diagnostic[] {
    const { folder, codes, config, memory } = this;
    const loaded = checked.map(({ crd, resolved }): LoadedCrd => ({
      crd,
      resolved,
      acceptance,
      locate: (at) => locateInSources(resolved, at),
    }));
    const hints = findingGroups(folder, loaded, codes, config.accept, memory).map(diagnosticOf);
    // After an error not every kind has been linted, so it is not known which tags are needed.
    const checksTags = crds.length > 0 && !config.allow?.includes("unused-allow");
    return [...hints, ...(checksTags ? acceptance.unused((code) => !codes.some((each) => each === code)) : [])];
  }
}
