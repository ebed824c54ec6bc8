import { startApiServer } from "../../src/testing/index.js";

export default async function setup(project) {
  const { url, token, caFile, kubeconfig, stop } = await startApiServer();
  project.provide("server", { url, token, caFile, kubeconfig });
  return stop;
}
