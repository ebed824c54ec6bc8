// Describes a generated kind in the terms that @kubernetes/client-node and kubernetes-fluent-client want.
import type { ObjectMeta, RawExtension } from "../types.js";
import { type PathOptions, resourcePath } from "./cluster/resource-path.js";
import type { KindDefinition, ObjectOf, TypeMetaOf, VersionName } from "./typed-crd.js";

export interface ManagedFieldsEntry {
  manager?: string;
  operation?: string;
  apiVersion?: string;
  time?: Date;
  fieldsType?: string;
  fieldsV1?: RawExtension;
  subresource?: string;
}

/**
 * What the clients' types have in `metadata` beyond `ObjectMeta`. They declare a time as a `Date`, but their watches
 * deliver it as text. `new Date(time)` is right for both.
 */
export interface ClientMetadata {
  creationTimestamp?: Date;
  deletionTimestamp?: Date;
  deletionGracePeriodSeconds?: number;
  managedFields?: ManagedFieldsEntry[];
}

/** An object of a generated kind, with a type that both the clients and the kind's own type accept. */
export type ClientObject<
  Kind extends KindDefinition,
  Version extends Kind["versions"][number] = Kind["storageVersion"],
> =
  Version extends VersionName<Kind["crd"]>
    ? ObjectOf<Kind["crd"], Version> &
        Partial<TypeMetaOf<Kind["crd"], Version>> & { metadata?: ObjectMeta & ClientMetadata }
    : never;

/** One version of a kind. It is also a `GroupVersionKind` for kubernetes-fluent-client. */
export interface ApiResource<Kind extends KindDefinition, Version extends Kind["versions"][number]> {
  readonly group: Kind["group"];
  readonly version: Version;
  readonly apiVersion: `${Kind["group"]}/${Version}`;
  readonly kind: Kind["kind"];
  readonly plural: Kind["plural"];
  /** A class for kubernetes-fluent-client, which takes the type of a kind from one. */
  readonly model: new () => ClientObject<Kind, Version>;
  /** The REST path of the list, of one object, or of its subresource. A cluster-scoped kind ignores `namespace`. */
  path(options?: PathOptions): string;
}

/** `definition` is a constant of the generated module. The default `version` is its storage version. */
export function apiResource<
  Kind extends KindDefinition,
  Version extends Kind["versions"][number] = Kind["storageVersion"],
>(definition: Kind, version: Version = definition.storageVersion as Version): ApiResource<Kind, Version> {
  const { group, kind, plural, scope, crd } = definition;
  const served = crd.spec.versions.filter((each) => each.served).map(({ name }) => name);
  if (!served.includes(version)) throw new TypeError(`${kind} is served in ${served.join(", ")}, not in ${version}.`);
  const apiVersion = `${group}/${version}` as const;
  const model = class {
    apiVersion = apiVersion;
    kind = kind;
  };
  // kubernetes-fluent-client registers a kind under the name of its class, so no two may share one.
  Object.defineProperty(model, "name", { value: `${kind}.${version}.${group}` });

  function path(options: PathOptions = {}): string {
    // An object's missing name must not give the path of the list, where a DELETE removes every object.
    const name = "name" in options ? (options.name ?? "") : undefined;
    const namespace = (scope === "Namespaced" && options.namespace) || undefined;
    const { subresource } = options;
    if (subresource !== undefined && name === undefined) throw new TypeError("The path of a subresource needs a name.");
    if (scope === "Namespaced" && name && !namespace)
      throw new TypeError(`The path of the ${kind} ${name} needs a namespace.`);
    return resourcePath(`/apis/${apiVersion}`, plural, { namespace, name, subresource });
  }

  return { group, version, apiVersion, kind, plural, model, path } as ApiResource<Kind, Version>;
}
