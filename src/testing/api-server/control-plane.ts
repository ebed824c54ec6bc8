// Starts etcd and kube-apiserver on loopback, with their files in a temporary folder.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "../../core/portable-path.js";
import { temporaryFolder } from "../../host/temporary-folder.js";
import { type Access, statusOf } from "./access.js";
import { findProgram } from "./programs.js";
import { supervise } from "./supervisor.js";
import { comesTrue } from "./wait.js";

export const LOOPBACK = "127.0.0.1";

const START_SECONDS = 120;
const STARTS = 3;

type Flags = Readonly<Record<string, string>>;

export interface ControlPlane extends Access {
  readonly folder: string;
  /** The key of the certificate in `caFile`, which the server makes for its address. */
  readonly keyFile: string;
  readonly stop: () => Promise<unknown>;
}

async function freeAddresses(count: number): Promise<string[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports.map((port) => `${LOOPBACK}:${port}`);
}

const argumentsFor = (flags: Flags): string[] => Object.entries(flags).map(([name, value]) => `--${name}=${value}`);

function etcdFlags(folder: string, client: string, peer: string): Flags {
  return {
    "data-dir": join(folder, "etcd"),
    "listen-client-urls": client,
    "advertise-client-urls": client,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
    "unsafe-no-fsync": "true",
  };
}

/** Also writes the files that the flags name. */
function serverFlags(folder: string, etcd: string, { url, token }: Access): Flags {
  const [accountKey, tokens] = [join(folder, "accounts.key"), join(folder, "tokens.csv")];
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(accountKey, privateKey.export({ type: "sec1", format: "pem" }));
  writeFileSync(tokens, `${token},admin,admin,system:masters\n`);
  return {
    "etcd-servers": etcd,
    "cert-dir": folder,
    "secure-port": new URL(url).port,
    "bind-address": LOOPBACK,
    "advertise-address": LOOPBACK,
    "endpoint-reconciler-type": "none",
    "service-account-key-file": accountKey,
    "service-account-signing-key-file": accountKey,
    "service-account-issuer": "https://localhost",
    "service-cluster-ip-range": "10.0.0.0/24",
    "token-auth-file": tokens,
    "authorization-mode": "RBAC",
    // No controller makes the account `default`, without which this plugin refuses each Pod.
    "disable-admission-plugins": "ServiceAccount",
  };
}

async function isReady(access: Access): Promise<boolean> {
  // The namespace is made a moment after the server is ready.
  const statuses = ["/readyz", "/api/v1/namespaces/default"].map((path) => statusOf(access, path).catch(() => 0));
  return (await Promise.all(statuses)).every((status) => status === 200);
}

export async function startControlPlane(flags: Flags, startsLeft = STARTS): Promise<ControlPlane> {
  const [etcd, apiServer] = [findProgram("etcd"), findProgram("kube-apiserver")];
  const [client, peer, secure] = await freeAddresses(3);
  const folder = temporaryFolder("api-server");
  const access = { url: `https://${secure}`, token: randomUUID(), caFile: join(folder, "apiserver.crt") };
  const { hasEnded, stop } = supervise(folder, [
    [etcd, ...argumentsFor(etcdFlags(folder, `http://${client}`, `http://${peer}`))],
    [apiServer, ...argumentsFor({ ...serverFlags(folder, `http://${client}`, access), ...flags })],
  ]);
  const isUp = await comesTrue(async () => hasEnded() || isReady(access), START_SECONDS);
  if (isUp && !hasEnded()) return { ...access, folder, keyFile: join(folder, "apiserver.key"), stop };
  const log = await stop();
  // Another process may take a port between our choice and the server's start.
  if (startsLeft > 1 && log.includes("address already in use")) return startControlPlane(flags, startsLeft - 1);
  throw new Error(`The API server did not start. Its log and etcd's end with:\n${log}`);
}
