// The CRDs as templates for a Helm chart.
import type { CompiledCrd } from "../../compiler/compile.js";
import { diagnostic } from "../../core/diagnostic.js";
import { yamlHeader } from "../../core/generated-header.js";
import type { Host } from "../../core/host.js";
import { basename, dirname, join, resolve } from "../../core/portable-path.js";
import { fileNameOf } from "../crd-file.js";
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
  return settings.if === undefined ? body : `{{- if ${settings.if.trim()} }}\n${body}{{- end }}\n`;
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
  return crds.map((each) => ({ name: fileNameOf(each.crd), text: header + templateOf(each, input), crd: each.crd }));
}
