// Decides which models get a declaration, and which tags move from the uses to that declaration. `docs` uses this too,
// so that it finds the same shared types as `import`.
import { groupBy } from "../../core/order.js";
import type { Tag } from "./comments/values.js";
import type { BuiltIn, BuiltIns } from "./models/built-ins.js";
import { isRuleTag } from "./models/rules.js";
import { declaredOf, fieldsOf, type TypeModel, type Value } from "./models/type-model.js";
import { describesType, subjectOf } from "./naming/subject.js";

/** An interface or an alias. */
export interface Declaration {
  readonly model: TypeModel;
  /** Empty for a kind. */
  readonly uses: readonly Use[];
  readonly description: string | undefined;
  /** For an object, the constraints that all of its uses share. */
  readonly constraints: readonly Tag[];
  /** A kind and a built-in type have a fixed name. Other declarations are named by `nameAll`. */
  readonly givenName?: string;
  readonly builtIn?: BuiltIn;
  /** Set on an alias that exists to describe the items of a list or the values of a map, which have no comment of their own. */
  readonly describesElement?: boolean;
}

export interface Use {
  readonly owner: Declaration;
  readonly field: string;
  /** Whether the use is the field's list item or map value, and not the field itself. */
  readonly isElement: boolean;
  readonly value: Value;
}

/** The constraints that go on an object's type. A use's rules come before its type's, so only the last can move. */
function commonConstraints(ofUses: readonly (readonly Tag[])[]): Tag[] {
  const [first = []] = ofUses;
  const inAll = first.filter((tag) => !isRuleTag(tag) && ofUses.every((tags) => tags.includes(tag)));
  const rulesOfUses = ofUses.map((tags) => tags.filter(isRuleTag));
  const [rules = []] = rulesOfUses;
  const isOwn = (rule: Tag, index: number): boolean =>
    rulesOfUses.some((each) => each.at(index - rules.length) !== rule);
  return [...inAll, ...rules.slice(rules.findLastIndex(isOwn) + 1)];
}

/** The descriptions of those uses that describe the type, and not a field. */
export function typeDescriptions(uses: readonly Use[]): string[] {
  return uses.flatMap(({ field, isElement, value: { description } }) =>
    description !== undefined && (isElement || describesType(field, description)) ? [description] : [],
  );
}

/** A type's description must suit all of its uses, since a use without a description inherits it. */
function descriptionOfType(uses: readonly Use[]): string | undefined {
  const descriptions = uses.map(({ value }) => value.description);
  if (descriptions.includes(undefined)) return undefined;
  const ofType = typeDescriptions(uses);
  // Descriptions that call it by different names are those of different types with the same fields.
  if (ofType.length > 0) return new Set(ofType.map((each) => subjectOf(each))).size === 1 ? ofType[0] : undefined;
  const [first] = descriptions;
  return uses.length > 1 && descriptions.every((each) => each === first) ? first : undefined;
}

/** Whether a repeated model deserves an alias. Equal bounds are often a coincidence, unless the fields share a name. */
function isDistinctive({ form, constraints }: TypeModel, uses: readonly Use[]): boolean {
  if (form.is === "literals" && form.texts.length > 1) return true;
  const isOneField = uses.length > 2 && uses.every(({ field }) => field === uses[0]?.field);
  if (isOneField && constraints.some((tag) => tag.startsWith("maximum "))) return true;
  return constraints.some((tag) => /^(?:pattern|enum|rule|schema|type) /.test(tag));
}

/** All models that the kinds reach, in topological order: a model comes after every model that contains it. */
function outermostFirst(kinds: readonly Declaration[]): TypeModel[] {
  const innermostFirst = new Set<TypeModel>();
  const visit = ({ model }: Value): void => {
    if (innermostFirst.has(model)) return;
    if ("element" in model.form) visit(model.form.element);
    for (const { value } of fieldsOf(model).toReversed()) visit(value);
    innermostFirst.add(model);
  };
  for (const { value } of kinds.flatMap(({ model }) => fieldsOf(model)).reverse()) visit(value);
  return [...innermostFirst].reverse();
}

export interface DeclarationOptions {
  readonly builtIns?: BuiltIns;
  /** Whether models other than objects may be declared too, as aliases. */
  readonly aliases?: boolean;
}

export class Declarations {
  /** The kinds come first, and every other declaration comes after those that use it. */
  readonly all: Declaration[];
  private readonly byModel = new Map<TypeModel, Declaration>();
  private readonly byElement = new Map<Value, Declaration>();
  private readonly uses = new Map<TypeModel, Use[]>();

  constructor(
    kinds: readonly Declaration[],
    private readonly options: DeclarationOptions = {},
  ) {
    this.all = [...kinds];
    for (const kind of kinds) this.useFieldsOf(kind);
    for (const model of outermostFirst(kinds)) {
      const uses = this.uses.get(model) ?? [];
      const [first] = uses;
      if (!first) continue;
      const declared = this.declare(model, uses);
      if (declared && !declared.builtIn) this.useFieldsOf(declared);
      if (options.aliases) this.describeElements(model, uses, declared);
      const { form } = model;
      if (!("element" in form)) continue;
      for (const use of declared ? [first] : uses) this.use({ ...use, isElement: true, value: form.element });
    }
  }

  ofModel(model: TypeModel): Declaration | undefined {
    return this.byModel.get(model);
  }

  /** The alias that holds the description of a list's items or a map's values. */
  ofElement(element: Value): Declaration | undefined {
    return this.byElement.get(element);
  }

  private use(use: Use): void {
    const uses = this.uses.get(use.value.model) ?? [];
    uses.push(use);
    this.uses.set(use.value.model, uses);
  }

  private useFieldsOf(owner: Declaration): void {
    for (const { name, value } of fieldsOf(owner.model)) this.use({ owner, field: name, isElement: false, value });
  }

  private declare(model: TypeModel, uses: readonly Use[]): Declaration | undefined {
    const deservesAlias = this.options.aliases && uses.length > 1 && isDistinctive(model, uses);
    if (model.form.is !== "object" && !deservesAlias) return undefined;
    const constraints = commonConstraints(uses.map(({ value }) => value.constraints));
    const builtIn = this.options.builtIns?.get(model);
    const declared = builtIn?.value.constraints.every((tag) => constraints.includes(tag))
      ? { ...builtIn.value, model, uses, givenName: builtIn.name, builtIn }
      : { model, uses, constraints, description: declaredOf(model)?.description ?? descriptionOfType(uses) };
    this.byModel.set(model, declared);
    this.all.push(declared);
    return declared;
  }

  private describeElements(model: TypeModel, uses: readonly Use[], declared: Declaration | undefined): void {
    const needsAlias = ({ isElement, value: { description } }: Use): boolean =>
      isElement && description !== undefined && description !== declared?.description;
    for (const [description, alike] of groupBy(uses.filter(needsAlias), ({ value }) => value.description ?? "")) {
      const alias = { model, uses: alike, description, constraints: [], describesElement: true };
      for (const { value } of alike) this.byElement.set(value, alias);
      this.all.push(alias);
    }
  }
}
