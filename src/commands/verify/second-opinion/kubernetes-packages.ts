// The packages that declare Kubernetes' own types. crdgen corrects their declarations from the server's OpenAPI.
import type { Symbol as Property } from "ts-morph";

const PACKAGE_FILE = /(^|\/)node_modules\/(@kubernetes\/client-node|kubernetes-types)\//;

export const isKubernetesFile = (path: string): boolean => PACKAGE_FILE.test(path);

export function isKubernetesField(properties: readonly Property[]): boolean {
  return properties.some((property) =>
    property.getDeclarations().some((node) => isKubernetesFile(node.getSourceFile().getFilePath())),
  );
}

/** Below the root, `ObjectMeta` has only the fields that a template may set. */
export function isObjectMetaField(properties: readonly Property[]): boolean {
  const owners = properties.flatMap((property) => property.getDeclarations()).map((node) => node.getParent());
  return (
    isKubernetesField(properties) &&
    owners.some((owner) => /^(V1)?ObjectMeta$/.test(owner?.getSymbol()?.getName() ?? ""))
  );
}

/** client-node writes `default` as `_default`, and `x-kubernetes-map-type` with underscores. */
export function nameInJson(name: string, properties: readonly Property[]): string {
  if (!/^_|^x_/.test(name) || !isKubernetesField(properties)) return name;
  return name.startsWith("_") ? name.slice(1) : name.replaceAll("_", "-");
}
