// Writes declarations as TypeScript. Prettier lays them out afterwards.
import { comment } from "../comments/comment.js";
import { doubleQuoted, type Tag } from "../comments/values.js";
import type { Declaration, Declarations } from "../declarations.js";
import type { Kind, RootField } from "../kinds.js";
import { type Field, fieldsOf, type TypeModel, type Value } from "../models/type-model.js";
import type { Names } from "../naming/names.js";

interface TypeText {
  readonly type: string;
  readonly isUnion: boolean;
  readonly tags: readonly Tag[];
  /** The description of the named type, which a field inherits unless it has its own. */
  readonly inherited?: string;
}

const NO_DESCRIPTIONS = "noDescriptions";

const commented = (doc: string, code: string): string => (doc === "" ? code : `${doc}\n${code}`);

function member(name: string, required: boolean, type: string): string {
  return `${/^[A-Za-z_$][\w$]*$/.test(name) ? name : doubleQuoted(name)}${required ? "" : "?"}: ${type};`;
}

function body(members: readonly string[]): string {
  const isDense = members.every((each) => !each.startsWith("/**\n"));
  return `{\n${members.join(isDense ? "\n" : "\n\n")}\n}`;
}

/** Removes the last occurrence of each of `onType`, since a use's rules come before its type's. */
function without(tags: readonly Tag[], onType: readonly Tag[] = []): readonly Tag[] {
  return onType.reduce((rest, tag) => rest.toSpliced(rest.lastIndexOf(tag), 1), tags);
}

/** Prints one declaration, and records what it refers to. */
class TypePrinter {
  readonly fromCrdgen = new Set<string>();
  readonly referred = new Set<Declaration>();

  constructor(
    private readonly declarations: Declarations,
    private readonly names: Names,
  ) {}

  kind(kind: Kind): string {
    const name = doubleQuoted(kind.kind);
    const isRenamed = kind.givenName !== kind.kind;
    const rootField = ({ name: field, required, description, tags }: RootField): string => {
      const text = field === "kind" && isRenamed ? name : "string";
      const type = field === "metadata" ? this.imported("ObjectMeta") : text;
      return commented(comment(description, tags), member(field, required, type));
    };
    const members = [...kind.rootFields.map(rootField), ...fieldsOf(kind.model).map((field) => this.field(field))];
    const base = this.imported("Resource") + (isRenamed ? `<string, ${name}>` : "");
    const head = `export interface ${kind.givenName} extends ${base}`;
    return commented(comment(kind.description, kind.constraints), `${head} ${body(members)}`);
  }

  declaration(declaration: Declaration): string {
    const { model, description, constraints, describesElement } = declaration;
    const name = this.nameOf(declaration);
    if (model.form.is === "object" && !describesElement) {
      const members = model.form.fields.map((field) => this.field(field));
      return commented(comment(description, constraints), `export interface ${name} ${body(members)}`);
    }
    const { type, tags } = describesElement ? this.model(model) : this.inlineType(model);
    return commented(comment(description, tags), `export type ${name} = ${type};`);
  }

  private nameOf(declaration: Declaration): string {
    return this.names.get(declaration) ?? "";
  }

  private imported(name: string): string {
    this.fromCrdgen.add(name);
    return name;
  }

  private field({ name, required, value }: Field): string {
    const { type, tags, inherited } = this.value(value, this.model(value.model));
    const description = value.description === inherited ? undefined : (value.description ?? "");
    return commented(comment(description, tags), member(name, required, type));
  }

  private value({ model, nullable, constraints, annotations }: Value, written: TypeText): TypeText {
    const own = without(constraints, this.declarations.ofModel(model)?.constraints);
    const tags = [...annotations, ...own, ...written.tags];
    return nullable ? { ...written, tags, type: `${written.type} | null`, isUnion: true } : { ...written, tags };
  }

  private reference(declaration: Declaration): TypeText {
    const type = this.nameOf(declaration);
    if (declaration.builtIn) this.imported(type);
    else this.referred.add(declaration);
    const tags = declaration.builtIn?.dropsDescriptions ? [NO_DESCRIPTIONS] : [];
    return { type, isUnion: false, tags, inherited: declaration.description };
  }

  private model(model: TypeModel): TypeText {
    const declaration = this.declarations.ofModel(model);
    return declaration ? this.reference(declaration) : this.inlineType(model);
  }

  private inlineType({ form, constraints }: TypeModel): TypeText {
    if (form.is === "object") throw new Error("An object type has no declaration.");
    if (form.is === "literals") return { type: form.texts.join(" | "), isUnion: true, tags: constraints };
    if (form.is === "leaf") {
      if (form.from !== undefined) this.imported(form.from);
      return { type: form.text, isUnion: false, tags: constraints };
    }
    const alias = this.declarations.ofElement(form.element);
    const element = this.value(form.element, alias ? this.reference(alias) : this.model(form.element.model));
    const cancelled = element.inherited === form.element.description ? [] : ['description ""'];
    const ofElement = [...cancelled, ...element.tags];
    // On the list or map itself, the tag drops the element's own description too.
    const isBare = form.element.description === undefined && element.tags.includes(NO_DESCRIPTIONS);
    const kept = isBare ? element.tags.filter((tag) => tag !== NO_DESCRIPTIONS) : ofElement;
    const tags = [...constraints, ...(isBare ? [NO_DESCRIPTIONS] : []), ...kept.map((tag) => `${form.is}.${tag}`)];
    if (form.is === "values") return { type: `Record<string, ${element.type}>`, isUnion: false, tags };
    return { type: element.isUnion ? `(${element.type})[]` : `${element.type}[]`, isUnion: false, tags };
  }
}

export interface Printed {
  readonly name: string;
  readonly text: string;
  readonly fromCrdgen: ReadonlySet<string>;
  /** The declarations that the text refers to, in the order of first reference. */
  readonly referred: ReadonlySet<Declaration>;
}

export function print(declaration: Declaration | Kind, declarations: Declarations, names: Names): Printed {
  const printer = new TypePrinter(declarations, names);
  const text = "rootFields" in declaration ? printer.kind(declaration) : printer.declaration(declaration);
  const name = declaration.givenName ?? names.get(declaration) ?? "";
  return { name, text, fromCrdgen: printer.fromCrdgen, referred: printer.referred };
}
