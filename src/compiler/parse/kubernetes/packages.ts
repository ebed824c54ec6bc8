// The two npm packages that declare Kubernetes' own types.
import type { TS } from "../compiler.js";

export function isClientNodeFile(path: string): boolean {
  return path.includes("/node_modules/@kubernetes/client-node/");
}

export function isKubernetesFile(path: string): boolean {
  return isClientNodeFile(path) || path.includes("/node_modules/kubernetes-types/");
}

export function isKubernetesNode(node: TS.Node): boolean {
  return isKubernetesFile(node.getSourceFile().fileName);
}

/** client-node renames fields that are reserved words in some language, and those with dashes. */
export function wireName(name: string): string {
  return name.startsWith("x_kubernetes_") ? name.replaceAll("_", "-") : name.replace(/^_/, "");
}
