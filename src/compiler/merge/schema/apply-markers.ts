// Applies the comments of one declaration to the schema of its type.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { type JsonValue, sameJson, showJson } from "../../../core/json.js";
import { sameLocation } from "../../../core/location.js";
import { type ElementStep, type Marker, type Notes, reportBadValue } from "../../markers/marker.js";
import { isSchemaMarker, type MarkerName, MARKERS } from "../../markers/table.js";
import { describeType, typeOf, withKeyword } from "../../model/node.js";
import type { MarkerTrace, NodeRule, SchemaNode } from "../../model/resolved.js";
import { QUANTITY_PATTERN } from "../../model/scalars.js";
import { finish } from "./finish.js";

const orderOf = ({ name }: Marker): number => MARKERS[name].order ?? 0;

function reportWrongType(marker: Marker, wanted: string, node: SchemaNode, report: DiagnosticReporter): void {
  const type = typeOf(node);
  const step = node.items ? "items" : node.values ? "values" : undefined;
  const fix =
    step && marker.through.length === 0 ? `If it is meant for the ${step}, write @${step}.${marker.name}.` : undefined;
  const message = `${marker.spelling} applies to ${wanted}, but this is ${node.values ? "a map" : describeType(type)}.`;
  report("marker-on-wrong-type", { message, at: marker.at, fix });
}

const COMPARISONS: Readonly<Partial<Record<MarkerName, string>>> = {
  minimum: ">=",
  maximum: "<=",
  exclusiveMinimum: ">",
  exclusiveMaximum: "<",
};

function quantityFix({ name, value, spelling }: Marker): string {
  const comparison = COMPARISONS[name];
  if (comparison === undefined) return "Say it with a rule on quantity(string(self)).";
  const tag = spelling.startsWith("@") ? spelling.replace(name, "rule") : "@rule";
  return `Write ${tag} quantity(string(self)).compareTo(quantity('${showJson(value as JsonValue)}')) ${comparison} 0`;
}

export function appliesTo(name: MarkerName, node: SchemaNode): boolean {
  const types = MARKERS[name].fits;
  const type = typeOf(node);
  if (!types || types.some((each) => each === type)) return true;
  if (type !== "int-or-string") return false;
  const isQuantity = node.patterns.some(({ value }) => value === QUANTITY_PATTERN);
  return types.includes("string") || (types.includes("integer") && !isQuantity);
}

function fits(marker: Marker, node: SchemaNode, report: DiagnosticReporter): boolean {
  if (appliesTo(marker.name, node)) return true;
  const types = MARKERS[marker.name].fits ?? [];
  if (typeOf(node) === "int-or-string" && types.includes("integer")) {
    report("marker-on-wrong-type", {
      message: `${marker.spelling} would not hold for a Quantity that is written as a string, such as "2Gi".`,
      at: marker.at,
      fix: quantityFix(marker),
    });
    return false;
  }
  reportWrongType(marker, types.map(describeType).join(" or "), node, report);
  return false;
}

function applyOne(node: SchemaNode, marker: Marker, siblings: readonly Marker[]): SchemaNode {
  const definition = MARKERS[marker.name];
  if (definition.apply) return definition.apply(node, marker, siblings);
  const { keyword } = definition;
  return keyword ? withKeyword(node, keyword, { value: marker.value as JsonValue, at: marker.at }) : node;
}

/** Applies the `@items` or `@values` markers among `markers` to the node's elements. */
function applyThrough(
  node: SchemaNode,
  step: ElementStep,
  markers: readonly Marker[],
  report: DiagnosticReporter,
): SchemaNode {
  const own = node.values ? "values" : "items";
  const inner = markers.filter(({ through }) => (through[0] === "elements" ? own : through[0]) === step);
  const child = node[step];
  if (inner.length === 0 || node.state === "beyondDepth") return node;
  if (!child) {
    for (const marker of inner)
      reportWrongType(marker, step === "items" ? "the items of a list" : "the values of a map", node, report);
    return node;
  }
  const notes = { markers: inner.map((marker) => ({ ...marker, through: marker.through.slice(1) })) };
  return { ...node, [step]: finish(applyNotes(child, notes, false, report), report) };
}

export function applyNotes(type: SchemaNode, notes: Notes, rulesLast: boolean, report: DiagnosticReporter): SchemaNode {
  if (type.state === "invalid") return type;
  let node = notes.description ? withKeyword(type, "description", notes.description) : type;
  const markers = notes.markers.filter(({ name }) => isSchemaMarker(name));
  if (markers.length === 0) return node;

  const own = markers.filter(({ through }) => through.length === 0).sort((a, b) => orderOf(a) - orderOf(b));
  const rules: NodeRule[] = [];
  const applied: MarkerTrace[] = [];
  const apply = (marker: Marker): void => {
    try {
      const definition = MARKERS[marker.name];
      if (definition.needsCutFields?.(marker.value, node) || !fits(marker, node, report)) return;
      const likelyMistake = marker.unquoted && definition.likelyMistake?.(marker.spelling, marker.unquoted, node);
      if (likelyMistake)
        report("doubtful-marker-value", {
          message: `${marker.spelling} ${likelyMistake.problem}.`,
          at: marker.at,
          fix: likelyMistake.fix,
        });
      if (likelyMistake?.skipsMarker) return;
      const value = definition.rule?.(marker.value, node);
      const { at } = marker;
      if (!value) node = applyOne(node, marker, own);
      // A type may inherit from one base along two routes, and must still have each of its rules once.
      else if (!node.rules.some((rule) => sameLocation(rule.at, at) && sameJson(rule.value, value))) {
        rules.push({
          value,
          at,
          parentRule: definition.parentRule,
          fallback: definition.fallback?.(marker.value, node),
        });
      }
      applied.push(marker);
    } catch (error) {
      reportBadValue(error, marker, report);
    }
  };
  own.filter((marker) => orderOf(marker) < 0).forEach(apply);
  node = applyThrough(applyThrough(node, "items", markers, report), "values", markers, report);
  own.filter((marker) => orderOf(marker) >= 0).forEach(apply);
  return {
    ...node,
    alternatives: undefined,
    markers: [...node.markers, ...applied],
    rules: rulesLast ? [...node.rules, ...rules] : [...rules, ...node.rules],
  };
}
