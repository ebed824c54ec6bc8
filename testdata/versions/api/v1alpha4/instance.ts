import type { Resource } from "crdgen";
import type { PoolReference, SecretReference } from "../shared/references.js";

/**
 * @group compute.example.com
 * @conversion {
 *   strategy: Webhook,
 *   webhook: { conversionReviewVersions: [v1], clientConfig: { service: { namespace: fleet, name: convert } } }
 * }
 */
export interface Instance extends Resource {
  spec: {
    /** @mapType atomic */
    pool: PoolReference;
    secret: SecretReference;
  };
}
