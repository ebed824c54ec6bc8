import { ClusterError } from "./cluster-error.js";

export interface PathOptions {
  /** Without it, the path is that of the objects in all namespaces. */
  readonly namespace?: string;
  /** Without it, the path is that of a list. */
  readonly name?: string;
  readonly subresource?: string;
}

function pathSegment(name: string): string {
  if (/^\.{0,2}$|[/%\p{Cs}]/u.test(name))
    throw new ClusterError("rejected", `"${name}" cannot be the name of an object.`);
  return encodeURIComponent(name);
}

/** `apiPath` is the path of a group's version, such as `/apis/apps/v1`. */
export function resourcePath(apiPath: string, plural: string, { namespace, name, subresource }: PathOptions): string {
  const segments = [
    ...(namespace === undefined ? [] : ["namespaces", namespace]),
    plural,
    ...(name === undefined ? [] : [name]),
    ...(subresource ? [subresource] : []),
  ];
  return [apiPath, ...segments.map(pathSegment)].join("/");
}
