import type { Resource } from "crdgen";
import type { PoolReference, SecretReference } from "../shared/references.js";

/**
 * @group compute.example.com
 * @categories fleet
 * @unserved
 */
export interface Instance extends Resource {
  spec: { pool: PoolReference; secret: SecretReference };
}
