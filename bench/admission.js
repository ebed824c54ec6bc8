// node bench/admission.js: how many objects a second a validator admits, after its first call.
import { generate } from "crdgen";
import { createValidator } from "crdgen/runtime";

const ROUNDS = 5;
const CALLS = 10_000;

const sourceWith = (rule) => `import type { Int32, Resource } from "crdgen";
  /** @statusSubresource */
  export interface Worker extends Resource<"bench.example.com/v1", "Worker"> {
    ${rule}
    spec: {
      /** @maxLength 253 @pattern ^[a-z0-9./:-]+$ */
      image: string;
      /** @minimum 0 @default 1 */
      replicas?: Int32;
      /** @default Always */
      restart?: "Always" | "Never";
      /** @listType map @listMapKey name @maxItems 16 */
      ports?: { name: string; port: Int32 }[];
    };
    status?: { ready?: Int32 };
  }`;

const worker = (index) => ({
  apiVersion: "bench.example.com/v1",
  kind: "Worker",
  metadata: { name: `worker-${index}`, namespace: "default", labels: { app: "bench" } },
  spec: {
    image: `example.com/worker:${index}`,
    ports: [
      { name: "http", port: 80 },
      { name: "https", port: 443 },
    ],
  },
});

async function admissionsPerSecond(rule, isUpdate) {
  const overlay = { "api/v1/worker.ts": sourceWith(rule) };
  const { crds } = await generate({ overlay, paths: Object.keys(overlay), write: false });
  const { admit } = await createValidator(crds[0].crd);
  const objects = Array.from({ length: CALLS }, (_, index) => worker(index));
  admit(objects[0]);
  const rates = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    for (const object of objects) {
      const { ok, problems } = admit(object, { old: isUpdate ? object : undefined });
      if (!ok) throw new Error(problems[0].message);
    }
    return (CALLS * 1000) / (performance.now() - start);
  });
  return rates.toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)];
}

console.log("\n| Admission of a small object | Median, a second |\n| --- | --- |");
for (const [work, rule, isUpdate] of [
  ["A create, without rules", "", false],
  ["An update, without rules", "", true],
  ["A create, with a rule", "/** @rule self.replicas <= 10 || has(self.ports) */", false],
]) {
  console.log(`| ${work} | ${(await admissionsPerSecond(rule, isUpdate)).toFixed(0)} |`);
}
