// Fails if the tests that ran with PROVOKED_CODES set have not provoked every code of the catalogue.
import { readFileSync } from "node:fs";
import { CATALOGUE } from "../dist/core/catalogue/index.js";

const provoked = new Set(readFileSync(process.env.PROVOKED_CODES, "utf8").split("\n"));
const missing = Object.keys(CATALOGUE).filter((code) => !provoked.has(code));
if (missing.length > 0) {
  console.error(`No test provokes these codes: ${missing.join(", ")}`);
  process.exitCode = 1;
}
