import { describe, expect, test } from "vitest";
import { codesOf } from "../support/apply.js";
import { eventually, request } from "../support/cluster.js";
import {
  cogIn,
  listIn,
  NEW,
  OLD,
  prepare,
  prepareWithWebhook,
  refuseUpdates,
  revisions,
  run,
  stored,
  version,
} from "../support/cogs.js";
import { gateway, SILENCE } from "../support/gateway.js";

const UNTRIMMED = ["v1alpha1", "v1"];

const statusOf = (status, rest) => ({ status, text: JSON.stringify({ kind: "Status", message: "no", ...rest }) });
const isList = ({ path }) => path === listIn("v1");
const isOfObject = ({ path }) => path.startsWith(cogIn("v1", ""));
const runThrough = async (intercept, options) => run({ kubeconfig: await gateway(intercept), ...options });

/** Has the server give pages of two, so that a few objects need a continue token. */
async function smallPage({ query }) {
  const { status, body } = await request("GET", `${listIn("v1")}?${new URLSearchParams({ ...query, limit: "2" })}`);
  return { status, text: JSON.stringify(body) };
}

test.each([
  ["a gateway's page", { status: 404, text: "<h1>Not Found</h1>" }],
  ["a Status that names nothing", statusOf(404, { details: {} })],
  ["a Status that names a namespace of that name", statusOf(404, { details: { name: "a", kind: "namespaces" } })],
  ["a success that is no object", { status: 200, text: "{}" }],
])("%s is not taken for a deleted object", async (_what, answer) => {
  await prepare(["a"]);
  const result = await runThrough((sent) => (isOfObject(sent) ? answer : undefined));
  expect(result).toMatchObject({ ok: false, crds: [{ outcome: "incomplete", rewritten: 0 }] });
  expect(await stored()).toEqual(UNTRIMMED);
});

test("a page that times out is halved until it comes", async () => {
  await prepare(["a", "b"]);
  const limits = [];
  const intercept = (sent) => {
    if (!isList(sent)) return undefined;
    limits.push(Number(sent.query.limit));
    return { 200: SILENCE, 100: statusOf(504) }[sent.query.limit];
  };
  expect(await runThrough(intercept, { timeoutSeconds: 2 })).toMatchObject({ ok: true, crds: [{ rewritten: 2 }] });
  expect([...new Set(limits)]).toEqual([200, 100, 50]);
});

test("an object whose write times out is tried again", async () => {
  await prepare(["a"]);
  let patches = 0;
  const intercept = (sent) => (isOfObject(sent) && sent.method === "PATCH" && patches++ === 0 ? SILENCE : undefined);
  expect(await runThrough(intercept, { timeoutSeconds: 2 })).toMatchObject({ ok: true, crds: [{ rewritten: 1 }] });
});

test.each([
  ["goes on from the token that it carries", true, 1],
  ["without a token starts the list again", false, 2],
])("a 410 %s", async (_what, hasToken, expectedStarts) => {
  await prepare(["a", "b", "c", "d", "e"]);
  let [starts, expired] = [0, false];
  const intercept = (sent) => {
    if (!isList(sent)) return undefined;
    const token = sent.query.continue;
    if (!token) starts++;
    if (!token || expired) return smallPage(sent);
    expired = true;
    // As the server does, this keeps the position and asks for the newest revision.
    const renewed = { ...JSON.parse(Buffer.from(token, "base64url").toString()), rv: -1 };
    const metadata = hasToken ? { continue: Buffer.from(JSON.stringify(renewed)).toString("base64url") } : {};
    return statusOf(410, { metadata });
  };
  expect(await runThrough(intercept)).toMatchObject({ ok: true, crds: [{ objects: 5, rewritten: 5 }] });
  expect(starts).toBe(expectedStarts);
});

test("a 429 is waited out, for a page and for an object", async () => {
  await prepare(["a"]);
  const left = { list: 6, object: 6 };
  const intercept = (sent) => {
    const what = isList(sent) ? "list" : isOfObject(sent) && "object";
    return what && left[what]-- > 0 ? statusOf(429) : undefined;
  };
  expect(await runThrough(intercept)).toMatchObject({ ok: true, crds: [{ rewritten: 1 }] });
});

test("an abort ends the wait for a 429", async () => {
  await prepare(["a"]);
  const controller = new AbortController();
  const intercept = (sent) => (isOfObject(sent) ? (controller.abort(), statusOf(429)) : undefined);
  expect((await runThrough(intercept, { signal: controller.signal })).outcome).toBe("aborted");
  expect(await stored()).toEqual(UNTRIMMED);
});

// A policy outlives its deletion by a moment, so each of these has objects of its own name.
describe("an object that admission denies", () => {
  const whenDenied = (within, name) =>
    eventually("the policy holds", async () => {
      const path = `${cogIn(within, name)}?dryRun=All`;
      return (await request("PATCH", path, {}, "application/merge-patch+json")).status === 403;
    });

  test("is rewritten through its status", async () => {
    const subresources = { status: {} };
    await prepareWithWebhook(["sleet"], { old: { ...OLD, subresources }, next: { ...NEW, subresources } });
    await refuseUpdates("sleet", "object.metadata.name != 'sleet'");
    await whenDenied("v1alpha1", "sleet");
    const before = await run({ dryRun: true }).then(revisions);
    expect(await run()).toMatchObject({ ok: true, crds: [{ outcome: "migrated", rewritten: 1 }] });
    expect(await revisions()).not.toEqual(before);
  });

  test("is named without its password, as is one that the webhook fails for", async () => {
    const fields = { key: { type: "string", format: "password" } };
    const versions = { old: version("v1alpha1", { storage: false }, fields), next: version("v1", {}, fields) };
    const webhook = await prepareWithWebhook(["frost", "b"], { ...versions, spec: { key: "open-sesame" } });
    await refuseUpdates("frost", "object.metadata.name != 'frost'", {}, "'the key is ' + object.spec.key");
    await whenDenied("v1alpha1", "frost");
    Object.assign(webhook, { failsFor: (name) => name === "b", failure: "cannot read open-sesame" });
    const result = await run();
    expect(result.crds[0].failed.map(({ message }) => message)).toEqual([
      expect.stringContaining("may quote a password"),
      expect.stringContaining("the key is [hidden]"),
    ]);
    expect(JSON.stringify(result)).not.toContain("sesame");
  });

  test("only in the old version cannot be compared, until that is accepted", async () => {
    await prepareWithWebhook(["hail"]);
    await refuseUpdates("hail", "object.metadata.name != 'hail'", { apiVersions: ["v1alpha1"] });
    await whenDenied("v1alpha1", "hail");
    const result = await run();
    expect(codesOf(result)).toEqual(["failed", "object-not-migrated"]);
    expect(result.diagnostics[0].detail).toContain(
      '{ code: migration-loses-data, kind: "Cog", version: "v1alpha1", path: "." }',
    );
    expect((await run({ accept: [{ code: "migration-loses-data", version: "v1alpha1", path: "." }] })).ok).toBe(true);
  });
});
