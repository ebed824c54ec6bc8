// Runs a command with KUBECONFIG set to a throw-away API server: node scripts/with-cluster.js COMMAND...
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startApiServer } from "../dist/testing/index.js";

const [command, ...args] = process.argv.slice(2);
const { kubeconfig, stop } = await startApiServer();
try {
  const child = spawn(command, args, { stdio: "inherit", env: { ...process.env, KUBECONFIG: kubeconfig } });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  const [status] = await once(child, "exit");
  process.exitCode = status ?? 1;
} finally {
  await stop();
}
