import { onTestFinished } from "vitest";
import { eventually, request, server } from "./cluster.js";
import { send } from "./send.js";

/** How many writes to these resources the server itself has counted, whether or not they changed anything. */
export async function writesOn(target, ...resources) {
  const { text } = await send(target, "GET", "/metrics");
  const counters = text
    .split("\n")
    .filter((line) => /^apiserver_request_total\{.*dry_run="".*verb="(APPLY|PATCH|PUT|POST|DELETE)"/.test(line))
    .filter((line) => resources.some((resource) => line.includes(`,resource="${resource}"`)));
  return counters.reduce((total, line) => total + Number(line.split(" ").at(-1)), 0);
}

export const writesTo = (...resources) => writesOn(server, ...resources);

export async function read(path) {
  return (await request("GET", path)).body;
}

export function mergePatch(path, manager, patch) {
  return request("PATCH", `${path}?fieldManager=${manager}`, patch, "application/merge-patch+json");
}

export function serverSideApply(path, manager, object) {
  return request("PATCH", `${path}?fieldManager=${manager}`, object, "application/apply-patch+yaml");
}

export function deleteAfterTest(path) {
  onTestFinished(async () => {
    await request("DELETE", path);
    await eventually(`${path} is gone`, async () => {
      const { status, body } = await request("GET", path);
      return status === 404 || body.items?.length === 0;
    });
  });
  return path;
}
