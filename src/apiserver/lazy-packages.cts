// Upstream: none
//
// Loads two large packages on first use, for synchronous callers. This file is CommonJS because a plain `require` is
// the only synchronous, lazy load that bundlers follow.
import type * as AjvPackage from "ajv";
import type * as Re2Package from "re2js";

export = {
  loadAjv: () => require("ajv") as typeof AjvPackage,
  loadRe2: () => require("re2js") as typeof Re2Package,
};
