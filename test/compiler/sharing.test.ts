import { describe, expect, test } from "vitest";
import { generate } from "../../src/index.js";
import { generateFrom, project } from "../support/project.js";

const api = (shared, spec = "{ first: Shared; second: Shared }") => ({
  "api/v1/kinds.ts": `import type { Resource } from "crdgen";
    /** @group example.com */ export interface Kite extends Resource { spec: ${spec} }
    /** @group example.com */ export interface Oven extends Resource { spec: ${spec} }
    interface Shared { ${shared} }`,
});
const innerOf = ({ crd }) =>
  crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.first.properties.inner;

describe("a type that several fields and kinds use", () => {
  test("has one schema object, so that it is checked and printed once", async () => {
    const { crds } = await generateFrom(api("inner: { name: string }"));
    expect(innerOf(crds[0])).toBe(innerOf(crds[1]));
  });

  test("reaches a caller of the library as a copy for each CRD", async () => {
    const { crds } = await generate({ cwd: project(api("inner: { name: string }")), write: false });
    expect(innerOf(crds[0])).toEqual(innerOf(crds[1]));
    expect(innerOf(crds[0])).not.toBe(innerOf(crds[1]));
  });

  test("is printed with the indent of each place", async () => {
    const { crds } = await generateFrom(
      api("\n/**\n * One.\n * Two.\n */\ninner: string", "{ first: Shared; more: { deep: Shared[] } }"),
    );
    const indents = [...crds[1].text.matchAll(/^( +)description: \|-\n( +)One\.\n\2Two\.$/gm)].map(([, key, text]) => [
      key.length,
      text.length,
    ]);
    expect(indents).toEqual([
      [20, 22],
      [26, 28],
    ]);
  });

  test("is still refused in a place where it cannot stand, after it has passed in another", async () => {
    const spec = `{ a: Shared;\n/** @embeddedResource */\nb: { metadata: { finalizers: Shared } } }`;
    const shared = `\n/** @embeddedResource */\ninner: { name: string }`;
    expect((await generateFrom(api(shared))).diagnostics).toEqual([]);
    const { diagnostics } = await generateFrom(api(shared, spec));
    expect(diagnostics.map(({ path }) => path)).toContain("spec.b.metadata.finalizers.inner");
  });
});
