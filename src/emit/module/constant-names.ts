import { groupBy } from "../../core/order.js";
import type { Crd } from "../../schema/crd.js";

/** The words that cannot name both a constant and a type. A kind may be in lower case. */
const RESERVED = new Set(
  `any arguments as await bigint boolean break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function if implements import in instanceof interface let never new null
  number object package private protected public require return static string super switch symbol this throw true try
  typeof undefined unknown var void while with yield`.split(/\s+/),
);

/** No kind or group has a `$` or a `_`, so different ones never give the same identifier. */
const asIdentifier = (name: string): string => name.replaceAll("-", "$").replaceAll(".", "_");

/** Each CRD's constant has the name of its kind. Kinds that share a name all get their groups too, as in `Cluster_example_com`. */
export function constantNamer(crds: readonly Crd[]): (crd: Crd) => string {
  const byKind = groupBy(crds, ({ spec }) => spec.names.kind);
  return ({ spec: { group, names } }) => {
    if (byKind.get(names.kind)?.length !== 1) return asIdentifier(`${names.kind}.${group}`);
    return RESERVED.has(names.kind) ? `${names.kind}_` : asIdentifier(names.kind);
  };
}
