// The two npm packages that declare Kubernetes' own types.
import type { TS } from "../compiler.js";

export function isClientNodeFile(path: string): boolean {
  return path.includes("/node_modules/@kubernetes/client-node/");
}

export function isKubernetesNode(node: TS.Node): boolean {
  const { fileName } = node.getSourceFile();
  return isClientNodeFile(fileName) || fileName.includes("/node_modules/kubernetes-types/");
}

/** client-node renames fields that are reserved words in some language, and those with dashes. */
export function wireName(name: string): string {
  return name.startsWith("x_kubernetes_") ? name.replaceAll("_", "-") : name.replace(/^_/, "");
}
