// The bearer tokens that a user's entry leads to, other than a plugin's.
import { readFile } from "node:fs/promises";

/** Its message says why a context has no credentials, and is safe to show. */
export class NoCredentials extends Error {}

/** As in client-go, a file that is missing or empty, as it may be while it is replaced, gives the `fallback`. */
export async function readTokenFile(path: string, fallback: string | undefined): Promise<string> {
  try {
    const token = (await readFile(path, "utf8")).trim();
    if (token === "") throw new NoCredentials(`its token file ${path} is empty`);
    return token;
  } catch (error) {
    if (fallback) return fallback;
    throw error;
  }
}

/** Only the server can validate a token that is not a JWT, so that counts as not expired. */
function isExpired(token: string): boolean {
  try {
    const { exp } = JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString()) as { exp: number };
    return exp * 1000 <= Date.now();
  } catch {
    return false;
  }
}

/** It is never renewed here: that may use up the refresh token, and the kubeconfig would be left with the old one. */
export function oidcToken(idToken: string | undefined): string {
  if (idToken && !isExpired(idToken)) return idToken;
  throw new NoCredentials(
    `the id-token of its oidc provider ${idToken ? "has expired" : "is missing"}, and crdgen does not renew it. ` +
      "Run any kubectl command with this context, which does",
  );
}
