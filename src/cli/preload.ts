// The processes that the CLI starts for `verify` import this first, so that they load the compiler as fast as it does.
import { cacheCompilerOnDemand } from "./code-cache.js";

cacheCompilerOnDemand();
