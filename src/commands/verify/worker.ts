// The entry point of a worker process of `verify`. It does the runs of the one assignment that its parent sends.
import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { observeEnvironment } from "./environment.js";
import { loadGenerator, requestFor } from "./generator.js";
import type { AssignmentMessage, RunMessage } from "./worker-process.js";

const [{ job, seeds, folder, link }] = (await once(process, "message")) as [AssignmentMessage];
if (folder !== undefined) process.chdir(folder);
const observed = observeEnvironment(link);
if (job.preload !== undefined) await import(job.preload);
const generator = await loadGenerator(job);
let previous: RunMessage["files"];
let sent = Promise.resolve<unknown>(undefined);

for (const seed of seeds) {
  if (!process.connected) break;
  const files = (await generator(requestFor(job, seed))).files.map(({ name, text }) => ({ name, text }));
  const isRepeat =
    files.length === previous?.length &&
    files.every(({ name, text }, index) => name === previous?.[index]?.name && text === previous[index].text);
  const message: RunMessage = isRepeat ? { seed, observed } : { seed, observed, files };
  previous = files;
  // The parent is busy with runs of its own, so the next run does not wait for it to read.
  sent = new Promise((resolve) => process.send?.(message, resolve));
  await setImmediate();
}
await sent;
