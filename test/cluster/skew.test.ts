// The server shows that each loss of data between versions is real, and that there is none where none is reported.
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { findSkew } from "../../src/analysis/skew/find-skew.js";
import { apply } from "../../src/index.js";
import { BYPASS_CASES } from "../support/bypass-cases.js";
import { CRDS, install, request, server } from "../support/cluster.js";
import { deleteAfterTest } from "../support/cluster-writes.js";
import { kite } from "../support/diff.js";
import { generateFrom, project } from "../support/project.js";
import { A, AB, object, SKEW_CASES, skewed } from "../support/skew.js";

const MERGE_PATCH = "application/merge-patch+json";
const url = (version, name = "") => `/apis/example.com/${version}/namespaces/default/kites${name && `/${name}`}`;

async function create(version, name, spec, query = "") {
  const body = { apiVersion: `example.com/${version}`, kind: "Kite", metadata: { name }, spec };
  return (await request("POST", `${url(version)}?fieldValidation=Strict${query}`, body)).status === 201;
}

const specIn = async (version, name) => (await request("GET", url(version, name))).body.spec;
const label = (version, name) =>
  request("PATCH", url(version, name), { metadata: { labels: { a: "b" } } }, MERGE_PATCH);

/** Writes the spec through one version, and says what harm came to it. */
async function harmTo(spec, version, name) {
  if (!(await create(version, name, spec))) return [];
  const other = version === "v1" ? "v2" : "v1";
  if (!(await create(other, "trial", await specIn(other, name), "&dryRun=All"))) return ["mistyped"];
  await label("v2", name);
  if (isDeepStrictEqual(await specIn(version, name), spec)) return ["none"];
  return [version === "v1" ? "erased" : "dropped"];
}

test("the server does the harm that is reported, and no other", async () => {
  // One CRD has each case as a field, since a CRD is slow to install.
  const side = (part) => object(Object.fromEntries(SKEW_CASES.map((each, index) => [`case${index}`, each[part]])));
  const crd = skewed(side("stored"), side("served"));
  await install(JSON.stringify(crd));
  for (const [index, { name, stored, served, samples }] of SKEW_CASES.entries()) {
    const field = `case${index}`;
    const harms = [];
    for (const [count, sample] of samples.entries()) {
      // A version that does not take null prunes it at once, as it would with no other version.
      const takes = (schema) => !JSON.stringify(sample).includes("null") || JSON.stringify(schema).includes("nullable");
      for (const version of [takes(stored) && "v1", takes(served) && "v2"].filter(Boolean))
        harms.push(...(await harmTo({ [field]: sample }, version, `${field}-${count}-${version}`)));
    }
    const reported = findSkew(crd).flatMap(({ path, effect }) => (path[1] === field ? [effect] : []));
    expect(harms, name).not.toEqual([]);
    expect(new Set(harms.filter((harm) => harm !== "none")), name).toEqual(new Set(reported));
  }
});

test("a write through the other version gets around a rule exactly where that is reported", async () => {
  const generated = await Promise.all(
    BYPASS_CASES.map(
      async ({ sources }) => (await generateFrom(sources, { allow: ["version-bypasses-rule"] })).crds[0],
    ),
  );
  const specOf = ({ crd }, index) => crd.spec.versions[index].schema.openAPIV3Schema.properties.spec;
  const side = (index) => object(Object.fromEntries(generated.map((each, at) => [`case${at}`, specOf(each, index)])));
  await install(JSON.stringify(skewed(side(0), side(1))));
  for (const [index, { name, bypassed, updates }] of BYPASS_CASES.entries()) {
    const [first, second] = updates.map((spec) => ({ [`case${index}`]: spec }));
    await create("v1", `case${index}`, first);
    const passes = async (version) => {
      const patch = [{ op: "replace", path: "/spec", value: second }];
      const path = `${url(version, `case${index}`)}?dryRun=All`;
      return (await request("PATCH", path, patch, "application/json-patch+json")).status === 200;
    };
    expect([await passes("v1"), await passes("v2")], name).toEqual([false, bypassed !== undefined]);
  }
});

test("nothing can be written through a version that is not served", async () => {
  const crd = kite({ versions: [{ spec: AB }, { name: "v2", served: false, spec: A }] });
  await install(JSON.stringify(crd));
  await create("v1", "k", { b: "x" });
  await label("v2", "k").catch(() => "The server's 404 is not JSON.");
  expect([findSkew(crd), await specIn("v1", "k")]).toEqual([[], { b: "x" }]);
});

test("apply refuses a loss that is not accepted, and takes the removal of a version that was never stored", async () => {
  deleteAfterTest(`${CRDS}/kites.example.com`);
  const applied = async (crd, accept) => {
    const cwd = project({ "crd.json": JSON.stringify(crd) });
    const { diagnostics } = await apply({ cwd, files: ["crd.json"], kubeconfig: server.kubeconfig, accept });
    return diagnostics.map(({ severity, code, path }) => `${severity} ${code} ${path}`).sort();
  };
  const unserved = kite({ versions: [{ spec: AB }, { name: "v2", served: false, spec: A }] });
  const accept = [{ code: "version-loses-data", path: "spec.b" }];
  expect(await applied(unserved)).toEqual([]);
  expect(await applied(kite({ versions: [{ spec: AB }] }))).toEqual([]);
  expect(await applied(skewed(AB, A))).toEqual(["error version-loses-data spec.b"]);
  expect(await applied(skewed(AB, A), accept)).toEqual([]);
  expect(await applied(skewed(AB, object({ ...A.properties, c: { type: "string" } })), accept)).toEqual([
    "error version-loses-data spec.c",
  ]);
});
