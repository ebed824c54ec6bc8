import type { Finding } from "../../core/finding.js";
import type { Outputs } from "./settings.js";
import { OPTIONAL_OUTPUTS } from "./table.js";

/** Runs the `check` of each output that is on. Paths start at the top of crdgen.yaml. */
export async function outputFindings(outputs: Outputs = {}): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [name, { check }] of OPTIONAL_OUTPUTS) {
    const found = (outputs[name] && (await check?.(outputs[name]))) ?? [];
    findings.push(...found.map((finding) => ({ ...finding, at: ["outputs", name, ...finding.at] })));
  }
  return findings;
}
