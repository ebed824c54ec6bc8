// Each row of the table of releases, on the release that the server is.
import { expect, test } from "vitest";
import { CRDS, install, release, request } from "../support/cluster.js";
import { casesFor, kite } from "../support/release-cases.js";

const kites = (version) => `/apis/example.com/${version}/kites`;

async function updateStatus({ oldStatus, newStatus }) {
  const { body } = await request("POST", kites("seed"), kite({ status: oldStatus }, "seed"));
  return request("PUT", `${kites("v1")}/k/status?dryRun=All`, kite({ metadata: body.metadata, status: newStatus }));
}

async function outcomeOf(each) {
  const { crd, spec, newStatus } = each;
  const { status, body } = await request("POST", `${CRDS}?dryRun=All&fieldValidation=Strict`, crd);
  if (status === 400 || status === 422) return "CRD refused";
  if (crd.spec.versions[0].selectableFields && !body.spec.versions[0].selectableFields) return "dropped";
  if (spec === undefined && !newStatus) return "accepted";
  await install(JSON.stringify(crd));
  const answer = await (newStatus ? updateStatus(each) : request("POST", `${kites("v1")}?dryRun=All`, kite({ spec })));
  return { 200: "accepted", 201: "accepted", 422: "refused" }[answer.status] ?? answer.body.message;
}

// A doubtful outcome depends on the server's build.
test.for(casesFor(release).filter(({ outcome }) => outcome !== "doubtful"))(
  "$feature $index: $outcome",
  async (each) => {
    expect(await outcomeOf(each)).toBe(each.outcome === "warned" ? "accepted" : each.outcome);
  },
);
