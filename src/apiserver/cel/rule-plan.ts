// Upstream: apiextensions-apiserver/pkg/apiserver/schema/cel/validation.go validator
import type { Release } from "../../core/release.js";
import { escapeName } from "../../schema/cel-names.js";
import type { Schema, ValidationRule } from "../../schema/crd.js";
import { elementSchemaOf, rootCursor } from "../../schema/walk.js";
import { hasRules } from "../has-rules.js";
import { type Compiled, Compiler } from "./compile.js";
import { followFieldPath } from "./rule-field-path.js";
import { Declared } from "./typing/schema-types.js";

export interface CompiledRule {
  readonly written: ValidationRule;
  readonly test: Compiled;
  readonly message: Compiled | undefined;
  /** The path from the rule's value to the field on which a failure is reported. */
  readonly fieldPath: readonly string[];
}

/** The parts of a schema that have rules. Rules are compiled when a value first reaches them. */
export class RulePlan {
  readonly properties = new Map<string, RulePlan>();
  readonly element: RulePlan | undefined;
  #rules: readonly CompiledRule[] | undefined;

  constructor(
    readonly schema: Schema,
    readonly self: Declared | undefined,
    private readonly compiler: Compiler,
  ) {
    for (const [name, child] of Object.entries(schema.properties ?? {})) {
      if (!hasRules(child)) continue;
      // The server runs no rule in a field that rules cannot see, unless the only reason is a name that cannot be
      // escaped.
      const isNameless = escapeName(name) === undefined;
      const declared = isNameless ? Declared.of(rootCursor(child), compiler.release) : self?.field(name);
      if (declared) this.properties.set(name, new RulePlan(child, declared, compiler));
    }
    const element = elementSchemaOf(schema);
    this.element = element && hasRules(element) ? new RulePlan(element, self?.element, compiler) : undefined;
  }

  get release(): Release {
    return this.compiler.release;
  }

  get rules(): readonly CompiledRule[] {
    const { schema, self, compiler } = this;
    if (self === undefined) return [];
    return (this.#rules ??= (schema["x-kubernetes-validations"] ?? []).map((written) => {
      const { rule, messageExpression, optionalOldSelf, fieldPath = "" } = written;
      return {
        written,
        test: compiler.compile(rule, "rule", self, optionalOldSelf),
        message: messageExpression
          ? compiler.compile(messageExpression, "messageExpression", self, optionalOldSelf)
          : undefined,
        fieldPath: followFieldPath(fieldPath, schema).keys ?? [],
      };
    }));
  }
}

const plans = new WeakMap<Schema, Map<string, RulePlan>>();

/** One plan serves all the resources of a kind. */
export function planFor(schema: Schema, isResource: boolean, release: Release): RulePlan {
  const known = plans.get(schema) ?? new Map<string, RulePlan>();
  const key = `${release} ${isResource}`;
  const plan =
    known.get(key) ??
    new RulePlan(schema, Declared.of(rootCursor(schema), release, isResource || undefined), new Compiler(release));
  plans.set(schema, known.set(key, plan));
  return plan;
}
