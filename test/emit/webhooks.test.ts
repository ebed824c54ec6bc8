import { expect, it } from "vitest";
import { CONDITION_CASES, outputOf, WEBHOOK_CASES, webhookMarker, withCondition } from "../support/marked.js";

const webhooks = (source) => outputOf("webhooks", source);
const naming = (mutating, name) => `// +kubebuilder:webhookconfiguration:mutating=${mutating},name=${name}\n`;

it("fills in controller-gen's defaults, and spells each choice as the API does", async () => {
  expect(
    (await webhooks(webhookMarker({ groups: "core", verbs: "update;Create", timeoutSeconds: 0 }))).documents,
  ).toEqual([
    {
      apiVersion: "admissionregistration.k8s.io/v1",
      kind: "ValidatingWebhookConfiguration",
      metadata: { name: "validating-webhook-configuration" },
      webhooks: [
        {
          name: "vkite.example.com",
          clientConfig: { service: { name: "webhook-service", namespace: "system", path: "/validate" } },
          rules: [{ apiGroups: [""], apiVersions: ["v1"], resources: ["kites"], operations: ["UPDATE", "CREATE"] }],
          failurePolicy: "Fail",
          sideEffects: "None",
          admissionReviewVersions: ["v1"],
        },
      ],
    },
  ]);
});

it("reads a tag as it reads the kubebuilder marker", async () => {
  const tag = `/**
   * @webhookConfiguration { mutating: true, name: kites }
   * @webhook { name: vkite.example.com, mutating: true, path: /validate, groups: [example.com], versions: v1,
   *   resources: [kites], verbs: [create], failurePolicy: Fail, sideEffects: None, admissionReviewVersions: [v1],
   *   serviceName: hooks, serviceNamespace: kites, servicePort: 9443, reinvocationPolicy: IfNeeded, webhookVersions: [v1] }
   */`;
  const changes = {
    mutating: true,
    serviceName: "hooks",
    serviceNamespace: "kites",
    servicePort: 9443,
    reinvocationPolicy: "ifNeeded",
  };
  const { text, documents } = await webhooks(tag);
  expect(documents).toMatchObject([
    {
      metadata: { name: "kites" },
      webhooks: [
        {
          reinvocationPolicy: "IfNeeded",
          clientConfig: { service: { name: "hooks", namespace: "kites", port: 9443 } },
        },
      ],
    },
  ]);
  expect((await webhooks(webhookMarker(changes) + naming(true, "kites"))).text).toBe(text);
});

it("puts the mutating configuration first and sorts webhooks by name, wherever they stand", async () => {
  const markers = [{ name: "b.example.com" }, { name: "a.example.com" }, { name: "b.example.com", mutating: true }].map(
    webhookMarker,
  );
  const { documents, text } = await webhooks(markers.join(""));
  expect(documents.map(({ kind, webhooks }) => [kind, ...webhooks.map(({ name }) => name)])).toEqual([
    ["MutatingWebhookConfiguration", "b.example.com"],
    ["ValidatingWebhookConfiguration", "a.example.com", "b.example.com"],
  ]);
  expect((await webhooks(Object.fromEntries(markers.map((each, index) => [`src/${9 - index}.ts`, each])))).text).toBe(
    text,
  );
});

it.each([
  ...WEBHOOK_CASES.filter(([, cause]) => cause).map(([changes, cause]) => [
    "bad-webhook",
    cause,
    webhookMarker(changes),
  ]),
  ...CONDITION_CASES.filter(([, code]) => code).map(([expression, code]) => [
    code,
    "The match condition a does not compile",
    webhookMarker(withCondition(expression)),
  ]),
  ["bad-webhook", "Did you mean objectSelector?", webhookMarker({ patch: '`{"objectselector":{}}`' })],
  ["bad-webhook", "knows no key", webhookMarker({ patch: '`{"reinvocationPolicy":"Never"}`' })],
  ["bad-webhook", "must be text", webhookMarker({ patch: '`{"objectSelector":{"matchLabels":{"a":true}}}`' })],
  ["bad-marker-value", "not valid JSON", webhookMarker({ patch: "`{timeoutSeconds:5}`" })],
  ["bad-marker-value", "a JSON object", webhookMarker({ patch: "`[]`" })],
  ["bad-marker-value", "Did you mean matchLabels?", webhookMarker({ objectSelector: "{matchLabel:{a:b}}" })],
  ["bad-webhook", "neither a path nor a url", webhookMarker({ path: undefined })],
  ["bad-webhook", "both a path and a url", webhookMarker({ url: '"https://example.com"' })],
  ["bad-webhook", "cannot have the name", naming(false, "Kites") + webhookMarker()],
  ["bad-marker-value", "mutating needs a value", webhookMarker({ mutating: undefined })],
  ["bad-marker-value", "sideEffects needs a value", webhookMarker({ sideEffects: undefined })],
  ["bad-marker-value", "one of None, NoneOnDryRun", webhookMarker({ sideEffects: "Some" })],
  ["bad-marker-value", "one of CREATE", webhookMarker({ verbs: "get" })],
  ["bad-marker-value", "Did you mean Ignore?", webhookMarker({ failurePolicy: "ignor" })],
  ["bad-marker-value", "up to 30", webhookMarker({ timeoutSeconds: 31 })],
  ["bad-marker-value", "one of v1", webhookMarker({ webhookVersions: "v1beta1" })],
  ["unknown-marker", "Did you mean +kubebuilder:webhook?", webhookMarker().replace("webhook", "webhooks")],
  ["ineffective-marker", "only a mutating webhook", webhookMarker({ reinvocationPolicy: "Never" })],
  [
    "ineffective-marker",
    "beside a url",
    webhookMarker({ path: undefined, url: '"https://example.com"', servicePort: 1 }),
  ],
  ["ineffective-marker", "no mutating webhook", naming(true, "kites") + webhookMarker()],
])("gives %s at the marker's line: %s (%#)", async (code, cause, source) => {
  const { diagnostics } = await webhooks(`\n${source}`);
  expect(diagnostics).toMatchObject([{ code, file: "src/controller.ts", line: 2 }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].fix}`).toContain(cause);
});

it.each([
  ["have the name vkite.example.com", webhookMarker(), webhookMarker({ path: "/other" })],
  ["named both a and b", naming(false, "a") + webhookMarker(), naming(false, "b")],
])("shows both places where two markers clash: %s", async (cause, first, second) => {
  expect((await webhooks({ "src/a.ts": first, "src/b.ts": second })).diagnostics).toMatchObject([
    { code: "bad-webhook", message: expect.stringContaining(cause), file: "src/b.ts", related: [{ file: "src/a.ts" }] },
  ]);
});

it("takes all that the server takes, under the oldest release too", async () => {
  const sound = [
    ...WEBHOOK_CASES.filter(([, cause]) => !cause).map(([changes]) => changes),
    ...CONDITION_CASES.filter(([, code]) => !code).map(([expression]) => withCondition(expression)),
  ];
  const source = sound.map((changes, index) => webhookMarker({ ...changes, name: `a${index}.example.com` })).join("");
  const options = { kubernetes: "1.30", allow: ["ineffective-marker"] };
  expect((await outputOf("webhooks", source, options)).diagnostics).toEqual([]);
});

it("merges a patch into the selectors, and into the conditions by name", async () => {
  const { documents } = await webhooks(`/**
   * @webhook { name: vkite.example.com, mutating: false, path: /validate, groups: [example.com], versions: v1,
   *   resources: [kites], verbs: [create], failurePolicy: Fail, sideEffects: None, admissionReviewVersions: [v1],
   *   objectSelector: { matchLabels: { on: true, size: 1, gone: a } },
   *   matchConditions: [{ name: a, expression: "true" }, { name: b, expression: 'request.name != "a: #b"' }],
   *   patch: { objectSelector: { matchLabels: { gone: null, new: b } }, clientConfig: { service: { port: 9443 } },
   *     matchConditions: [{ name: c, expression: "true" }, { name: a, expression: "false" }] } }
   */`);
  const [{ objectSelector, matchConditions, clientConfig }] = documents[0].webhooks;
  expect(objectSelector).toEqual({ matchLabels: { on: "true", size: "1", new: "b" } });
  expect(matchConditions.map(Object.values)).toEqual([
    ["false", "a"],
    ['request.name != "a: #b"', "b"],
    ["true", "c"],
  ]);
  expect(clientConfig.service).toEqual({ name: "webhook-service", namespace: "system", path: "/validate", port: 9443 });
});
