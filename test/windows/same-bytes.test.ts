// Each command runs on Linux and under wine, and must give the same.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";
import { crdgen, project, ROOT, widget } from "../support/project.js";
import { crdgenOnWindows, windowsPath } from "../support/wine.js";

const JSON_FORM = ["--format", "json"];

function filesIn(cwd) {
  const names = globSync("**", { cwd, dot: true, ignore: "node_modules/**" });
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(cwd, name), "latin1")]));
}

/** A project with these files, and with copies of these parts of a folder. */
function projectWith(files, folder, parts) {
  const cwd = project(files);
  const filter = (path) => !/\/generated$|\.(js|map)$/.test(path);
  for (const part of parts) cpSync(join(ROOT, folder, part), join(cwd, part), { recursive: true, filter });
  return cwd;
}

const KUBERNETES_API = {
  ...widget(`interface Spec {
    fromClient: import("@kubernetes/client-node").V1PodTemplateSpec;
    fromTypes: import("kubernetes-types/core/v1.js").Container;
  }`),
  "crdgen.yaml": "outputs: { module: { out: src/generated } }",
};

const WORKSPACE = {
  ...widget('interface Spec { port: import("@lib/net").Port; name: import("../../common/dist/name.js").Name }'),
  "tsconfig.json": JSON.stringify({
    compilerOptions: { module: "preserve", paths: { "@lib/*": ["./lib/*"] } },
    references: [{ path: "common" }],
  }),
  "lib/net.ts": "/** @maximum 65535 */\r\nexport type Port = number;\r\n",
  "common/tsconfig.json": '{ "compilerOptions": { "composite": true, "rootDir": "src", "outDir": "dist" } }',
  "common/src/name.ts": "/** @maxLength 63 */\nexport type Name = string;",
  "common/dist/name.d.ts": "export type Name = string;",
};

const PACKAGES = ["node_modules/kubernetes-types", "node_modules/@kubernetes/client-node"];
const TESTDATA_SETTINGS = { "crdgen.yaml": "allow: [version-divergence]" };

test.for([
  ["the example", () => projectWith({}, "example", ["api", "controller", "crdgen.yaml", "chart/Chart.yaml"])],
  ...readdirSync(join(ROOT, "testdata")).map((name) => [
    `testdata/${name}`,
    () => projectWith(TESTDATA_SETTINGS, `testdata/${name}`, ["api"]),
  ]),
  ["an API with Kubernetes' own types", () => projectWith(KUBERNETES_API, ".", PACKAGES)],
  ["a workspace", () => project(WORKSPACE)],
])("%s is generated and verified as on Linux", async ([, makeProject]) => {
  const [linux, windows] = [makeProject(), makeProject()];
  const generated = await crdgen(linux, ["generate", ...JSON_FORM]);
  expect(generated.status, generated.stdout).toBe(0);
  expect(await crdgenOnWindows(windows, ["generate", ...JSON_FORM])).toEqual(generated);
  expect(filesIn(windows)).toEqual(filesIn(linux));

  const verify = ["verify", "--runs", "2", ...JSON_FORM];
  const { evidence, ...verified } = JSON.parse((await crdgen(linux, verify)).stdout);
  expect(verified.ok).toBe(true);
  // Node on Windows keeps the system's locale, and wine makes no links.
  const varied = ["process", "working-folder", "time-zone", "hash-seed"];
  const { stdout } = await crdgenOnWindows(linux, verify);
  expect(JSON.parse(stdout)).toEqual({ ...verified, evidence: { ...evidence, varied } });
});

describe("a path in Windows' form", () => {
  const FILES = {
    ...widget("interface Spec { /** @minimum 1 */ size: Int32 }"),
    "settings/deep/crdgen.yaml": "{ paths: [../../api], outputs: { module: { out: ../../generated } } }",
    "broken/v1/widget.ts": widget("interface Spec { size: Missing }")["api/v1/widget.ts"],
    "apps/web/a.yaml": "{ apiVersion: example.com/v1, kind: Widget, metadata: { name: a }, spec: { size: 0 } }",
    "apps/chart/templates/t.yaml": "{{ if .Values.on }}\na: b\n{{ end }}",
    "crds/widgets.yaml": readFileSync(
      join(ROOT, "testdata/markers/crds", readdirSync(join(ROOT, "testdata/markers/crds"))[0]),
    ),
  };

  test.for([
    [0, "generate --config ./settings/deep/crdgen.yaml"],
    [2, "generate ./broken/v1"],
    [2, "generate ./broken/v1 --format github"],
    [2, "generate ./api/missing"],
    [1, "verify ./api/v1 -o ./out/crds --runs 1"],
    [1, "validate --crds ./api --exclude apps/*/templates ./apps"],
    [1, "validate --crds ./api --exclude templates/ ./apps --format json"],
    [0, "check ./crds/widgets.yaml"],
    [0, "explain Widget.spec.size ./api/v1"],
    [0, "diff ./api/v1 ./api"],
    [0, "lint ./api/v1 --format json"],
    [0, "import ./crds -o ./types/imported"],
    [0, "docs ./api -o ./manual/api.md"],
  ])("gives status %i and Linux's words and files for: %s", async ([status, command]) => {
    const [linux, windows] = [project(FILES), project(FILES)];
    const expected = await crdgen(linux, command.split(" "));
    expect(expected.status, expected.stderr).toBe(status);
    expect(await crdgenOnWindows(windows, command.replaceAll("/", "\\").split(" "))).toEqual(expected);
    expect(filesIn(windows)).toEqual(filesIn(linux));
  });

  test("may be absolute, and in another case", async () => {
    const cwd = project({ ...FILES, "crdgen.yaml": "outputs: { module: { out: generated } }" });
    await crdgen(cwd, ["generate"]);
    const sources = windowsPath(join(cwd, "API")).replace("Z:", "z:");
    expect(await crdgenOnWindows(cwd, ["verify", sources, "--runs", "2"])).toMatchObject({ status: 0, stderr: "" });
  });

  test("on another drive than the sources is no place for the module", async () => {
    const cwd = project({ ...FILES, "crdgen.yaml": "outputs: { module: { out: C:/generated } }" });
    const { status, stderr } = await crdgenOnWindows(cwd, ["generate"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("api/v1/widget.ts, which is on another drive")]);
  });
});
