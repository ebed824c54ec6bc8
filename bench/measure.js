// Times a piece of work in L: the wall time of loading ts-morph, taken in turn with it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const CLI = `${ROOT}bin/crdgen.js`;
const PEAK = fileURLToPath(new URL("peak.cjs", import.meta.url));

// With this set, Node reads every certificate before it starts, which would be a part of every figure.
export const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

function node(args, cwd, variables = {}, expectedStatus = 0) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env: { ...env, ...variables },
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
    maxBuffer: 1 << 28,
  });
  const milliseconds = performance.now() - start;
  if (status !== expectedStatus) throw new Error(`node ${args.join(" ")} exited with ${status}:\n${stderr}`);
  const peaks = [...stderr.matchAll(/^peak (\d+)$/gm)].map(([, kibibytes]) => Number(kibibytes) / 1024);
  return { milliseconds, mebibytes: Math.max(0, ...peaks) };
}

export function crdgen(args, cwd, variables, expectedStatus) {
  return node(["--require", PEAK, CLI, ...args], cwd, variables, expectedStatus);
}

/** Medians of `rounds` samples, after one that warms the disk and code caches. */
export async function measure(rounds, work) {
  await work();
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    const unit = node(["-e", 'require("ts-morph")'], ROOT).milliseconds;
    const { milliseconds, mebibytes } = await work();
    samples.push({ units: milliseconds / unit, milliseconds, mebibytes });
  }
  return Object.fromEntries(
    ["units", "milliseconds", "mebibytes"].map((key) => [key, median(samples.map((sample) => sample[key]))]),
  );
}

/** From saving `source` with another description until `generate --watch` says that it has written a file. */
export async function measureWatch(rounds, cwd, source) {
  const child = spawn(process.execPath, [CLI, "generate", "-o", "watched", "--watch"], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const until = async (pattern) => {
    for (let line = await lines.next(); !pattern.test(line.value); line = await lines.next()) {
      if (line.done) throw new Error("generate --watch ended");
    }
  };
  const original = readFileSync(source, "utf8");
  let edits = 0;
  try {
    await until(/^Watching/);
    return await measure(rounds, async () => {
      const start = performance.now();
      writeFileSync(source, original.replace(/(\/\*\*[\s*]*)(?=[A-Za-z])/g, `$1Edit ${++edits}. `));
      await until(/ changed in /);
      const milliseconds = performance.now() - start;
      await until(/^Watching/);
      return { milliseconds, mebibytes: 0 };
    });
  } finally {
    child.kill();
    await once(child, "exit");
  }
}
