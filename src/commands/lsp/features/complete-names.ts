// The markers that fit the declaration at the cursor.
import { CompletionItemKind } from "vscode-languageserver";
import { isAllowedOn, isDocBlock } from "../../../compiler/markers/comments.js";
import { ITEMS, spellingsOf } from "../../../compiler/markers/kubebuilder-reader.js";
import type { ElementStep } from "../../../compiler/markers/marker.js";
import { OUTPUT_MARKERS } from "../../../compiler/markers/rows/rbac-and-webhooks.js";
import { VALIDATION } from "../../../compiler/markers/rows/schema/common.js";
import { isSchemaMarker, MARKER_NAMES, type MarkerName, MARKERS } from "../../../compiler/markers/table.js";
import { appliesTo } from "../../../compiler/merge/schema/apply-markers.js";
import type { SchemaNode } from "../../../compiler/model/resolved.js";
import type { Cursor } from "../cursor/cursor.js";
import { takesNamedArguments, type WrittenMarker, writtenMarkers } from "../cursor/written-markers.js";
import { markerHelp } from "./marker-help.js";
import type { Proposal } from "./proposal.js";

interface Candidate {
  readonly name: MarkerName;
  readonly through: readonly ElementStep[];
}

/** With no nodes the type is not known, and any marker may fit. */
function fitting(
  names: readonly MarkerName[],
  nodes: readonly SchemaNode[],
  through: readonly ElementStep[],
): Candidate[] {
  const own = names.filter((name) => nodes.every((node) => appliesTo(name, node))).map((name) => ({ name, through }));
  const inner = (["items", "values"] as const).flatMap((step) => {
    const elements = nodes.flatMap((node) => node[step] ?? []);
    const isShared = elements.length > 0 && elements.length === nodes.length;
    return isShared ? fitting(names.filter(isSchemaMarker), elements, [...through, step]) : [];
  });
  return [...own, ...inner];
}

function forDeclaration(cursor: Cursor, written: WrittenMarker): Candidate[] {
  const { placement, declaration, isValue } = cursor.outline;
  if (placement === undefined || (isValue && cursor.sites.length === 0)) return [];
  // A type becomes a kind by this marker.
  const canStand = (name: MarkerName): boolean =>
    isAllowedOn({ name, through: [] }, placement) || (name === "resource" && placement === "type");
  const others = (declaration?.comments ?? [])
    .flatMap((comment) => writtenMarkers([comment]))
    .filter(({ start, names }) => start !== written.start && names.length === 1);
  const isNew = ({ name, through }: Candidate): boolean =>
    MARKERS[name].repeats ??
    !others.some((other) => other.names[0] === name && other.through.join() === through.join());
  const nodes = cursor.sites.map(({ field }) => field.node).filter(({ state }) => state !== "invalid");
  return fitting(MARKER_NAMES.filter(canStand), nodes, []).filter(isNew);
}

/** The names that a candidate has in one spelling, each with what must follow it. */
function spellings({ name, through }: Candidate, sign: WrittenMarker["sign"]): [label: string, suffix: string][] {
  const { noTag, value } = MARKERS[name];
  if (sign === "@") return noTag ? [] : [[`@${[...through, name].join(".")}`, ""]];
  const isFlag = value.placeholder === "" || value.placeholder.startsWith("[");
  return spellingsOf(name).flatMap((spelling): [string, string][] => {
    const { argument } = spelling;
    const hasItemsForm = spelling.name.startsWith(VALIDATION) && !through.includes("values");
    if (through.length > 0 && !hasItemsForm) return [];
    const label = `+${through.reduce((inner) => inner.replace(VALIDATION, ITEMS), spelling.name)}`;
    if (isFlag) return [[label, ""]];
    return [
      argument === undefined ? [label, takesNamedArguments(spelling) ? ":" : "="] : [`${label}:${argument}`, "="],
    ];
  });
}

export function completeName(cursor: Cursor, written: WrittenMarker): Proposal[] {
  const { comments, placement } = cursor.outline;
  const isBlock = comments.some(({ text }) => isDocBlock(text));
  const isLine = comments.some(({ text }) => text.startsWith("//"));
  // The markers of a type are not read from every sort of comment.
  const isRead = isBlock || placement === "folder" || (isLine && written.sign === "+");
  const outputs = cursor.project.outputsReading(cursor.path);
  const ofOutputs = (Object.keys(OUTPUT_MARKERS) as (keyof typeof OUTPUT_MARKERS)[])
    .filter((name) => outputs.includes(OUTPUT_MARKERS[name].output))
    .map((name) => ({ name, through: [] }));
  const span = { start: written.start, end: written.nameEnd };
  const hasValue = /[:=]/.test(cursor.source.text.charAt(span.end));
  return [...(isRead ? forDeclaration(cursor, written) : []), ...ofOutputs].flatMap((candidate) =>
    spellings(candidate, written.sign).map(([label, suffix]) => ({
      label,
      text: hasValue ? label : label + suffix,
      span,
      kind: CompletionItemKind.Keyword,
      detail: MARKERS[candidate.name].value.placeholder,
      help: markerHelp(candidate.name),
    })),
  );
}
