import { expect, it } from "vitest";
import { outputOf, WEBHOOK_CASES, webhookMarker } from "../support/marked.js";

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
