// Renders the table of an object's fields, and the section of a named type.
import { groupBy } from "../../core/order.js";
import { showPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import type { Declaration } from "../typescript/declarations.js";
import { declaredOf, type Field, fieldsOf, type TypeModel, type Value } from "../typescript/models/type-model.js";
import { heading } from "./anchors.js";
import { constraintsOf, typeName } from "./constraints.js";
import { markdownCode, markdownList, markdownTable, markdownText } from "./escape.js";
import { addressText } from "./links.js";
import { firstSentence, lineOfProse, paragraphs, valueCode } from "./prose.js";
import { innermost, type NamedType, type Root } from "./types.js";

const COLUMNS = ["Field", "Type", "Default", "Description", "Constraints"];

/** How Go's comments, and so the descriptions of most CRDs, mark a deprecation. */
const GO_DEPRECATION = /^(?:Deprecated|DEPRECATED):/m;

/** Where links to a kind's version or to a type lead, and what they say. */
export interface Target {
  readonly anchor: string;
  readonly label: string;
}

function deprecation(text: string | undefined): string[] {
  if (text === undefined) return [];
  const [first, ...others] = paragraphs(text);
  return [first === undefined ? "**Deprecated**" : `**Deprecated**: ${first}`, ...others];
}

function annotations({ example, externalDocs: { url, description } = {} }: Schema): string[] {
  return [
    ...(example === undefined ? [] : [`Example: ${valueCode(example)}`]),
    ...(url ? [`${lineOfProse(description || "See")}: ${addressText(url)}`] : []),
  ];
}

export class ObjectRenderer {
  /**
   * The constraints that all uses of a type share. They are shown in the type's section, and the others at each use.
   */
  private readonly common = new Map<TypeModel, readonly string[]>();

  constructor(
    private readonly types: ReadonlyMap<TypeModel, NamedType>,
    private readonly targets: ReadonlyMap<Declaration, Target>,
  ) {
    for (const [model, { declaration }] of types) {
      const [first = [], ...others] = declaration.uses.map(({ value }) => constraintsOf(value.schema));
      this.common.set(
        model,
        first.filter((line) => others.every((lines) => lines.includes(line))),
      );
    }
  }

  /** The root's apiVersion and kind get no row, since the version's facts give their values. */
  rootTable({ model }: Root): string[] {
    return this.table(fieldsOf(model).filter(({ name }) => name !== "apiVersion" && name !== "kind"));
  }

  section({ declaration, label, isShared, onlyPath }: NamedType): string[] {
    const { model, description } = declaration;
    const path = onlyPath && showPath(onlyPath);
    const users = [...groupBy(declaration.uses, ({ owner }) => this.link(owner))].map(
      ([link, uses]) => `${link} (${uses.map(({ field }) => markdownCode(field)).join(", ")})`,
    );
    return [
      heading(isShared ? 3 : 4, this.targets.get(declaration)?.anchor ?? "", markdownText(label)),
      ...deprecation(declaredOf(model)?.deprecated),
      ...paragraphs(description),
      ...markdownList([
        ...(path === undefined ? [] : [`Path: ${markdownCode(path)}`]),
        `Used by: ${users.join(", ")}`,
        ...(this.common.get(model) ?? []),
      ]),
      ...this.table(fieldsOf(model)),
    ];
  }

  link(declaration: Declaration, text?: string): string {
    const { anchor = "", label = "" } = this.targets.get(declaration) ?? {};
    return `[${markdownText(text ?? label)}](#${anchor})`;
  }

  private table(fields: readonly Field[]): string[] {
    return fields.length > 0
      ? [
          markdownTable(
            COLUMNS,
            fields.map((field) => this.row(field)),
          ),
        ]
      : [];
  }

  private row({ name, required, deprecated, value }: Field): string[] {
    const { schema } = value;
    const { model } = innermost(value);
    const type = this.types.get(model);
    const isDeprecated = deprecated !== undefined || GO_DEPRECATION.test(schema.description ?? "");
    const notes = [...(required ? ["required"] : []), ...(isDeprecated ? ["deprecated"] : [])];
    return [
      markdownCode(name) + (notes.length > 0 ? ` (${notes.join(", ")})` : ""),
      typeName(schema, type && this.link(type.declaration, type.name)),
      schema.default === undefined ? "" : valueCode(schema.default),
      [...deprecation(deprecated), ...this.description(value)].join("<br><br>"),
      constraintsOf(schema, this.common.get(model)).join("<br>"),
    ];
  }

  /** What the type's section says is cut to its first sentence, or left out below a list's own description. */
  private description({ model, schema, description }: Value, isDescribed = false): string[] {
    const isOfType = description !== undefined && description === this.types.get(model)?.declaration.description;
    const text = !isOfType ? description : isDescribed ? undefined : firstSentence(description);
    const own = [...paragraphs(schema.title), ...paragraphs(text), ...annotations(schema)];
    const { form } = model;
    if (!("element" in form)) return own;
    const isRepeat = form.element.description === description;
    const element = isRepeat ? { ...form.element, description: undefined } : form.element;
    const [first, ...others] = this.description(element, isDescribed || description !== undefined);
    if (first === undefined) return own;
    const label = own.length === 0 ? "" : form.is === "items" ? "Each item: " : "Each value: ";
    return [...own, label + first, ...others];
  }
}
