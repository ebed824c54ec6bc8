import { loadEngine } from "../../src/apiserver/engine.js";

/** Serves any schema, because it is loaded for one that has a rule. */
export const FULL_ENGINE = await loadEngine([{ "x-kubernetes-validations": [{ rule: "true" }] }]);
