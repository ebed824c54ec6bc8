// The text of the files that `init` writes. The names in them have been validated.
import { OPTIONAL_OUTPUTS } from "../../emit/outputs/table.js";
import { DEFAULT_OUT, DEFAULT_PATHS } from "../../project/options.js";

export const STARTER_VERSION = "v1alpha1";

function starterKind(group: string, kind: string, spec: string): string {
  return `/**
 * ${kind} runs copies of a container image.
 *
 * @group ${group}
 * @storageVersion
 * @statusSubresource
 * @printColumn { name: Image, type: string, jsonPath: .spec.image }
 * @printColumn { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
 */
export interface ${kind} extends k8s.Resource {
  spec: ${spec};
  status?: ${kind}Status;
}`;
}

export function starterSchemas(group: string, kind: string): string {
  return `import type * as k8s from "crdgen";
import { z } from "zod";

/** What the user asks for. */
export const ${kind}Spec = z.object({
  /** The image to run. */
  image: z.string().min(1).max(255),
  /** How many copies to run. */
  replicas: z.number().int().min(0).default(1),
  logLevel: z.enum(["Debug", "Info", "Error"]).default("Info"),
});

${starterKind(group, kind, `z.infer<typeof ${kind}Spec>`)}

${starterStatus(kind)}`;
}

export function starterTypes(group: string, kind: string): string {
  return `import type * as k8s from "crdgen";

${starterKind(group, kind, `${kind}Spec`)}

/** ${kind}Spec is what the user asks for. */
export interface ${kind}Spec {
  /**
   * The image to run.
   * @minLength 1
   * @maxLength 255
   */
  image: string;
  /**
   * How many copies to run.
   * @minimum 0
   * @default 1
   */
  replicas?: k8s.Int32;
  /** @default Info */
  logLevel?: "Debug" | "Info" | "Error";
}

${starterStatus(kind)}`;
}

function starterStatus(kind: string): string {
  return `/** ${kind}Status is what the controller last saw. */
export interface ${kind}Status {
  /**
   * @listType map
   * @listMapKey type
   */
  conditions?: k8s.Condition[];
}
`;
}

export function starterResource(group: string, kind: string): string {
  return `apiVersion: ${group}/${STARTER_VERSION}
kind: "${kind}"
metadata:
  name: sample
spec:
  image: nginx:stable
  replicas: 2
`;
}

/** `hasSrc` says whether there is a `src` folder. Without one, markers are looked for among the types. */
export function starterConfig(hasSrc: boolean): string {
  const outputs = OPTIONAL_OUTPUTS.map(([name, { example }]) => `#   ${name}: ${example}\n`).join("");
  return `# Where the types are, and where the CRDs go.
paths: [${DEFAULT_PATHS.join(", ")}]
out: ${DEFAULT_OUT}
# How many times verify generates.
runs: 5
# What else to generate. Uncomment the next line, and those below it that you want.
# outputs:
${hasSrc ? outputs : outputs.replaceAll("paths: [src]", `paths: [${DEFAULT_PATHS.join(", ")}]`)}`;
}

export const MAKE_TARGETS = `CRDGEN ?= npx --no-install crdgen

.PHONY: generate verify-crds

generate: ## Write the CRDs.
\t$(CRDGEN) generate --prune

verify-crds: ## Fail if a CRD is stale, missing, left over or flaky.
\t$(CRDGEN) verify
`;
