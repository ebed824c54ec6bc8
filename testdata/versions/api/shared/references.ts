/** PoolReference points at a pool of addresses. */
export interface PoolReference {
  apiGroup?: string;
  name: string;
}

/** @mapType atomic */
export interface SecretReference {
  name: string;
}
