// The setting `lint`. Every command reads crdgen.yaml, so this knows the rules' names and loads none of their code.
import { LINT_RULE_CODES } from "../../core/catalogue/lint.js";
import type { Finding } from "../../core/finding.js";
import { suggestChoice } from "../../core/suggest.js";

export interface LintSettings {
  /** Rules to run beside those that are on by default. */
  readonly enable?: readonly string[];
  /** Rules not to run. */
  readonly disable?: readonly string[];
}

/** A misspelt name would switch nothing, and a name in both lists has no meaning. */
export function lintSettingFindings({ enable = [], disable = [] }: LintSettings = {}): Finding[] {
  const names = Object.keys(LINT_RULE_CODES);
  return Object.entries({ enable, disable }).flatMap(([list, rules]) =>
    rules.flatMap((rule, index): Finding[] => {
      const place = { code: "bad-config", at: ["lint", list, index] } as const;
      if (!names.includes(rule))
        return [{ ...place, message: `There is no lint rule "${rule}".`, fix: suggestChoice(rule, names) }];
      if (list === "enable" || !enable.includes(rule)) return [];
      return [{ ...place, message: `The lint rule ${rule} is both enabled and disabled.`, fix: "Remove one of them." }];
    }),
  );
}
