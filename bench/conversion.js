// node bench/conversion.js, after npm run build. Measures the CPU time of a ConversionReview, from the request's bytes
// to the answer's, without a socket.
import { EventEmitter } from "node:events";
import { conversionHandler, defineConversion } from "../dist/runtime/index.js";

const ROUNDS = 7;

const text = { type: "string" };
const count = { type: "integer", minimum: 0 };
const object = (properties) => ({ type: "object", properties });
const byName = (fields) => ({
  type: "array",
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["name"],
  items: { ...object({ name: text, host: text, ...fields }), required: ["name"] },
});
const version = (name, spec) => ({
  name,
  served: true,
  storage: name === "v1",
  schema: { openAPIV3Schema: object({ spec: object(spec) }) },
});

const routers = defineConversion({
  crd: {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "routers.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Router", plural: "routers" },
      versions: [
        version("v1", { idleSeconds: count, routes: byName({ port: count, weight: count }) }),
        version("v1alpha1", { idle: text, routes: byName({ number: count }) }),
      ],
    },
  },
  hub: "v1",
  spokes: {
    v1alpha1: {
      moves: { "spec.routes[*].number": "spec.routes[*].port" },
      toHub: ({ spec }, target) => (target.spec.idleSeconds = parseInt(spec.idle)),
      fromHub: ({ spec }, target) => (target.spec.idle = `${spec.idleSeconds}s`),
    },
  },
});
const handler = conversionHandler([routers]);

/** A move touches every route, and every fourth has a field that must be saved. */
function router(routes) {
  const route = (_, index) => ({
    name: `route-${index}`,
    host: `backend-${index}.services.example.com`,
    port: 8080,
    ...(index % 4 === 0 && { weight: 3 }),
  });
  const spec = { idleSeconds: 30, routes: Array.from({ length: routes }, route) };
  return { apiVersion: "example.com/v1", kind: "Router", metadata: { name: "a", namespace: "default" }, spec };
}

function review(body) {
  return new Promise((resolve) => {
    const request = Object.assign(new EventEmitter(), { headers: {} });
    handler(request, { writeHead() {}, end: resolve });
    request.emit("data", body);
    request.emit("end");
  });
}

/** The median, in milliseconds, after one round that warms the code. */
async function cpuOfReview(objects, to, repeats) {
  const request = { uid: "1", desiredAPIVersion: `example.com/${to}`, objects };
  const body = Buffer.from(
    JSON.stringify({ apiVersion: "apiextensions.k8s.io/v1", kind: "ConversionReview", request }),
  );
  const { result } = JSON.parse(await review(body)).response;
  if (result.status !== "Success") throw new Error(result.message);
  const samples = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const start = process.cpuUsage();
    for (let done = 0; done < repeats; done++) await review(body);
    const { user, system } = process.cpuUsage(start);
    if (round > 0) samples.push((user + system) / 1000 / repeats);
  }
  return samples.sort((a, b) => a - b)[ROUNDS >> 1];
}

const DIRECTIONS = [
  ["saving", "v1alpha1", (hub) => hub],
  ["restoring", "v1", (hub) => routers.convert(hub, "v1alpha1")],
];

const GROWTH = [
  ["items in one list", (size) => [router(size)]],
  ["objects in one review", (size) => Array.from({ length: size }, () => router(2))],
];

console.log("\n| Conversion | CPU |\n| --- | --- |");
for (const [work, to, prepare] of DIRECTIONS) {
  const typical = router(130);
  const milliseconds = await cpuOfReview([prepare(typical)], to, 300);
  console.log(
    `| One object of ${(JSON.stringify(typical).length / 1000).toFixed(0)} kB, ${work} | ${milliseconds.toFixed(2)} ms |`,
  );
  for (const [what, make] of GROWTH) {
    const small = await cpuOfReview(make(1000).map(prepare), to, 10);
    const large = await cpuOfReview(make(10_000).map(prepare), to, 1);
    console.log(
      `| From 1,000 ${what} to 10,000, ${work} | ${(large / small).toFixed(1)} times (${small.toFixed(1)} ms to ${large.toFixed(0)} ms) |`,
    );
  }
}
