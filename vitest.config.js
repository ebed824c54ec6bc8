import { defineConfig } from "vitest/config";

const project = (name, options) => ({
  // Vite leaves out .cts files by default.
  oxc: { include: /\.[cm]?ts$/ },
  test: { name, testTimeout: 120_000, hookTimeout: 300_000, setupFiles: "test/support/record-codes.js", ...options },
});

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      project("unit", {
        include: ["test/**/*.test.ts"],
        exclude: ["test/cluster/**", "test/editors/**", "test/package/**", "test/windows/**"],
      }),
      // A part of those, for use between edits. The files share their modules, which are then loaded once.
      project("quick", {
        include: [
          "test/{core,schema,apiserver,host}/**/*.test.ts",
          "test/compiler/{markers,merge}/*.test.ts",
          "test/compiler/{golden,parse/types}.test.ts",
          "test/analysis/{lint,skew}/*.test.ts",
          "test/analysis/diff/rules.test.ts",
        ],
        isolate: false,
      }),
      // One server for all files, so they take turns.
      project("cluster", {
        include: ["test/cluster/**/*.test.ts"],
        globalSetup: "test/cluster/setup.js",
        fileParallelism: false,
      }),
      // One wine for all files, so they take turns too.
      project("windows", {
        include: ["test/windows/**/*.test.ts"],
        globalSetup: "test/windows/setup.js",
        fileParallelism: false,
      }),
      // These need Neovim, or install the extension's own packages.
      project("editors", { include: ["test/editors/**/*.test.ts"] }),
      // Packing rebuilds dist, so the files take turns.
      project("package", { include: ["test/package/**/*.test.ts"], fileParallelism: false }),
    ],
  },
});
