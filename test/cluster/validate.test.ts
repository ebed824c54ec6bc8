// validate against the real server, on random resources of random CRDs. CRDGEN_RESOURCES sets how many.
import { expect, test } from "vitest";
import { canonicalText } from "../../src/core/json.js";
import { parseDocuments } from "../../src/host/manifests/parse-manifests.js";
import { validate } from "../../src/index.js";
import { install, release, server } from "../support/cluster.js";
import { dice } from "../support/dice.js";
import { project } from "../support/project.js";
import { fittingValue, jsonText, mutated, oddMetadata } from "../support/random-resource.js";
import { randomCrd } from "../support/random-schema.js";
import { send } from "../support/send.js";

const CRDS_A_ROUND = 20;
const RESOURCES_A_CRD = 25;
const ROUNDS = Math.ceil(Number(process.env.CRDGEN_RESOURCES ?? 500) / (CRDS_A_ROUND * RESOURCES_A_CRD));
const FIRST_SEED = Number(process.env.CRDGEN_RESOURCE_SEED ?? 1);
const SET_BY_SERVER = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"];

async function ask(method, path, object) {
  const { status, text } = await send(server, method, path, jsonText(object));
  return { status, body: parseDocuments("answer", text, [])[0].value };
}

function randomRequest(d, crd, index) {
  const { schema, subresources } = crd.spec.versions[0];
  const { spec, status } = schema.openAPIV3Schema.properties;
  const content = () => ({ spec: fittingValue(d, spec), ...d.maybe(0.6, { status: fittingValue(d, status) }) });
  const changed = (parts, odds) => {
    const part = d.chance(0.7) || !parts.status ? "spec" : "status";
    return d.chance(odds) ? changed({ ...parts, [part]: mutated(d, parts[part]) }, odds / 2) : parts;
  };
  const resource = (parts, metadata) => ({
    apiVersion: `${crd.spec.group}/v1`,
    kind: "Widget",
    metadata: { name: `w${index}`, ...(crd.spec.scope === "Namespaced" && { namespace: "default" }), ...metadata },
    ...parts,
  });
  const metadata = d.maybe(0.15, oddMetadata(d));
  const verb = d.pick(["create", "create", "update", "update", subresources.status ? "status" : "update"]);
  if (verb === "create") {
    const name = d.maybe(0.05, { name: d.pick(["W", "a.b", "a_b", "", "longer-than-twelve"]) });
    return { verb, object: resource(changed(content(), 0.5), { ...metadata, ...name }) };
  }
  const before = changed(content(), 0.7);
  const after = d.chance(0.2) ? content() : changed(before, 0.9);
  if (verb === "status" && d.chance(0.6)) after.status = mutated(d, before.status ?? fittingValue(d, status));
  return { verb, old: resource({ ...before }), object: resource(after, metadata) };
}

/** Gives the request as it was sent, with the server's answer. */
async function sendToServer(crd, request) {
  const { verb, old, object } = request;
  const { group, scope } = crd.spec;
  const collection = (version) =>
    `/apis/${group}/${version}/${scope === "Cluster" ? "" : "namespaces/default/"}widgets`;
  const query = "?dryRun=All&fieldValidation=Strict";
  const seeded = old && (await ask("POST", collection("seed"), { ...old, apiVersion: `${group}/seed` }));
  // The server stores no object whose embedded metadata is malformed.
  if (seeded?.status !== 201)
    return { verb: "create", object, ...(await ask("POST", collection("v1") + query, object)) };
  const { name, resourceVersion } = seeded.body.metadata;
  const path = `${collection("v1")}/${name}${verb === "status" ? "/status" : ""}${query}`;
  return { ...request, ...(await ask("PUT", path, { ...object, metadata: { ...object.metadata, resourceVersion } })) };
}

function storedBy({ status, body, object }) {
  if (status >= 300) return undefined;
  const setByServer = object.metadata.name ? SET_BY_SERVER : [...SET_BY_SERVER, "name"];
  const metadata = Object.entries(body.metadata).filter(([field]) => !setByServer.includes(field));
  return { ...body, metadata: Object.fromEntries(metadata) };
}

async function disagreements(crd, verb, answers) {
  if (answers.length === 0) return [];
  const stream = (part) => answers.map((answer) => jsonText(answer[part] ?? null)).join("\n---\n");
  const cwd = project({ "crd.json": jsonText(crd), "new.yaml": stream("object"), "old.yaml": stream("old") });
  const { resources, diagnostics } = await validate({
    cwd,
    kubernetes: release,
    crds: ["crd.json"],
    files: ["new.yaml"],
    old: verb === "create" ? undefined : "old.yaml",
    subresource: verb === "status" ? "status" : undefined,
  });
  expect(resources).toHaveLength(answers.length);
  return answers.flatMap((answer, index) => {
    const { stored, line } = resources[index];
    if (canonicalText(stored) === canonicalText(storedBy(answer))) return [];
    const found = diagnostics.filter((each) => each.line === line).map(({ code, message }) => `${code}: ${message}`);
    const [server, ours] = [storedBy(answer) ?? answer.body.message, stored ?? found];
    const { old, object } = answer;
    return [
      Object.entries({ verb, version: crd.spec.versions[0], old, object, server, ours })
        .map(([part, value]) => `${part}: ${canonicalText(value)}`)
        .join("\n"),
    ];
  });
}

async function compare(seed) {
  const d = dice(seed);
  const crd = randomCrd(d, `s${seed}.example.com`);
  await install(jsonText(crd));
  const requests = Array.from({ length: RESOURCES_A_CRD }, (_, index) => randomRequest(d, crd, index));
  const answers = await Promise.all(requests.map((request) => sendToServer(crd, request)));
  const differences = [];
  for (const verb of ["create", "update", "status"])
    differences.push(
      ...(await disagreements(
        crd,
        verb,
        answers.filter((answer) => answer.verb === verb),
      )),
    );
  return { answers, differences };
}

test.for(Array.from({ length: ROUNDS }, (_, round) => round))(
  "round %i: the verdict and the stored object are the server's",
  async (round, { annotate }) => {
    const seeds = Array.from({ length: CRDS_A_ROUND }, (_, index) => FIRST_SEED + round * CRDS_A_ROUND + index);
    const results = await Promise.all(seeds.map(compare));
    const answers = results.flatMap((result) => result.answers);
    const tally = {};
    for (const { verb, status } of answers) {
      const outcome = `${verb} ${status < 300 ? "accepted" : "refused"}`;
      tally[outcome] = (tally[outcome] ?? 0) + 1;
    }
    await annotate(canonicalText(tally));
    expect(results.flatMap((result) => result.differences).join("\n\n")).toBe("");
    expect(Object.keys(tally)).toHaveLength(6);
    const acceptedShare = answers.filter(({ status }) => status < 300).length / answers.length;
    expect(acceptedShare).toBeGreaterThan(0.25);
    expect(acceptedShare).toBeLessThan(0.75);
  },
);
