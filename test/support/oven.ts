// A kind with three versions, for the tests of conversion. v2 is the hub.
import { defineConversion, SAVED_VALUES_ANNOTATION } from "../../src/runtime/index.js";

export const text = { type: "string" };
export const whole = { type: "integer", minimum: 0, maximum: 500 };
export const object = (properties, rest) => ({ type: "object", properties, ...rest });
export const list = (items, rest) => ({ type: "array", items, ...rest });
export const mapOf = (values) => ({ type: "object", additionalProperties: values });
export const keyed = (items, ...keys) =>
  list({ ...items, required: keys }, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys });

/** `roots` has the top-level fields of each version. The first one is stored. */
export function ovenCrdWith(roots) {
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "ovens.bakery.example.com" },
    spec: {
      group: "bakery.example.com",
      scope: "Cluster",
      names: { kind: "Oven", plural: "ovens" },
      versions: Object.entries(roots).map(([name, fields], index) => ({
        name,
        served: true,
        storage: index === 0,
        schema: { openAPIV3Schema: object(fields) },
      })),
    },
  };
}

export function ovenCrd() {
  const spec = (fields) => object({ model: text, ...fields }, { required: ["model"] });
  return ovenCrdWith({
    v2: {
      spec: spec({
        celsius: whole,
        bakeMinutes: whole,
        fuel: { type: "string", enum: ["Gas", "Wood"] },
        door: object({ locked: { type: "boolean" }, glass: text }),
        trays: keyed(object({ id: text, loaves: whole, lining: text }), "id"),
        phases: list(object({ action: text, steam: whole })),
      }),
      status: object({ baked: whole, fault: text }),
    },
    v1: {
      spec: spec({
        celsius: whole,
        bakeMinutes: whole,
        door: object({ locked: { type: "boolean" } }),
        trays: keyed(object({ id: text, loaves: whole }), "id"),
        phases: list(object({ action: text, fan: { type: "boolean", default: true } })),
      }),
      status: object({ baked: whole }),
    },
    v1alpha1: {
      spec: spec({
        heat: whole,
        bakeFor: { type: "string", pattern: "^([0-4]?[0-9]{1,2}m|500m|[0-8]h)$" },
        bell: { type: "boolean" },
        trays: keyed(object({ id: text, count: whole }), "id"),
      }),
      status: object({ baked: whole }),
    },
  });
}

export const ALPHA = {
  moves: { "spec.heat": "spec.celsius", "spec.trays[*].count": "spec.trays[*].loaves" },
  toHub({ spec }, target) {
    if (spec?.bakeFor) target.spec.bakeMinutes = parseInt(spec.bakeFor) * (spec.bakeFor.endsWith("h") ? 60 : 1);
  },
  fromHub({ spec }, target) {
    if (spec?.bakeMinutes !== undefined) target.spec.bakeFor = `${spec.bakeMinutes}m`;
  },
};

function recording(definition) {
  const warnings = [];
  return { ...defineConversion({ ...definition, onWarning: (warning) => warnings.push(warning) }), warnings };
}

/** The converter has `warnings`, which gathers them. */
export function ovens(alphaChanges = {}, crd = ovenCrd()) {
  return recording({ crd, hub: "v2", spokes: { v1: {}, v1alpha1: { ...ALPHA, ...alphaChanges } } });
}

/** A converter between the hub v2 and the spoke v1, from the schemas of their specs. */
export function between(hubSpec, spokeSpec, spoke = {}) {
  return recording({
    crd: ovenCrdWith({ v2: { spec: hubSpec }, v1: { spec: spokeSpec } }),
    hub: "v2",
    spokes: { v1: spoke },
  });
}

export function oven(version, spec, rest) {
  return { apiVersion: `bakery.example.com/${version}`, kind: "Oven", metadata: { name: "deck" }, spec, ...rest };
}

export function fullOven() {
  const spec = {
    model: "m",
    celsius: 220,
    bakeMinutes: 40,
    fuel: "Wood",
    door: { locked: true, glass: "double" },
    trays: [
      { id: "top", loaves: 4, lining: "stone" },
      { id: "low", loaves: 6, lining: "steel" },
    ],
    phases: [
      { action: "rise", steam: 9 },
      { action: "brown", steam: 0 },
    ],
  };
  return oven("v2", spec, { status: { baked: 3, fault: "none" } });
}

export const savedText = (converted) => converted.metadata?.annotations?.[SAVED_VALUES_ANNOTATION];

export function withSavedText(converted, saved) {
  const annotations = { ...converted.metadata.annotations, [SAVED_VALUES_ANNOTATION]: saved };
  return { ...converted, metadata: { ...converted.metadata, annotations } };
}
