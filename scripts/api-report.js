// Writes the declarations of each entry point to api-report/. With --check, fails if a report is out of date.
// Either way it fails if a signature uses a type that its entry point does not export.
import { mkdirSync, readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

// A union of codes is derived from the keys of a constant, which is no type and stays private.
const HIDDEN_TABLE = /^The symbol "[A-Z_]+" needs to be exported/;

const isCheck = process.argv.includes("--check");
const { name, exports } = JSON.parse(readFileSync("package.json", "utf8"));

function report(entryPoint, declarations) {
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: resolve(declarations),
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: "NodeNext", target: "ES2023", types: ["node"], strict: true, skipLibCheck: true },
          files: [declarations],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: entryPoint.replaceAll("/", "-"),
        reportFolder: resolve("api-report"),
        reportTempFolder: resolve(".cache/api-report"),
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: "error" } },
        extractorMessageReporting: { default: { logLevel: "none" }, "ae-forgotten-export": { logLevel: "error" } },
        tsdocMessageReporting: { default: { logLevel: "none" } },
      },
    },
  });
  const messageCallback = (message) => {
    if (HIDDEN_TABLE.test(message.text)) message.logLevel = "none";
    if (message.logLevel === "error")
      console.error(`${entryPoint}: ${message.formatMessageWithLocation(resolve("."))}`);
    message.handled = true;
  };
  return Extractor.invoke(config, { localBuild: !isCheck, messageCallback });
}

mkdirSync("api-report", { recursive: true });
for (const [subpath, { types }] of Object.entries(exports)) {
  if (types === undefined) continue;
  const entryPoint = posix.join(name, subpath);
  const { errorCount, apiReportChanged } = report(entryPoint, types);
  const isStale = isCheck && apiReportChanged;
  if (isStale)
    console.error(`The declarations of ${entryPoint} have changed. If that is meant, run: npm run api-report`);
  if (isStale || errorCount > 0) process.exitCode = 1;
}
