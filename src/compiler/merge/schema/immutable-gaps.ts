// A rule that compares with `oldSelf` runs only while there is both an old and a new value. So an @immutable value can
// be changed in two updates, if the first can remove something that holds it. Whether that removal should be allowed
// is the author's decision, so this warns and shows the rule that forbids it.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import type { Location } from "../../../core/location.js";
import { EACH, type FieldPath, showPath } from "../../../core/path.js";
import { escapeName } from "../../../schema/cel-names.js";
import { hasImmutableDiscriminant, isImmutable } from "../../markers/effects/generated-rules.js";
import { nodesWithin, valueOf } from "../../model/node.js";
import type { ResolvedProperty, SchemaNode } from "../../model/resolved.js";

interface Immutable {
  readonly path: FieldPath;
  readonly at: Location;
}

/** The text of a rule on an enclosing object, and the expression by which it reaches the old value of this one. */
interface Guard {
  readonly rule: string;
  readonly oldValue: string;
}

/** Makes the two spellings of a reserved word, and of an optional selection, the same. */
const normalised = (cel: string): string => cel.replace(/\.\?/g, ".").replace(/\.__([a-z]+)__(?!\w)/g, ".$1");

const patternOf = ({ oldValue }: Guard): string => `${oldValue.replaceAll(".", "\\.")}(?![\\w.])`;

const testsPresence = (guard: Guard): boolean => new RegExp(patternOf(guard)).test(guard.rule);

const comparesWhole = (guard: Guard): boolean =>
  new RegExp(`==\\s*${patternOf(guard)}|${patternOf(guard)}\\s*==`).test(guard.rule);

/** Says how an update can take the field's value away, if it can. */
function removalOf({ schema, required, presence }: ResolvedProperty): string | undefined {
  if (presence === "kept") return undefined;
  if (presence === "some-members") return "goes away with a change to another member of the union";
  if (valueOf(schema, "nullable")) return "can be set to null";
  // The server puts a default in the place of a field that was removed, and the rules then compare with that.
  return required.value || schema.keywords.has("default") ? undefined : "can be removed";
}

function reportGap(immutables: readonly Immutable[], how: string, fix: string, report: DiagnosticReporter): void {
  const [first, ...others] = immutables;
  if (!first) return;
  report("immutable-bypass", {
    message: `${showPath(first.path) || "The root"} is immutable, but ${how}.`,
    at: first.at,
    path: first.path,
    fix,
    related: others.map(({ path, at }) => ({ ...at, message: `the same holds for ${showPath(path)}` })),
  });
}

function fixFor(name: string, { presence }: ResolvedProperty): string {
  const field = escapeName(name);
  const other =
    presence === "some-members"
      ? "Make the union's discriminator @immutable"
      : `Make ${name} required and not nullable`;
  if (field === undefined) return `${other}.`;
  return `${other}, or give the object that holds ${name} this tag: @rule !has(oldSelf.${field}) || has(self.${field})`;
}

/** Gives the immutable values that go away with `node`. An item or an entry is its own object, and may be replaced. */
function visit(node: SchemaNode, path: FieldPath, outer: readonly Guard[], report: DiagnosticReporter): Immutable[] {
  const own = node.rules.filter(isImmutable).map(({ at, conditional }) => ({ path, at, conditional }));
  if (own.some(({ conditional }) => !conditional)) return own.slice(0, 1);
  if (!hasImmutableDiscriminant(node)) {
    reportGap(
      own,
      "an update can replace it with another member of its union",
      "Put @immutable on the union, or on its discriminator.",
      report,
    );
  }
  const transitions = node.rules.filter(({ value, conditional }) => !conditional && value.rule.includes("oldSelf"));
  const guards = [...outer, ...transitions.map(({ value }) => ({ rule: normalised(value.rule), oldValue: "oldSelf" }))];
  if (guards.some(comparesWhole)) return own;

  const element = node.items ?? node.values;
  if (element) visit(element, [...path, EACH], [], report);
  const beneath = [...(node.properties ?? [])].flatMap(([name, property]) => {
    const step = normalised(`.${escapeName(name) ?? ""}`);
    const inner = guards.map(({ rule, oldValue }) => ({ rule, oldValue: oldValue + step }));
    const immutables = visit(property.schema, [...path, name], inner, report);
    const removal = immutables.length > 0 && !inner.some(testsPresence) && removalOf(property);
    if (removal)
      reportGap(
        immutables,
        `can be changed in two updates, because ${showPath([...path, name])} ${removal}`,
        fixFor(name, property),
        report,
      );
    return immutables;
  });
  return [...own, ...beneath];
}

export function reportImmutableGaps(root: SchemaNode, report: DiagnosticReporter): void {
  if (nodesWithin([root]).some(({ rules }) => rules.some(isImmutable))) visit(root, [], [], report);
}
