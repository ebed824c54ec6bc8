// Finds and merges kubeconfig files by kubectl's rules. Those of @kubernetes/client-node differ: it fails on a missing
// file or a repeated name, lets the last current-context win, and ends up at localhost:8080.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { parseDocument } from "yaml";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { ClusterError } from "./cluster-error.js";

interface KubeconfigFile {
  readonly folder: string;
  readonly content: JsonObject;
}

/** One context, with its cluster and user. Their paths are absolute. */
export interface ChosenContext {
  readonly name: string;
  readonly namespace: JsonValue | undefined;
  readonly cluster: JsonObject & { readonly server: string };
  readonly user: JsonObject;
}

const PATH_KEYS = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];

/** The files that kubectl reads when none is named. */
export function usualFiles(): string[] {
  const listed = (process.env.KUBECONFIG ?? "").split(delimiter).filter((path) => path !== "");
  return listed.length > 0 ? listed : [join(homedir(), ".kube", "config")];
}

/** The parser's messages quote the file, so none of them is passed on. */
function readFile(path: string): KubeconfigFile {
  const badKubeconfig = (problem: string): ClusterError =>
    new ClusterError("bad-kubeconfig", `The kubeconfig ${path} ${problem}.`);
  if (!existsSync(path)) throw badKubeconfig("does not exist");
  let content: unknown;
  try {
    const document = parseDocument(readFileSync(path, "utf8"), { merge: true, uniqueKeys: false, logLevel: "silent" });
    const [error] = document.errors;
    if (error) throw badKubeconfig(`is not YAML: see its line ${error.linePos?.[0].line}`);
    content = document.toJS() ?? {};
  } catch (error) {
    if (error instanceof ClusterError) throw error;
    throw badKubeconfig(`cannot be read (${(error as NodeJS.ErrnoException).code ?? "bad YAML alias"})`);
  }
  if (!isJsonObject(content)) throw badKubeconfig("is not a map with clusters, users and contexts");
  return { folder: dirname(resolve(path)), content };
}

function withAbsolutePaths(entry: JsonObject, folder: string): JsonObject {
  const resolved = Object.entries(entry).map(([key, value]): [string, JsonValue | undefined] => {
    if (key === "exec" && isJsonObject(value)) return [key, withAbsolutePaths(value, folder)];
    if (typeof value !== "string" || value === "") return [key, value];
    // A bare command is looked for on PATH.
    const isPath = PATH_KEYS.includes(key) || (key === "command" && /[\\/]/.test(value));
    return [key, isPath ? resolve(folder, value) : value];
  });
  return Object.fromEntries(resolved);
}

/** The first file that has a name wins. */
function entriesOf(files: readonly KubeconfigFile[], section: "cluster" | "user" | "context"): Map<string, JsonObject> {
  const entries = new Map<string, JsonObject>();
  for (const { folder, content } of files) {
    const list = content[`${section}s`];
    for (const { name, [section]: entry } of isJsonList(list) ? list.filter(isJsonObject) : []) {
      if (typeof name === "string" && !entries.has(name))
        entries.set(name, isJsonObject(entry) ? withAbsolutePaths(entry, folder) : {});
    }
  }
  return entries;
}

const textOf = (value: JsonValue | undefined): string => (typeof value === "string" ? value : "");

export function chooseContext(paths: readonly string[], wanted: string | undefined): ChosenContext {
  const badKubeconfig = (problem: string): ClusterError =>
    new ClusterError("bad-kubeconfig", `The kubeconfig ${paths.join(delimiter)} ${problem}.`);
  const files = paths.map(readFile);
  const contexts = entriesOf(files, "context");
  const choices = contexts.size > 0 ? `Its contexts are ${[...contexts.keys()].join(", ")}` : "It has no contexts";
  const name = wanted ?? files.map(({ content }) => textOf(content["current-context"])).find((each) => each !== "");
  if (name === undefined) throw badKubeconfig(`has no current context. ${choices}`);
  const context = contexts.get(name);
  if (!context) throw badKubeconfig(`has no context "${name}". ${choices}`);

  const cluster = entriesOf(files, "cluster").get(textOf(context.cluster));
  const server = textOf(cluster?.server);
  if (server === "") throw badKubeconfig(`has no server for the cluster of the context "${name}"`);
  const userName = textOf(context.user);
  const user = userName === "" ? {} : entriesOf(files, "user").get(userName);
  if (!user) throw badKubeconfig(`has no user "${userName}", which the context "${name}" names`);
  const url = server.includes("://") ? server : `https://${server}`;
  return { name, namespace: context.namespace, cluster: { ...cluster, server: url }, user };
}
