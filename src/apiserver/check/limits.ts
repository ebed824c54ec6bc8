import { MOST_ANNOTATION_BYTES } from "../admission/object-meta.js";

/** The server's limits, at their default settings. docs/check.md states them. */
export const SERVER_LIMITS = {
  /** Bytes in all of an object's annotations, one of which holds the whole object after a client-side apply. */
  annotationBytes: MOST_ANNOTATION_BYTES,
  /** Bytes in one write to etcd. */
  storedBytes: 1536 * 1024,
  /** Bytes in the body of one request. */
  requestBytes: 3 * 1024 * 1024,
  /** Selectable fields in one version. */
  selectableFields: 8,
  /** Bytes in a deprecation warning. */
  warningBytes: 256,
} as const;
