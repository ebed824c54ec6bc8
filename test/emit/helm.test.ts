import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { generateFrom } from "../support/project.js";

const kite = (tags, spec = "a?: string") => `import type { Resource } from "crdgen";
/** @group example.com ${tags} */
export interface Kite extends Resource { spec: { ${spec} } }`;

const twoVersions = (tags = "", spec) => ({
  "api/v1/kite.ts": kite(`@storageVersion ${tags}`),
  "api/v2/kite.ts": kite("", spec),
});
const LOSSY = twoVersions("", "a?: string; b?: string");

const webhook = (name) => ({
  strategy: "Webhook",
  webhook: { conversionReviewVersions: ["v1"], clientConfig: { service: { namespace: "a", name } } },
});

async function chartOf(files, helm, conversion) {
  const outputs = { helm: { out: "chart/templates", ...helm } };
  const { outputFiles: [file] = [], diagnostics } = await generateFrom(files, { outputs, conversion });
  return { ...(file && parse(file.text)), diagnostics };
}

it("tells Helm to keep a CRD, unless keep is false", async () => {
  const annotations = async (helm) => (await chartOf({ "api/v1/kite.ts": kite("") }, helm)).metadata.annotations;
  expect(await annotations({})).toEqual({ "helm.sh/resource-policy": "keep" });
  expect(await annotations({ keep: false })).toBeUndefined();
});

describe("helm.conversion", () => {
  it.each([
    ["several versions", twoVersions(), undefined, webhook("chart")],
    ["a plain webhook", LOSSY, webhook("plain"), webhook("chart")],
    ["one version", { "api/v1/kite.ts": kite("") }, webhook("plain"), undefined],
    ["a kind that opts out", twoVersions("@conversion { strategy: None }"), undefined, { strategy: "None" }],
    ["a kind's own webhook", twoVersions(`@conversion ${JSON.stringify(webhook("own"))}`), undefined, webhook("own")],
  ])("applies where the plain setting does: %s", async (_, files, plain, expected) => {
    const { spec, diagnostics } = await chartOf(files, { conversion: webhook("chart") }, plain);
    expect([diagnostics, spec.conversion]).toEqual([[], expected]);
  });

  it.each(["None", "{{ .Values.strategy }}"])("cannot take a needed webhook away with %s", async (strategy) => {
    expect((await chartOf(LOSSY, { conversion: { strategy } }, webhook("plain"))).diagnostics).toMatchObject([
      { code: "version-loses-data", file: "api/v2/kite.ts", fix: expect.stringContaining("outputs.helm.conversion") },
    ]);
  });

  it("may take away a webhook that the versions can do without", async () => {
    const { spec, diagnostics } = await chartOf(twoVersions(), { conversion: { strategy: "None" } }, webhook("plain"));
    expect([diagnostics, spec.conversion]).toEqual([[], { strategy: "None" }]);
  });
});
