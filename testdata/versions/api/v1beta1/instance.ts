import type { Resource } from "crdgen";
import type { PoolReference, SecretReference } from "../shared/references.js";

/**
 * @group compute.example.com
 * @storageVersion
 * @shortNames inst
 */
export interface Instance extends Resource {
  spec: { pool: Required<PoolReference>; spare?: PoolReference; secret: SecretReference };
}
