// A marker's help, a field's schema with the source of each value, and a rule's cost.
import { type Hover, MarkupKind } from "vscode-languageserver";
import { Compiler } from "../../../apiserver/cel/compile.js";
import { showCost, totalCost } from "../../../apiserver/cel/cost/budget.js";
import { showType } from "../../../apiserver/cel/typing/types.js";
import { SERVER_LIMITS } from "../../../apiserver/limits.js";
import { CATALOGUE } from "../../../core/catalogue/index.js";
import { excerpt } from "../../../core/excerpt.js";
import { showJson } from "../../../core/json.js";
import type { Location } from "../../../core/location.js";
import { groupBy } from "../../../core/order.js";
import { basename, resolve } from "../../../core/portable-path.js";
import { isCode } from "../../../core/verdict.js";
import { type ExplainedFact, type ExplainedValue, reasonFor } from "../../explain/explanation.js";
import { fieldFacts } from "../../explain/field-facts.js";
import { crdFacts, versionFacts } from "../../explain/kind-facts.js";
import type { Cursor } from "../cursor/cursor.js";
import { fieldReferenceAt, ruleScopeAt } from "../cursor/references.js";
import { selfAt } from "../cursor/rule-scope.js";
import { showSite, type Site } from "../cursor/sites.js";
import { indexIn, wordIn } from "../cursor/value-parts.js";
import { hintsFor, type WrittenMarker } from "../cursor/written-markers.js";
import { withManualLinks } from "../manual.js";
import type { Span } from "../workspace/source-text.js";
import { showSignatures } from "./complete-rules.js";
import { markerHelp } from "./marker-help.js";

const MOST_SCHEMAS = 3;
const MOST_CHARACTERS = 100;

/** The text may have backticks of its own. */
function code(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length === 1 ? `\`${text}\`` : `${fence} ${text} ${fence}`;
}

function link({ files, project }: Cursor, { file, line }: Location): string {
  return `[${code(`${basename(file)}:${line}`)}](<${files.uriOf(resolve(project.folder, file))}#L${line}>)`;
}

function factLines(cursor: Cursor, fact: ExplainedFact): string[] {
  const show = ({ value }: ExplainedValue): string => excerpt(showJson(value), MOST_CHARACTERS);
  const reason = reasonFor(fact);
  return [
    `- ${code(`${fact.name}: ${show(fact)}`)} ${link(cursor, fact)}${reason ? ` (${reason})` : ""}`,
    ...fact.overrode.map((loser) => `  - overrode ${code(show(loser))} ${link(cursor, loser)}`),
  ];
}

function factsOf(cursor: Cursor, { crd, version, field }: Site): ExplainedFact[] {
  // The last facts of a version are what it says about the whole CRD.
  const ofKind = field.path.length === 0 ? [...crdFacts(crd), ...versionFacts(version, [])] : [];
  const isOwn = field.path.length === 0 || cursor.outline.placement === "field" || cursor.marker !== undefined;
  return [...ofKind, ...fieldFacts(isOwn ? field : { ...field, required: undefined })];
}

/** The uses of a generic type may have different schemas. */
function schemas(cursor: Cursor, sites: readonly Site[]): string[] {
  const described = sites.map((site) => ({
    site,
    lines: factsOf(cursor, site)
      .flatMap((fact) => factLines(cursor, fact))
      .join("\n"),
  }));
  return [...groupBy(described, ({ lines }) => lines)].slice(0, MOST_SCHEMAS).map(([lines, [{ site }, ...others]]) => {
    const name = showSite(site);
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    return `${name === undefined ? "No kind uses this yet." : `**${code(name)}**${more}`}\n\n${lines}`;
  });
}

/** A rule on a type costs most where the lists around it are longest. */
function costs(cursor: Cursor, marker: WrittenMarker): string[] {
  const { release } = cursor.project;
  const compiler = new Compiler(release);
  const isOfMarker = (at: Location): boolean =>
    resolve(cursor.project.folder, at.file) === cursor.path && cursor.source.spanOf(at).start === marker.start;
  return (["rule", "messageExpression"] as const).flatMap((key) => {
    const priced = cursor.markedSites.flatMap((site) => {
      const rule = site.field.node.rules.find(({ at }) => isOfMarker(at))?.value;
      const [text, self] = [rule?.[key], rule && selfAt(site, release)];
      const program = text && self && compiler.compile(text, key, self, rule?.optionalOldSelf).program;
      return program
        ? [{ site, cost: totalCost({ key, tree: program.tree, self, cursor: site.cursor, release }) }]
        : [];
    });
    const [highest] = priced.sort((a, b) => b.cost - a.cost);
    if (!highest) return [];
    const name = priced.length > 1 ? showSite(highest.site) : undefined;
    const cost = showCost(highest.cost, SERVER_LIMITS.estimatedRuleCost);
    return [`The estimated cost of this ${key} is ${cost}.${name ? ` It is highest at ${code(name)}.` : ""}`];
  });
}

/** What the word at the cursor means, if it is no field. */
function aboutWord(cursor: Cursor, marker: WrittenMarker): string | undefined {
  const { part, offset } = cursor;
  const subject = part?.role === "value" ? hintsFor(marker, part).subject : undefined;
  const text = part?.text.trim() ?? "";
  if (subject === "code" && isCode(text)) return withManualLinks(CATALOGUE[text].meaning);
  if (!part || subject !== "expression") return undefined;
  const [scope, { word }] = [ruleScopeAt(cursor, part), wordIn(part, indexIn(part, offset))];
  if (scope.isInString) return undefined;
  const type = scope.receiver === undefined ? scope.variables.get(word) : undefined;
  const overloads = scope.functions().get(word);
  return type ? code(`${word}: ${showType(type)}`) : overloads && showSignatures(overloads);
}

function aboutMarker(cursor: Cursor, marker: WrittenMarker): [Span, string[]] {
  const reference = fieldReferenceAt(cursor);
  const word = reference ? schemas(cursor, [reference.site]).join() : aboutWord(cursor, marker);
  const span =
    reference ?? (cursor.offset <= marker.nameEnd ? { start: marker.start, end: marker.nameEnd } : undefined);
  return [
    span ?? { start: cursor.offset, end: cursor.offset },
    [...costs(cursor, marker), ...(word === undefined ? marker.names.map(markerHelp) : [word])],
  ];
}

function aboutDeclaration(cursor: Cursor): [Span, string[]] | undefined {
  const { declaration, placement } = cursor.outline;
  if (!declaration || placement === undefined) return undefined;
  return [cursor.source.spanOf(declaration.name), schemas(cursor, cursor.sites.filter(showSite))];
}

export function hover(cursor: Cursor): Hover | null {
  const [span, sections = []] = (cursor.marker ? aboutMarker(cursor, cursor.marker) : aboutDeclaration(cursor)) ?? [];
  if (!span || sections.length === 0) return null;
  return {
    contents: { kind: MarkupKind.Markdown, value: sections.join("\n\n---\n\n") },
    range: span.start < span.end ? cursor.source.rangeOf(span) : undefined,
  };
}
