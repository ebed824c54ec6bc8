// The Helm output, rendered and installed by Helm itself.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { canonicalText } from "../../src/core/json.js";
import { helmFiles } from "../../src/emit/outputs/helm.js";
import { yamlPrinter } from "../../src/emit/yaml/print.js";
import { documentsIn } from "../../src/host/manifests/parse-manifests.js";
import { openHost } from "../../src/host/open-host.js";
import { temporaryPathIn } from "../../src/host/temporary-files.js";
import { findProgram } from "../../src/testing/api-server/programs.js";
import { AWKWARD_STRINGS } from "../support/awkward-strings.js";
import { CRDS, kubectl, request, server } from "../support/cluster.js";
import { kite, kiteWith } from "../support/diff.js";
import { project, run, write } from "../support/project.js";

/** A chart with this CRD. Gives a function that runs helm beside it. */
async function chartWith(crd, settings = {}, preamble = "") {
  const cwd = project({
    "chart/Chart.yaml": "apiVersion: v2\nname: kites\nversion: 1.0.0\n",
    "chart/values.yaml": "install: true\nport: 8443\n",
    "chart/templates/_helpers.tpl": '{{ define "full}}name" }}{{ .Release.Name }}-{{ .Chart.Name }}{{ end }}',
  });
  const resolved = { versions: crd.spec.versions, facts: [] };
  const input = { crds: [{ crd, resolved }], host: openHost({ cwd }), print: yamlPrinter(), diagnostics: [], preamble };
  const [{ name, text }] = await helmFiles({ ...input, settings: { out: "chart/templates", ...settings } });
  write(cwd, { [`chart/templates/${name}`]: text });
  const home = Object.fromEntries(["CACHE", "CONFIG", "DATA"].map((part) => [`HELM_${part}_HOME`, join(cwd, "home")]));
  return async (...args) => {
    const result = await run(findProgram("helm"), args, { cwd, env: { ...home, KUBECONFIG: server.kubeconfig } });
    expect(result.status, result.stderr + result.stdout).toBe(0);
    return result.stdout;
  };
}

const PIECES = [
  "{{",
  "}}",
  "{",
  "}",
  "-",
  " ",
  "\n",
  '"',
  "'",
  "`",
  "\\",
  "/*",
  ".Name",
  "<no value>",
  "---",
  "#",
  "$&",
];

test("it renders to the same CRD, whatever its text holds", async () => {
  const random = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 7 }).map((parts) => parts.join(""));
  const texts = [...fc.sample(random, { seed: 1, numRuns: 600 }), ...AWKWARD_STRINGS.filter((text) => text !== "<<")];
  const properties = Object.fromEntries(texts.map((text) => [text, { description: text, enum: [text] }]));
  const crd = kiteWith({ type: "object", properties });
  const helm = await chartWith(crd, { if: ".Values.install", keep: false }, "Licence {{ .Year }}");
  expect(documentsIn(await helm("template", "chart")).map(canonicalText)).toEqual([canonicalText(crd)]);
  expect(documentsIn(await helm("template", "chart", "--set", "install=false"))).toEqual([]);
});

test("conversion replaces the plain setting, and its templates are rendered as strings", async () => {
  const webhook = (service) => ({
    strategy: "Webhook",
    webhook: { conversionReviewVersions: ["v1"], clientConfig: { service } },
  });
  const service = {
    namespace: "{{ .Release.Namespace }}",
    name: '{{ include "full}}name" . }}-hook',
    port: "{{ .Values.port }}",
  };
  const versions = [{ name: "v1" }, { name: "v2", storage: false }];
  const helm = await chartWith(kite({ versions, conversion: { strategy: "None" } }), { conversion: webhook(service) });
  const [{ spec }] = documentsIn(await helm("template", "red", "chart", "--namespace", "123"));
  expect(spec).toEqual(
    kite({ versions, conversion: webhook({ namespace: "123", name: "red-kites-hook", port: 8443 }) }).spec,
  );
});

test("annotations win over others and stay text, and keep follows its condition", async () => {
  const POLICY = "helm.sh/resource-policy";
  const plain = kite({});
  const withOwn = (annotations) => ({ ...plain, metadata: { ...plain.metadata, annotations } });
  const rendered = async (helm, ...flags) =>
    documentsIn(await helm("template", "red", "chart", ...flags))[0].metadata.annotations;
  const annotations = {
    a: '{{ include "full}}name" . }}/{{ .Values.note }}',
    b: "{{ .Values.port }}",
    c: '{{ if .Values.keep }}"$&"{{ end }}',
    z: "two\nlines\n",
  };
  const own = { a: "own", d: "{{ .Own }}\nline\n" };
  const helm = await chartWith(withOwn(own), { annotations, keep: ".Values.keep" });
  const note = 'a"\nb: \\ #';
  const common = { a: `red-kites/${note}`, b: "8443", d: own.d, z: annotations.z };
  const withNote = ["--set-json", `note=${JSON.stringify(note)}`];
  expect(await rendered(helm, ...withNote)).toEqual({ ...common, c: "" });
  expect(await rendered(helm, ...withNote, "--set", "keep=true")).toEqual({ ...common, c: '"$&"', [POLICY]: "keep" });

  expect(await rendered(await chartWith(plain, { keep: ".Values.keep" }))).toBeUndefined();
  expect(await rendered(await chartWith(withOwn({ [POLICY]: "a" }), { keep: ".Values.keep" }))).toEqual({
    [POLICY]: "a",
  });
  expect(await rendered(await chartWith(plain, { annotations: { [POLICY]: "" } }))).toEqual({ [POLICY]: "" });
});

test("the chart passes lint and installs, and the CRD outlives the release", async () => {
  const crd = kite({
    names: { plural: "helmkites" },
    versions: [{ spec: { type: "string", description: "{{ .Name }}" } }],
  });
  const helm = await chartWith(crd, { if: ".Values.install" });
  const path = `${CRDS}/${crd.metadata.name}`;
  onTestFinished(() => request("DELETE", path));
  await helm("lint", "--strict", "chart");
  await helm("install", "kites", "chart");
  await helm("uninstall", "kites");
  expect((await request("GET", path)).body.spec.versions[0].schema).toEqual(crd.spec.versions[0].schema);
});

test("neither Helm nor kubectl reads a temporary file", async () => {
  const text = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name} }\n`;
  const cwd = project({
    "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
    "templates/crds/a.yaml": text("kept"),
  });
  const folder = join(cwd, "templates/crds");
  writeFileSync(temporaryPathIn(folder), text("abandoned"));
  const rendered = await run(findProgram("helm"), ["template", "."], { cwd });
  expect(documentsIn(rendered.stdout).map(({ metadata }) => metadata.name)).toEqual(["kept"]);
  const applied = await kubectl(["apply", "--dry-run=server", "-o", "name", "-R", "-f", folder]);
  expect(applied.stdout).toBe("configmap/kept\n");
});
