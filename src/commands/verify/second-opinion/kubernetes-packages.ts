// The packages that declare Kubernetes' own types. crdgen corrects their declarations from the server's OpenAPI.
import type { Project, Symbol as Property } from "ts-morph";

const PACKAGE_FILE = /(^|\/)node_modules\/(@kubernetes\/client-node|kubernetes-types)\//;

export const isKubernetesFile = (path: string): boolean => PACKAGE_FILE.test(path);

/** Most of client-node is its clients and their dependencies, which take seconds to load and declare no API type. */
export function isClientCode(path: string, importer: string): boolean {
  const leadsToModels = /\/client-node\/dist\/(gen\/models?\/.*|(gen\/)?(index|api|types)\.d\.ts)$/;
  return importer.includes("/node_modules/@kubernetes/client-node/") && !leadsToModels.test(path);
}

/** kubernetes-types declares `Quantity` as an alias of `string`, and the checker cannot tell the two apart. */
export function hasStringQuantity(project: Project): boolean {
  const files = project.getProgram().compilerObject.getSourceFiles();
  return files.some(({ fileName }) => fileName.endsWith("/kubernetes-types/api/resource.d.ts"));
}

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
