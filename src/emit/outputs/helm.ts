// The CRDs as templates for a Helm chart.
import { gzipSync } from "node:zlib";
import { lossFindings } from "../../analysis/skew/data-loss.js";
import { type CompiledCrd, diagnosticsInTypes } from "../../compiler/compile.js";
import { TYPE_VOCABULARY } from "../../compiler/markers/vocabulary.js";
import { takesConversionSetting } from "../../compiler/merge/kinds/default-conversion.js";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { yamlHeader } from "../../core/generated-header.js";
import type { Host } from "../../core/host.js";
import { basename, dirname, join, resolve } from "../../core/portable-path.js";
import { withCaInjection } from "../../schema/ca-injection.js";
import { fileNameOf, guardFileNameOf } from "../crd-file.js";
import { guardOf } from "../guard/guard.js";
import { annotatedYaml, withCondition } from "../helm/annotations.js";
import { conversionYaml } from "../helm/conversion.js";
import { escapeActions } from "../helm/literal.js";
import type { OutputFile, OutputInput } from "./output.js";
import type { HelmConversion, HelmSettings } from "./settings.js";

/**
 * Helm keeps each release in one Secret: JSON with the chart's templates in base64 and all that they render to,
 * compressed with gzip, in base64 again.
 */
const SECRET_BYTES = 1024 * 1024;

/** A template is nearly the text that it renders to. */
function releaseBytes(files: readonly OutputFile[]): number {
  const templates = files.map(({ name, text }) => ({ name, data: Buffer.from(text).toString("base64") }));
  const release = JSON.stringify({ templates, manifest: files.map(({ text }) => text).join("") });
  return (gzipSync(release).length * 4) / 3;
}

function checkReleaseSize(files: readonly OutputFile[]): Diagnostic[] {
  const bytes = releaseBytes(files);
  if (bytes <= SECRET_BYTES) return [];
  const size = (bytes / SECRET_BYTES).toFixed(1);
  const message = `The templates of outputs.helm make a release of about ${size} MiB, and the Secret in which Helm keeps it takes 1 MiB.`;
  return [diagnostic("too-big-for-helm", { message })];
}

function chartConversion({ resolved }: CompiledCrd, { conversion }: HelmSettings): HelmConversion | undefined {
  return takesConversionSetting(resolved) ? conversion : undefined;
}

/** The plain CRD was checked with its own conversion, which may be a webhook that the chart removes. */
function chartLosses(compiled: CompiledCrd, { settings, acceptance }: OutputInput<HelmSettings>): Diagnostic[] {
  const conversion = chartConversion(compiled, settings);
  // With a `webhook`, the server refuses any other strategy. Without one, a template can only render None.
  if (!conversion || conversion.webhook) return [];
  const { crd, resolved } = compiled;
  const losses = lossFindings({ ...crd, spec: { ...crd.spec, conversion: undefined } }, TYPE_VOCABULARY);
  const fix = "outputs.helm.conversion has no webhook, so the chart has none. Give it one, or remove that setting.";
  return diagnosticsInTypes(losses, resolved, acceptance).map((each) => ({ ...each, fix }));
}

/** Helm ignores the files beside Chart.yaml, and installs those in `crds` without rendering them. */
function isNeverRendered(host: Host, folder: string): boolean {
  const isChart = (path: string): boolean => host.kindOf(join(path, "Chart.yaml")) === "file";
  const parent = dirname(folder);
  if (isChart(folder)) return true;
  return isChart(parent) ? basename(folder) === "crds" : parent !== folder && isNeverRendered(host, parent);
}

function templateOf(compiled: CompiledCrd, { settings, injectCaFrom, print }: OutputInput<HelmSettings>): string {
  const conversion = chartConversion(compiled, settings);
  const crd = conversion?.webhook ? withCaInjection(compiled.crd, injectCaFrom) : compiled.crd;
  if (!conversion) return withCondition(settings.if, annotatedYaml(crd, settings, print));
  const yaml = annotatedYaml({ ...crd, spec: { ...crd.spec, conversion: undefined } }, settings, print);
  // Keys are sorted, so `conversion` is the first in `spec`.
  return withCondition(
    settings.if,
    yaml.replace("\nspec:\n", (line) => line + conversionYaml(conversion)),
  );
}

/** A guard comes and goes with its CRD. */
function guardTemplateOf(compiled: CompiledCrd, { settings, guard, print }: OutputInput<HelmSettings>): string {
  const { webhook } = chartConversion(compiled, settings) ?? compiled.crd.spec.conversion ?? {};
  const documents = guardOf(compiled, guard, webhook !== undefined).map((each) => annotatedYaml(each, settings, print));
  return documents.length > 0 ? withCondition(settings.if, documents.join("---\n")) : "";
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
  const files = crds.flatMap((each) => {
    const guard = guardTemplateOf(each, input);
    return [
      { name: fileNameOf(each.crd), text: header + templateOf(each, input), crd: each.crd },
      ...(guard ? [{ name: guardFileNameOf(each.crd), text: header + guard }] : []),
    ];
  });
  diagnostics.push(...checkReleaseSize(files));
  return files;
}
