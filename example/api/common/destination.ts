import type { Int32, LocalObjectReference } from "crdgen";

/** Destination is where backups are kept. */
export type Destination = BucketDestination | ShareDestination;

export interface BucketDestination {
  /** The sort of storage. */
  type: "Bucket";
  /**
   * Name of the bucket.
   * @minLength 3
   * @maxLength 63
   */
  bucket: string;
  /** Secret with the access key. */
  credentialsRef?: LocalObjectReference;
}

export interface ShareDestination {
  type: "NFS";
  /** Host name of the file server. */
  server: string;
  /**
   * @minimum 1
   * @maximum 65535
   */
  port?: Int32;
}

/**
 * Schedule is five cron fields, or a shorthand such as @daily.
 * @maxLength 100
 * @pattern ^(@[a-z]+|\S+( \S+){4})$
 */
export type Schedule = string;
