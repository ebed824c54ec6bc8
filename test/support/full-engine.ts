import { loadEngine } from "../../src/apiserver/engine.js";

/** Serves any schema, because it is loaded for one that needs each of its parts. */
export const FULL_ENGINE = await loadEngine([{ pattern: "a", "x-kubernetes-validations": [{ rule: "true" }] }]);
