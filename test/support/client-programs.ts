// A small project with the module output, and programs that use it with other people's clients. None has a cast.
// Each takes a kubeconfig and a name for its Kite, and prints what it saw as JSON.

export const KITE_PROJECT = {
  "package.json": '{ "type": "module", "private": true }',
  "crdgen.yaml": "outputs:\n  module: { out: generated }\n",
  "api/v1/kite.ts": `import type { Condition, Int32, Resource } from "crdgen";
    import type { V1PodTemplateSpec } from "@kubernetes/client-node";
    /** @group clients.example.com @plural kitez @statusSubresource */
    export interface Kite extends Resource {
      spec: {
        colour: "red" | "blue";
        /** @minimum 1 @default 2 */
        size?: Int32;
        template?: V1PodTemplateSpec;
      };
      status?: { conditions?: Condition[] };
    }`,
};

export const CLIENT_NODE_PROGRAM = `import { KubeConfig, KubernetesObjectApi, makeInformer } from "@kubernetes/client-node";
import { apiResource, createValidator, generationChanged } from "crdgen/runtime";
import type { Kite as OwnKite } from "./api/v1/kite.js";
import { Kite } from "./generated/crds.js";

const [file = "", name = ""] = process.argv.slice(2);
const kubeconfig = new KubeConfig();
kubeconfig.loadFromFile(file);
const api = KubernetesObjectApi.makeApiClient(kubeconfig);
const kites = apiResource(Kite);
const { apiVersion, kind } = kites;

const kite: Kite = { apiVersion, kind, metadata: { name, namespace: "default" }, spec: { colour: "red" } };
const created = await api.create(kite, undefined, undefined, "tester");
const own: OwnKite = created;
// @ts-expect-error: there is no such colour
created.spec.colour satisfies "green";

const validator = await createValidator(Kite.crd);
const admitted = validator.admit({ ...kite, metadata: { name: name + "-admitted", namespace: "default" } });
if (admitted.ok) await api.create<Kite>(admitted.value);

const informer = makeInformer<Kite>(kubeconfig, kites.path(), () => api.list<Kite>(apiVersion, kind));
const updated = new Promise<Kite>((resolve) =>
  informer.on("update", (each) => each.metadata?.name === name && generationChanged(created, each) && resolve(each)),
);
await informer.start();
await api.replace({ ...created, spec: { ...created.spec, colour: "blue" } });
const watched = await updated;
await informer.stop();

console.log(JSON.stringify({
  createdSize: own.spec.size,
  managers: created.metadata?.managedFields?.map(({ manager }) => manager),
  watchedSize: watched.spec.size,
  watchedColour: watched.spec.colour,
  times: [created, watched].map(({ metadata }) => metadata?.creationTimestamp && new Date(metadata.creationTimestamp)),
  // An object from the client has Dates, and is valid as it is.
  problems: validator.admit(watched, { old: created }).problems.concat(validator.admit(created).problems),
}));
process.exit(0);
`;

/** This client takes its kubeconfig from KUBECONFIG. */
export const FLUENT_PROGRAM = `import { K8s, RegisterKind } from "kubernetes-fluent-client";
import { apiResource } from "crdgen/runtime";
import { Kite } from "./generated/crds.js";

const [, name = ""] = process.argv.slice(2);
const kites = apiResource(Kite);
RegisterKind(kites.model, kites);

const metadata = { name, namespace: "default" };
const applied: Kite = await K8s(kites.model).Apply({ metadata, spec: { colour: "red" } });
// @ts-expect-error: there is no such colour
void (() => K8s(kites.model).Create({ metadata, spec: { colour: "green" } }));
await K8s(kites.model).PatchStatus({ metadata, status: { conditions: [] } });
const read = await K8s(kites.model, { kindOverride: kites }).InNamespace("default").Get(name);
const { items } = await K8s(kites.model).WithField("metadata.name", name).Get();

const watched = await new Promise<Kite>((resolve) => void K8s(kites.model).Watch((kite) => resolve(kite)).start());
console.log(JSON.stringify({
  appliedSize: applied.spec.size,
  status: read.status,
  listed: items.map(({ spec }) => spec.colour),
  watchedColour: watched.spec.colour,
}));
process.exit(0);
`;
