import { startApiServer } from "../../scripts/api-server.js";

export default async function setup(project) {
  const { server, stop } = await startApiServer();
  project.provide("server", server);
  return stop;
}
