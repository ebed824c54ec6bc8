// The keys and values that a marker can have at the cursor.
import { CompletionItemKind } from "vscode-languageserver";
import { leadingSteps } from "../../../apiserver/check/crd-rules/columns.js";
import { fieldsForPath, followPath } from "../../../apiserver/check/crd-rules/follow-path.js";
import { formatsFor } from "../../../apiserver/formats/known.js";
import type { ValueSubject } from "../../../compiler/markers/value-syntax.js";
import { enumOf } from "../../../compiler/model/node.js";
import { CATALOGUE } from "../../../core/catalogue/index.js";
import { type JsonValue, showJson } from "../../../core/json.js";
import { isAllowable, isCode } from "../../../core/verdict.js";
import type { Schema } from "../../../schema/crd.js";
import { asSchema } from "../../../schema/walk.js";
import type { Cursor } from "../cursor/cursor.js";
import { instanceSite, PATH_LETTER } from "../cursor/references.js";
import { indexIn, type ValuePart, wordIn } from "../cursor/value-parts.js";
import { hintsFor, type WrittenMarker } from "../cursor/written-markers.js";
import { withManualLinks } from "../manual.js";
import { completeRule } from "./complete-rules.js";
import { fieldProposal, type Proposal } from "./proposal.js";

type Complete = (cursor: Cursor, part: ValuePart) => Proposal[];

function valueProposal(value: JsonValue, part: ValuePart): Proposal {
  const label = typeof value === "string" ? value : showJson(value);
  const needsQuotes = typeof value === "string" && part.quote === "" && !/^\w[\w./-]*$/.test(value);
  const text = needsQuotes ? showJson(value) : label;
  return { label: label || text, text, span: part, kind: CompletionItemKind.EnumMember };
}

function fieldsOf(
  schema: Schema | undefined,
  part: ValuePart,
  fits: (field: Schema) => boolean = () => true,
): Proposal[] {
  const fields = Object.entries(schema?.properties ?? {}).filter(([, field]) => fits(field));
  return fields.map(([name, field]) => ({ ...valueProposal(name, part), ...fieldProposal(name, field, part) }));
}

const schemaAt = (cursor: Cursor): Schema | undefined => cursor.markedSites[0]?.cursor.schema;

const completePath =
  (startsAtRoot: boolean): Complete =>
  (cursor, part) => {
    const root = schemaAt(cursor);
    const step = wordIn(part, indexIn(part, cursor.offset), PATH_LETTER);
    const before = part.text.slice(0, step.index);
    const { steps, rest } = leadingSteps(before);
    const schema = root && (before === "" || rest === ".") ? followPath(root, steps).schema : undefined;
    const fields = schema && root && (startsAtRoot ? fieldsForPath(schema, root) : schema.properties);
    return Object.entries(fields ?? {}).map(([name, field]) => ({
      ...fieldProposal(name, field, step),
      text: before === "" ? `.${name}` : name,
    }));
  };

const COMPLETERS: Readonly<Record<ValueSubject, Complete>> = {
  expression: completeRule,
  path: completePath(true),
  ownPath: completePath(false),
  field: (cursor, part) => fieldsOf(schemaAt(cursor), part),
  itemField: (cursor, part) =>
    fieldsOf(asSchema(schemaAt(cursor)?.items), part, ({ type }) => type !== "object" && type !== "array"),
  format: (cursor, part) => {
    const type = schemaAt(cursor)?.type;
    // An integer's format makes an integer of a number.
    const formats = [...(type === "number" ? formatsFor("integer") : []), ...formatsFor(type)];
    return formats.map((format) => valueProposal(format, part));
  },
  code: (_cursor, part) =>
    Object.keys(CATALOGUE)
      .filter(isCode)
      .filter(isAllowable)
      .map((code) => ({ ...valueProposal(code, part), help: withManualLinks(CATALOGUE[code].meaning) })),
  instance: (cursor, part) => {
    const site = instanceSite(cursor.markedSites[0], part.keys);
    if (!site || part.role === "key") return fieldsOf(site?.cursor.schema, part);
    const values = enumOf(site.field.node) ?? (site.cursor.schema.type === "boolean" ? [true, false] : []);
    return values.map((value) => valueProposal(value, part));
  },
};

export function completeValue(cursor: Cursor, marker: WrittenMarker, part: ValuePart): Proposal[] {
  const { keys = {}, choices = [], subject } = hintsFor(marker, part);
  const isComplete = cursor.offset > part.end && part.end > part.start;
  if (isComplete && (subject !== "expression" || part.role === "key")) return [];
  const isOfTable = subject === undefined || (part.role === "key" && subject !== "instance");
  const words = part.role === "key" ? Object.keys(keys) : choices;
  const kind = part.role === "key" ? CompletionItemKind.Property : CompletionItemKind.EnumMember;
  const proposals = isOfTable
    ? words.map((word) => ({ ...valueProposal(word, part), kind }))
    : COMPLETERS[subject](cursor, part);
  // A key, or an item of a list, is written once.
  const isSibling = (other: ValuePart): boolean =>
    other !== part && other.role === part.role && other.keys.join() === part.keys.join();
  const written = subject === "instance" ? [] : marker.parts.filter(isSibling).map(({ text }) => text.trim());
  return proposals
    .filter(({ label }) => !written.includes(label))
    .map((each) => ({ ...each, text: (each.text ?? each.label) + (part.quote === "" ? (part.separator ?? "") : "") }));
}
