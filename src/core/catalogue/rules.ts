import type { CatalogueSection } from "./entry.js";

export const RULE_CODES = {
  "bad-rule": {
    severity: "error",
    meaning:
      "A [rule](rules.md) is empty, or the server refuses its `message`, `reason`, `fieldPath` or `optionalOldSelf`.",
    fix: "Correct that part of the rule.",
  },
  "rule-syntax": {
    severity: "error",
    meaning: "A rule or its `messageExpression` is not CEL, or holds a bad pattern, duration or other constant.",
    fix: "Correct the expression.",
  },
  "rule-type": {
    severity: "error",
    meaning: "The types in a rule or its `messageExpression` do not fit the schema or each other.",
    fix: "Convert one side, as with int(), double() or string().",
  },
  "rule-unknown-field": {
    severity: "error",
    meaning: "A rule names a field or variable that it cannot see.",
    fix: "Correct the name, or move the rule to an object that holds the field.",
  },
  "rule-unknown-function": {
    severity: "error",
    allowable: true,
    meaning:
      "A rule calls a function that the chosen [release of Kubernetes](releases.md) does not accept in a new rule.",
    fix: "Correct the name, or choose your servers' release with --kubernetes.",
  },
  "rule-old-self": {
    severity: "error",
    meaning: "A rule uses `oldSelf` inside a list whose items the server cannot pair with their old values.",
    fix: "Give the list @listType map and a @listMapKey, or move the rule up to the list.",
  },
  "rule-cost": {
    severity: "error",
    meaning: "The estimated cost of a rule, or of all the rules of a version, is over the server's limit.",
    fix: "Bound what the rule reads with @maxItems, @maxLength and @maxProperties.",
  },
  "rule-optional-field": {
    severity: "warning",
    stopsOutput: true,
    meaning: "A rule reads an optional field without `has()`, so it can refuse a resource that leaves the field out.",
    fix: "Test for the field with has(), or make it required.",
  },
  "rule-not-checked": {
    severity: "warning",
    meaning: "A rule uses a part of CEL that crdgen cannot check.",
    fix: "Try the CRD on a server, with kubectl apply --dry-run=server.",
  },
} as const satisfies CatalogueSection;
