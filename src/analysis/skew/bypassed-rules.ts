// `version-bypasses-rule`. The server validates a write by the version that it comes through and by no other, with or
// without a webhook. So a client gets around what one version demands by writing through one that does not.
import type { Vocabulary } from "../../apiserver/check/vocabulary.js";
import { schemaSearch } from "../../apiserver/schema-search.js";
import { groupBy } from "../../core/order.js";
import { EACH, type FieldPath, type PathStep, showPath, startsWith } from "../../core/path.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import { PRESERVE, VALIDATIONS } from "../../schema/keywords.js";
import { documentPathOf, fieldPathOf, visitSchema } from "../../schema/walk.js";
import type { CrdFinding } from "../crd-finding.js";
import { fieldOf, itemsOf, otherFields, type PlacedSchema, rootSchema } from "../placed-schema.js";
import type { Transition } from "./transition-rules.js";

interface PlacedTransition extends Transition {
  /** The field that has the rule. */
  readonly base: FieldPath;
  readonly at: PlacedSchema["at"];
}

interface ServedVersion extends Pick<CrdVersion, "name" | "subresources"> {
  readonly root: PlacedSchema;
  readonly transitions: readonly PlacedTransition[];
}

const mayHaveTransitions = schemaSearch(({ [VALIDATIONS]: rules = [] }) =>
  rules.some(({ rule }) => rule.includes("oldSelf")),
);

async function transitionsOf(schema: Schema, rootAt: PlacedSchema["at"]): Promise<PlacedTransition[]> {
  if (!mayHaveTransitions(schema)) return [];
  const { transitionsIn } = await import("./transition-rules.js");
  const found: PlacedTransition[] = [];
  visitSchema(schema, (cursor) => {
    for (const [index, { rule }] of (cursor.schema[VALIDATIONS] ?? []).entries()) {
      const [base, at] = [fieldPathOf(cursor), [...rootAt, ...documentPathOf(cursor), VALIDATIONS, index]];
      found.push(...transitionsIn(rule, base).map((each) => ({ ...each, base, at })));
    }
    return mayHaveTransitions(cursor.schema);
  });
  return found;
}

function childAt(parent: PlacedSchema | undefined, step: PathStep): PlacedSchema | undefined {
  if (!parent) return undefined;
  if (typeof step === "string") return fieldOf(parent, step);
  return parent.schema.type === "array" ? itemsOf(parent) : otherFields(parent);
}

const schemaAt = (root: PlacedSchema, path: FieldPath): PlacedSchema | undefined => path.reduce(childAt, root);

/** Whether no update can remove the field's last step: it is required or has a default, or a rule watches it. */
function staysSet({ root, transitions }: ServedVersion, path: FieldPath, field: FieldPath): boolean {
  const [name, parent, own] = [path.at(-1), schemaAt(root, path.slice(0, -1)), schemaAt(root, path)];
  const isRequired = typeof name === "string" && parent?.schema.required?.includes(name) === true;
  if (name === EACH || (!own?.schema.nullable && (isRequired || own?.schema.default !== undefined))) return true;
  return transitions.some(({ demand, base, fields }) => {
    if (demand === "frozen") return fields.some((each) => each.length < path.length && startsWith(path, each));
    return base.length < path.length && fields.some((each) => startsWith(each, path) && startsWith(field, each));
  });
}

/** Whether no update can remove the field from the value that the first `start` steps of its path lead to. */
function staysWithin(version: ServedVersion, field: FieldPath, start: number): boolean {
  return field.every((_, index) => index < start || staysSet(version, field.slice(0, index + 1), field));
}

/** An object is also frozen if each of its fields is required and frozen. */
function isFrozen(version: ServedVersion, field: FieldPath): boolean {
  const covers = ({ demand, fields }: Transition): boolean =>
    demand === "frozen" && fields.some((each) => startsWith(field, each));
  if (version.transitions.some(covers)) return true;
  const { properties = {}, required = [], [PRESERVE]: isOpen } = schemaAt(version.root, field)?.schema ?? {};
  const members = Object.entries(properties);
  const isFixed = ([name, { nullable }]: [string, Schema]): boolean =>
    required.includes(name) && !nullable && isFrozen(version, [...field, name]);
  return !isOpen && members.length > 0 && members.every(isFixed);
}

/** Whether `version` demands of the field at least what the other version's `rule` does. */
function upholds(version: ServedVersion, rule: PlacedTransition, field: FieldPath): boolean {
  if (version.transitions.some(({ identity }) => identity === rule.identity)) return true;
  return rule.demand === "presence" ? staysWithin(version, field, rule.base.length) : isFrozen(version, field);
}

/** A rule on `oldSelf` does not run when its field is removed, nor when it is then set again. */
function letsFieldGo(version: ServedVersion, other: ServedVersion, field: FieldPath): boolean {
  const start = field.lastIndexOf(EACH) + 1;
  return staysWithin(other, field, start) && !staysWithin(version, field, start);
}

function bypassedRules(version: ServedVersion, other: ServedVersion, vocabulary: Vocabulary): CrdFinding[] {
  const unguarded = other.transitions.flatMap((rule) => rule.fields.filter((path) => !upholds(version, rule, path)));
  return other.transitions.flatMap((rule) =>
    rule.fields.flatMap((path): CrdFinding[] => {
      const field = schemaAt(version.root, path);
      const hasRule = upholds(version, rule, path);
      const isRemovable = (): boolean =>
        letsFieldGo(version, other, path) && !unguarded.some((parent) => startsWith(path, parent));
      if (!field || (hasRule && !isRemovable())) return [];
      const [lack, step] = hasRule
        ? ["lets it be removed and set again", `Make it required or immutable in ${version.name}`]
        : ["does not have that rule", `Give ${version.name} the same rule`];
      const shown = showPath(path) || "the resource";
      const unserve = vocabulary.either({
        file: `stop serving ${version.name}`,
        types: `mark ${version.name} @unserved`,
      });
      return [
        {
          code: "version-bypasses-rule",
          at: field.at,
          version: version.name,
          path,
          message: `${other.name} limits how ${shown} may change, but ${version.name} ${lack}, so a write through ${version.name} gets around it.`,
          related: [{ at: rule.at, message: `the rule in ${other.name}` }],
          fix: `${step}, or ${unserve}.`,
        },
      ];
    }),
  );
}

function bypassedStatus(version: ServedVersion, other: ServedVersion, vocabulary: Vocabulary): CrdFinding[] {
  const status = fieldOf(version.root, "status");
  if (!status || version.subresources?.status || !other.subresources?.status) return [];
  const subresource = vocabulary.either({ file: "subresources: { status: {} }", types: "@statusSubresource" });
  return [
    {
      code: "version-bypasses-rule",
      at: status.at,
      version: version.name,
      path: ["status"],
      message: `${other.name} has a status subresource and ${version.name} has none, so whoever may update the resource can set its status through ${version.name}.`,
      fix: `Add ${subresource} to ${version.name}, or stop serving it.`,
    },
  ];
}

/** One finding for each version and field, however many rules of other versions it gets around. */
export async function bypassFindings(crd: Crd, vocabulary: Vocabulary): Promise<CrdFinding[]> {
  if (crd.spec.versions.filter(({ served }) => served).length < 2) return [];
  const versions: ServedVersion[] = [];
  for (const [index, { name, served, subresources, schema }] of crd.spec.versions.entries()) {
    const root = rootSchema(schema.openAPIV3Schema, ["spec", "versions", index]);
    if (served)
      versions.push({ name, subresources, root, transitions: await transitionsOf(schema.openAPIV3Schema, root.at) });
  }
  const found = versions.flatMap((version) =>
    versions
      .filter((other) => other !== version)
      .flatMap((other) => [
        ...bypassedStatus(version, other, vocabulary),
        ...bypassedRules(version, other, vocabulary),
      ]),
  );
  const keyOf = ({ version, path = [] }: CrdFinding): string => `${version} ${showPath(path)}`;
  return [...groupBy(found, keyOf).values()].map(([first]) => first);
}
