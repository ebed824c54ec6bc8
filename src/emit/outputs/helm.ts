// The CRDs as templates for a Helm chart.
import type { CompiledCrd } from "../../compiler/compile.js";
import { diagnostic } from "../../core/diagnostic.js";
import { yamlHeader } from "../../core/generated-header.js";
import type { Host } from "../../core/host.js";
import type { JsonObject } from "../../core/json.js";
import { basename, dirname, join, resolve } from "../../core/portable-path.js";
import { fileNameOf, guardFileNameOf } from "../crd-file.js";
import { guardOf } from "../guard/guard.js";
import { chartConversion, chartLosses } from "../helm/chart-conversion.js";
import { conversionYaml } from "../helm/conversion.js";
import { escapeActions, literalYaml } from "../helm/literal.js";
import type { OutputFile, OutputInput } from "./output.js";
import type { HelmSettings } from "./settings.js";

const KEEP = { "helm.sh/resource-policy": "keep" };

/** Helm ignores the files beside Chart.yaml, and installs those in `crds` without rendering them. */
function isNeverRendered(host: Host, folder: string): boolean {
  const isChart = (path: string): boolean => host.kindOf(join(path, "Chart.yaml")) === "file";
  const parent = dirname(folder);
  if (isChart(folder)) return true;
  return isChart(parent) ? basename(folder) === "crds" : parent !== folder && isNeverRendered(host, parent);
}

function withCondition(body: string, settings: HelmSettings): string {
  return settings.if === undefined ? body : `{{- if ${settings.if.trim()} }}\n${body}{{- end }}\n`;
}

function templateOf(compiled: CompiledCrd, { settings, print }: OutputInput<HelmSettings>): string {
  const { crd } = compiled;
  const { metadata, spec } = crd;
  const { keep = true } = settings;
  const conversion = chartConversion(compiled, settings);
  const fixed = {
    ...crd,
    metadata: keep ? { ...metadata, annotations: { ...metadata.annotations, ...KEEP } } : metadata,
    spec: conversion ? { ...spec, conversion: undefined } : spec,
  };
  const yaml = literalYaml(fixed, print);
  // Keys are sorted, so `conversion` is the first in `spec`.
  const body = conversion ? yaml.replace("\nspec:\n", (line) => line + conversionYaml(conversion)) : yaml;
  return withCondition(body, settings);
}

/** A guard comes and goes with its CRD. */
function guardTemplateOf(compiled: CompiledCrd, { settings, guard, print }: OutputInput<HelmSettings>): string {
  const { keep = true } = settings;
  const { webhook } = chartConversion(compiled, settings) ?? compiled.crd.spec.conversion ?? {};
  const documents = guardOf(compiled, guard, webhook !== undefined).map((object) => {
    const metadata = object.metadata as { readonly annotations: JsonObject };
    const annotations = { ...metadata.annotations, ...(keep && KEEP) };
    return literalYaml({ ...object, metadata: { ...metadata, annotations } }, print);
  });
  return documents.length > 0 ? withCondition(documents.join("---\n"), settings) : "";
}

export function helmFiles(input: OutputInput<HelmSettings>): OutputFile[] {
  const { settings, crds, preamble, host, diagnostics } = input;
  if (isNeverRendered(host, resolve(host.cwd, settings.out))) {
    const message = `outputs.helm.out is ${settings.out}, but Helm does not render the files there.`;
    const fix = "Name a folder under the chart's templates, or write the plain CRD files to its crds folder with out.";
    diagnostics.push(diagnostic("bad-config", { message, fix }));
  }
  for (const compiled of crds) diagnostics.push(...chartLosses(compiled, input));
  const header = escapeActions(yamlHeader(preamble));
  return crds.flatMap((each) => {
    const guard = guardTemplateOf(each, input);
    return [
      { name: fileNameOf(each.crd), text: header + templateOf(each, input), crd: each.crd },
      ...(guard ? [{ name: guardFileNameOf(each.crd), text: header + guard }] : []),
    ];
  });
}
