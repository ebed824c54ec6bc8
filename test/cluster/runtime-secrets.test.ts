// The server quotes what it refuses. Each secret here has `hush` or 7654321 in it, and no error or warning may.
import { inspect } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { applyIfChanged, connect } from "../../src/runtime/index.js";
import { eventually, install, request, server } from "../support/cluster.js";
import { deleteAfterTest, serverSideApply } from "../support/cluster-writes.js";
import { crdOf } from "../support/kubeconfig.js";

const SECRET_TEXT = /hush|7654321|aHVza/i;
const PASSWORD = { type: "string", format: "password" };
const PATH = "/apis/apply.example.com/v1/namespaces/default/safes/s";
const POLICIES = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolic";

const warnings = [];
let cluster;
beforeAll(async () => {
  cluster = await connect({ kubeconfig: server.kubeconfig, onWarning: (text) => warnings.push(text) });
});

const metadata = { name: "s" };
const safe = (spec) => ({ apiVersion: "apply.example.com/v1", kind: "Safe", metadata, spec });
const secret = (rest) => ({ apiVersion: "v1", kind: "Secret", metadata, ...rest });
const ruled = (rule, messageExpression) => ({ ...PASSWORD, "x-kubernetes-validations": [{ rule, messageExpression }] });

async function installSafes(properties) {
  await install(JSON.stringify(crdOf("Safe", properties)));
  await eventually("the schema is published", async () => {
    const { body } = await cluster
      .request({ method: "GET", path: "/openapi/v3/apis/apply.example.com/v1" })
      .catch(() => ({}));
    return Object.keys(properties).every((name) => JSON.stringify(body ?? {}).includes(`"${name}"`));
  });
}

/** The error as a log would show it. */
async function failureOf(object, code = "rejected") {
  const error = await applyIfChanged(cluster, object, { fieldManager: "ours" }).catch((thrown) => thrown);
  const shown = inspect(error, { depth: null });
  expect(error.code, shown).toBe(code);
  expect(shown).not.toMatch(SECRET_TEXT);
  return shown;
}

/** A policy that objects to each write of the resource in the words of `messageExpression`. */
async function installPolicy(object, resource, action, messageExpression) {
  const name = `quote-${resource}-${action.toLowerCase()}`;
  const resourceRules = [{ apiGroups: ["*"], apiVersions: ["v1"], operations: ["CREATE"], resources: [resource] }];
  const objectSelector = { matchLabels: { quoted: name } };
  const validations = [{ expression: "false", messageExpression, reason: "Forbidden" }];
  const specs = {
    ies: { matchConstraints: { resourceRules, objectSelector }, validations },
    ybindings: { policyName: name, validationActions: [action] },
  };
  for (const [plural, spec] of Object.entries(specs)) {
    deleteAfterTest(`${POLICIES}${plural}/${name}`);
    expect((await request("POST", POLICIES + plural, { metadata: { name }, spec })).status).toBe(201);
  }
  const labelled = { ...object, metadata: { ...metadata, labels: objectSelector.matchLabels } };
  warnings.length = 0;
  await eventually("the policy is in force", () =>
    applyIfChanged(cluster, labelled, { fieldManager: "ours", dryRun: true }).then(
      () => warnings.length > 0,
      () => true,
    ),
  );
  return labelled;
}

test("a refused password is hidden, and the field, the reason and other values are not", async () => {
  await installSafes({
    short: { ...PASSWORD, minLength: 30 },
    chosen: { ...PASSWORD, enum: ["a"] },
    keys: { type: "array", items: PASSWORD, "x-kubernetes-list-type": "set" },
    user: { type: "string", pattern: "^b" },
  });
  expect(await failureOf(safe({ short: 'hush "<1>"\n', user: "annabel" }))).toMatch(
    /(?=.*spec\.short.*at least 30).*annabel/s,
  );
  expect(await failureOf(safe({ short: "hush" }))).toContain("spec.short");
  expect(await failureOf(safe({ short: 7654321 }))).toContain("spec.short");
  expect(await failureOf(safe({ chosen: "hush-1" }))).toContain("spec.chosen");
  expect(await failureOf(safe({ keys: ["hush-1", "hush-1"] }))).toContain("spec.keys");
});

test("so is what a rule makes of one, and a stored one", async () => {
  await installSafes({
    loud: ruled("false", "self.upperAscii()"),
    number: ruled("int(self) > 0"),
    fixed: ruled("self == oldSelf", "'it was ' + oldSelf"),
  });
  expect(await failureOf(safe({ loud: "hush-1" }))).toContain("spec.loud");
  expect(await failureOf(safe({ number: "hush-1" }))).toContain("spec.number");
  await serverSideApply(PATH, "ours", safe({ fixed: "hush-of-old" }));
  expect(await failureOf(safe({ fixed: "another" }))).toContain("spec.fixed");
});

test("a conflict does not name a list's item by its password", async () => {
  const items = { type: "object", required: ["pin"], properties: { pin: PASSWORD, uses: { type: "integer" } } };
  await installSafes({
    pins: { type: "array", items, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["pin"] },
  });
  await serverSideApply(PATH, "theirs", safe({ pins: [{ pin: "hush-1", uses: 1 }] }));
  expect(await failureOf(safe({ pins: [{ pin: "hush-1", uses: 2 }] }), "conflict")).toContain("theirs");
});

test.for([{ stringData: { a: 7654321 } }, { stringData: "hush-1" }, { data: { a: ["hush-1"] } }])(
  "the Secret with %j is not quoted",
  async (rest) => void expect(await failureOf(secret(rest))).toMatch(/data/i),
);

test("a policy's denial and its warning quote no secret", async () => {
  await installSafes({ word: PASSWORD });
  for (const [object, resource, message] of [
    [safe({ word: "hush-1" }), "safes", "'it is ' + object.spec.word"],
    [secret({ stringData: { a: "hush-1" } }), "secrets", "'it is ' + string(object.data.a)"],
  ]) {
    await installPolicy(object, resource, "Warn", message);
    expect(warnings).toEqual([expect.stringMatching(/it is \[hidden\]$/)]);
    expect(await failureOf(await installPolicy(object, resource, "Deny", message), "forbidden")).toContain(
      "it is [hidden]",
    );
  }
});
