// Where the running tool and its dependencies are installed.
import { createRequire } from "node:module";
import { dirname, join } from "./portable-path.js";

/** Loads a dependency at the moment that it is needed. */
export const requireNow = createRequire(import.meta.url);

export const PACKAGE_FOLDER = dirname(requireNow.resolve("crdgen/package.json"));

/** The file that `import ... from "crdgen"` means. */
export const AUTHOR_TYPES = join(PACKAGE_FOLDER, "src", "types.ts");

/** What ts-morph exports as `ts`, without the wrapper classes that take long to load. */
export const COMPILER_MODULE = "@ts-morph/common/dist/typescript.js";

/** That compiler's parser and module resolver alone, which the build cuts out of it. */
export const SYNTAX_MODULE = join(PACKAGE_FOLDER, "dist", "syntax.cjs");
