import type { KubeObject } from "./kube-object.js";

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller: boolean;
  blockOwnerDeletion: boolean;
}

/** An item for `metadata.ownerReferences`. By default it names the object's controller, as Go's `NewControllerRef` does. */
export function ownerReference(
  { apiVersion, kind, metadata: { name, uid } = {} }: KubeObject,
  {
    controller = true,
    blockOwnerDeletion = true,
  }: { readonly controller?: boolean; readonly blockOwnerDeletion?: boolean } = {},
): OwnerReference {
  if (!name || !uid)
    throw new TypeError("An owner needs a metadata.name and a metadata.uid, so read it from the cluster.");
  if (!apiVersion || !kind)
    throw new TypeError(
      `The owner ${name} needs an apiVersion and a kind. The items of a built-in kind's list lack them.`,
    );
  return { apiVersion, kind, name, uid, controller, blockOwnerDeletion };
}
