// Upstream: none
//
// The message and the fix for each mistake that the type checker finds.
import { ownValue } from "../../../core/json.js";
import type { Release } from "../../../core/release.js";
import { nearMiss, suggestChoice, suggestionFor } from "../../../core/suggest.js";
import { celFieldName } from "../../../schema/cel-names.js";
import { hasFeature } from "../../features.js";
import { firstReleaseWith, functionNames } from "../library/index.js";
import type { Overload } from "../library/overload.js";
import { CompileProblem } from "../problems.js";
import { dottedName, type Expression, type OfKind } from "../syntax/expression.js";
import { MACRO_NAMES } from "../syntax/macros.js";
import { unescapeName } from "./field-names.js";
import { BOOL, isOptional, type ObjectShape, paramOf, showType, type Type } from "./types.js";

type Fix = Pick<CompileProblem, "fix" | "suggestion">;

const MAX_CHOICES = 12;

/** CEL's names for what an author who knows JavaScript may call. */
const JAVASCRIPT_METHODS: Readonly<Record<string, string>> = {
  length: "size",
  every: "all",
  some: "exists",
  test: "matches",
  toLowerCase: "lowerAscii",
  toUpperCase: "upperAscii",
};

export function visibleFields(object: ObjectShape | undefined): string[] {
  const names = Object.keys(object?.schema.properties ?? {});
  return names.filter((name) => object?.field(name)).flatMap((name) => celFieldName(name) ?? []);
}

export function unknownName(
  { name, offset }: OfKind<Expression, "name">,
  scope: ReadonlyMap<string, Type>,
): CompileProblem {
  if (name === "undefined") {
    return new CompileProblem(
      "rule-unknown-field",
      "there is no variable undefined",
      offset,
      "Test for a field with has().",
    );
  }
  const variables = [...scope.keys()].filter((variable) => !variable.startsWith("@"));
  const isField = visibleFields(scope.get("self")?.object).includes(name);
  const fix = isField ? `Did you mean self.${name}?` : suggestChoice(name, variables);
  const suggestion = isField ? { written: name, meant: `self.${name}` } : suggestionFor(name, variables);
  return new CompileProblem("rule-unknown-field", `there is no variable ${name}`, offset, fix, suggestion);
}

export function unknownField({ operand, field, offset }: OfKind<Expression, "select">, owner: Type): CompileProblem {
  const subject = dottedName(operand) ?? "the value";
  if (owner.object === undefined) {
    const usual =
      owner.name === "list" ? `Reach the items with a macro, as in all(item, item.${field} ...).` : "Remove it.";
    const fix = field === "length" ? `CEL has no length. Write ${dottedName(operand) ?? ""}.size().` : usual;
    return new CompileProblem(
      "rule-type",
      `${subject} is of type ${showType(owner)}, which has no field ${field}`,
      offset,
      fix,
    );
  }
  const { fix, suggestion } = fixForField(field, owner.object);
  const message = `${subject} has no field ${field} that a rule can see`;
  return new CompileProblem("rule-unknown-field", message, offset, fix, suggestion);
}

function fixForField(written: string, object: ObjectShape): Fix {
  const name = unescapeName(written);
  if (ownValue(object.schema.properties, name) && !object.field(name)) {
    return { fix: `Give ${name} a type: rules cannot see values that have none.` };
  }
  const fields = visibleFields(object);
  // `self.max-size` parses as a subtraction.
  const escaped = fields.find((field) => field.startsWith(`${written}__`) || field === celFieldName(written));
  const suggestion =
    escaped === undefined ? suggestionFor(written, fields) : { written: unescapeName(escaped), meant: escaped };
  if (suggestion) return { fix: `Did you mean ${suggestion.meant}?`, suggestion };
  if (object.cursor.steps.at(-1) === "metadata" && fields.includes("generateName")) {
    return { fix: "Of a resource's metadata, rules see only name and generateName." };
  }
  return fields.length > 0 && fields.length <= MAX_CHOICES ? { fix: suggestChoice(written, fields) } : {};
}

export function unescapedWord({ field, offset }: OfKind<Expression, "select">, release: Release): CompileProblem {
  const message = `${field} is a reserved word, which Kubernetes ${release} does not take for a field`;
  const meant = `__${field}__`;
  const fix = `Write ${meant}, which every release accepts.`;
  return new CompileProblem("rule-unknown-field", message, offset, fix, { written: field, meant });
}

export function quotedField({ field, offset }: OfKind<Expression, "select">, release: Release): CompileProblem {
  const message = `Kubernetes ${release} takes no name in backticks`;
  return new CompileProblem("rule-syntax", message, offset, `For a map, write ['${field}']. For an object, drop them.`);
}

/** The name has a leading dot, and is also that of a macro's variable. */
export function rootedName({ name, offset }: OfKind<Expression, "name">, isGlobal: boolean): CompileProblem {
  if (!isGlobal)
    return new CompileProblem("rule-unknown-field", `there is no variable .${name}`, offset, "Drop the dot.");
  return new CompileProblem("rule-not-checked", `a variable hides ${name}`, offset, "Rename the macro's variable.");
}

export function twoVariables(offset: number, release: Release): CompileProblem {
  const message = `Kubernetes ${release} accepts no macro with two variables in a new rule`;
  const fix = "Use one variable, as in self.all(key, self[key] > 0).";
  return new CompileProblem("rule-unknown-function", message, offset, fix);
}

export function untypedReceiver(offset: number, release: Release): CompileProblem {
  const message = `Kubernetes ${release} cannot type this macro on a value that holds [], {}, optional.none(), map(), filter() or another optMap()`;
  return new CompileProblem("rule-type", message, offset, "Write it with hasValue() and value().");
}

function fixForFunction(name: string, release: Release): Fix {
  if (firstReleaseWith(name)) return { fix: "Write the rule without it." };
  const meant = ownValue(JAVASCRIPT_METHODS, name) ?? nearMiss(name, [...functionNames(release), ...MACRO_NAMES]);
  if (meant === undefined) return {};
  const fix = `Did you mean ${meant}()? If your servers do have ${name}(), pass --allow rule-unknown-function.`;
  // The name's offset is that of its last part, as in sets.contains.
  const [written = "", other = ""] = [name, meant].map((each) => each.replace(/.*\./, ""));
  return { fix, suggestion: name.replace(/\w+$/, other) === meant ? { written, meant: other } : undefined };
}

export function unknownFunction(name: string, offset: number, release: Release): CompileProblem {
  if (MACRO_NAMES.includes(name) || (name === "sortBy" && hasFeature(release, "listFunctions"))) {
    const fix = name === "has" ? "Write has(self.field)." : `Write it as in self.${name}(item, ...).`;
    throw new CompileProblem("rule-syntax", `${name}() has the wrong arguments`, offset, fix);
  }
  const message = `Kubernetes ${release} accepts no function ${name.replace("@", "")}() in a new rule`;
  const { fix, suggestion } = fixForFunction(name, release);
  return new CompileProblem("rule-unknown-function", message, offset, fix, suggestion);
}

export function wrongType(wanted: string, found: Type, offset: number): CompileProblem {
  const message = `${wanted} is needed, but the type is ${showType(found)}`;
  return new CompileProblem("rule-type", message, offset, fixForOptional([found]) ?? `Put ${wanted} there.`);
}

function fixForOptional(types: readonly Type[]): string | undefined {
  return types.some(isOptional) ? "Take the value out of the optional, with orValue() or value()." : undefined;
}

export function showCall(name: string, isMethod: boolean, types: readonly Type[]): string {
  const shown = types.map(showType);
  if (name.includes("_"))
    return name.replace(/(?<=_)([^_[\]]+)(?=_)/g, " $1 ").replace(/_/g, () => shown.shift() ?? "");
  const receiver = isMethod ? `${shown.shift()}.` : "";
  return `${receiver}${name.replace("@", "")}(${shown.join(", ")})`;
}

export function noOverload(
  node: OfKind<Expression, "call">,
  types: readonly Type[],
  candidates: readonly Overload[],
): CompileProblem {
  const { name, isMethod, args, offset } = node;
  const conditions = { "_&&_": 2, "_||_": 2, "_?_:_": 1 }[name] ?? 0;
  for (const [index, type] of types.slice(0, conditions).entries()) {
    if (type !== BOOL && type.name !== "dyn") return wrongType("a bool", type, args[index]?.offset ?? offset);
  }
  if (name === "@sortBy" && types[0]?.name === "list" && types[1]) {
    return wrongType("a key that can be ordered", paramOf(types[1]), offset);
  }
  const forms = candidates.map((overload) => showCall(name, overload.isMethod, overload.params));
  let fix = name.includes("_") ? fixForOptional(types) : `It takes ${forms.join(", ")}.`;
  if (types.some((type) => type.name === "null_type")) fix = "Test for a field with has().";
  if (types.length === 2 && types.every((type) => type.object))
    fix = "Compare their fields: each object has a type of its own.";
  return new CompileProblem("rule-type", `there is no ${showCall(name, isMethod, types)}`, offset, fix);
}
