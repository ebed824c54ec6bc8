// A webhook or a policy may quote any value of an object. A password can be taken out of its words only if it is known.
import { ClusterError } from "../../runtime/index.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { hasPassword } from "../../schema/secrets.js";

export const WITHHELD = "in words that are not shown, since they may quote a password";

export function versionsWithPasswords({ spec }: Crd): CrdVersion[] {
  return spec.versions.filter(({ schema }) => hasPassword(schema.openAPIV3Schema));
}

/**
 * Removes the server's text from an error about unreadable objects. An error without a status is our own, and is kept.
 */
export function withoutServerWords(crd: Crd, error: ClusterError): ClusterError {
  if (error.status === undefined || versionsWithPasswords(crd).length === 0) return error;
  const message = `The server answered ${error.status}, ${WITHHELD}.`;
  return new ClusterError(error.code, message, { status: error.status });
}
