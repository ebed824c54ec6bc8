// Applies the comments of one declaration to the schema of its type.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { isJsonNumber, type JsonValue } from "../../../core/json.js";
import { type Located, sameLocation } from "../../../core/location.js";
import type { ValidationRule } from "../../../schema/crd.js";
import { reachesBeyondDepth } from "../../markers/effects/beyond-depth.js";
import { withTighter } from "../../markers/effects/bounds.js";
import { fieldGroupRule, IMMUTABLE_RULE } from "../../markers/effects/generated-rules.js";
import { EFFECTS } from "../../markers/effects/keywords.js";
import { type ElementStep, type Marker, type Notes, reportBadValue } from "../../markers/marker.js";
import { isSchemaMarker, type MarkerName, MARKERS } from "../../markers/table.js";
import { describeType, typeOf, withKeyword } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { finish } from "./finish.js";

// First what decides the type that the others must fit; last the generated rules, in controller-gen's order.
const EARLY: readonly MarkerName[] = ["type", "intOrString", "schema", "nullable", "format", "listType"];
const LATE: readonly MarkerName[] = ["immutable", "atMostOneOf", "exactlyOneOf", "atLeastOneOf", "declaredEnum"];

function phaseOf({ name }: Marker): number {
  return EARLY.includes(name) ? EARLY.indexOf(name) - EARLY.length : LATE.indexOf(name) + 1;
}

function reportWrongType(marker: Marker, wanted: string, node: SchemaNode, report: DiagnosticReporter): void {
  const type = typeOf(node);
  const step = node.items ? "items" : node.values ? "values" : undefined;
  const fix =
    step && marker.through.length === 0 ? `If it is meant for the ${step}, write @${step}.${marker.name}.` : undefined;
  const message = `${marker.spelling} applies to ${wanted}, but this is ${node.values ? "a map" : describeType(type)}.`;
  report("marker-on-wrong-type", { message, at: marker.at, fix });
}

function fits(marker: Marker, node: SchemaNode, report: DiagnosticReporter): boolean {
  const types = MARKERS[marker.name].fits;
  const type = typeOf(node);
  if (!types || types.some((each) => each === type || (each === "string" && type === "int-or-string"))) return true;
  reportWrongType(marker, types.map(describeType).join(" or "), node, report);
  return false;
}

function ruleOf(marker: Marker, node: SchemaNode): ValidationRule | undefined {
  switch (marker.name) {
    case "rule":
      return marker.value;
    case "immutable":
      return IMMUTABLE_RULE;
    case "atMostOneOf":
    case "exactlyOneOf":
    case "atLeastOneOf":
      return fieldGroupRule(marker.name, marker.value, node);
    default:
      return undefined;
  }
}

function applyOne(node: SchemaNode, marker: Marker, siblings: readonly Marker[]): SchemaNode {
  const effect = EFFECTS[marker.name] as
    ((node: SchemaNode, marker: Marker, siblings: readonly Marker[]) => SchemaNode) | undefined;
  if (effect) return effect(node, marker, siblings);
  const { keyword, keep } = MARKERS[marker.name];
  const { value, at } = marker;
  if (!keyword) return node;
  return keep && isJsonNumber(value)
    ? withTighter(node, keyword, { value, at }, keep)
    : withKeyword(node, keyword, { value: value as JsonValue, at });
}

function applyThrough(
  node: SchemaNode,
  step: ElementStep,
  markers: readonly Marker[],
  report: DiagnosticReporter,
): SchemaNode {
  const inner = markers.filter(({ through }) => through[0] === step);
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

  const own = markers.filter(({ through }) => through.length === 0).sort((a, b) => phaseOf(a) - phaseOf(b));
  const rules: Located<ValidationRule>[] = [];
  const apply = (marker: Marker): void => {
    try {
      if (reachesBeyondDepth(marker, node) || !fits(marker, node, report)) return;
      const rule = ruleOf(marker, node);
      if (!rule) node = applyOne(node, marker, own);
      // A base that is reached by two ways still has each rule once.
      else if (!node.rules.some(({ at }) => sameLocation(at, marker.at))) rules.push({ value: rule, at: marker.at });
    } catch (error) {
      reportBadValue(error, marker, report);
    }
  };
  own.filter((marker) => phaseOf(marker) < 0).forEach(apply);
  node = applyThrough(applyThrough(node, "items", markers, report), "values", markers, report);
  own.filter((marker) => phaseOf(marker) >= 0).forEach(apply);
  return { ...node, alternatives: undefined, rules: rulesLast ? [...node.rules, ...rules] : [...rules, ...node.rules] };
}
