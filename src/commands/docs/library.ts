import type { ApiReferenceOptions, ApiReferenceResult } from "./api-reference.js";

export type { ApiReferenceOptions, ApiReferenceResult } from "./api-reference.js";

/** Returns a Markdown reference of an API, from sources or CRD files. With `file`, writes it there if it changed. */
export async function apiReference(options: ApiReferenceOptions = {}): Promise<ApiReferenceResult> {
  return (await import("./api-reference.js")).apiReference(options);
}
