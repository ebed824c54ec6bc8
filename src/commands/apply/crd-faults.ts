// The errors that would stop `generate`, checked on the CRD as the cluster will have it.
import type { CrdFinding } from "../../analysis/crd-finding.js";
import { reviewCrdFile } from "../../analysis/review-crd.js";
import { CATALOGUE } from "../../core/catalogue/index.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { type Finding, locateFindings } from "../../core/finding.js";
import { releaseOf } from "../../core/release.js";
import { escalate } from "../../core/verdict.js";
import { openHost } from "../../host/open-host.js";
import { DEFAULT_PATHS, type SourceOptions } from "../../project/options.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { withoutServerFields } from "./desired-crd.js";

type Options = Pick<SourceOptions, "cwd" | "paths" | "allow" | "accept" | "kubernetes">;

/** A CRD file does not hold the `@allow` tags of its types, so they are read from the project's sources, if it has any. */
async function allowedInTypes(crd: Crd, options: Options): Promise<(finding: CrdFinding) => boolean> {
  const { Compiler } = await import("../../project/compiler.js");
  const { models, acceptance } = await new Compiler().resolve(openHost(options), {
    paths: options.paths ?? DEFAULT_PATHS,
  });
  const resolved = models.find(
    ({ group, kind }) => group.value === crd.spec.group && kind.value === crd.spec.names.kind,
  );
  return ({ code, at }) => {
    const name = crd.spec.versions[Number(at[2])]?.name;
    const index = resolved?.versions.findIndex((version) => version.name.value === name) ?? -1;
    return resolved !== undefined && index !== -1 && acceptance.allowsAt(code, resolved, at.with(2, index));
  };
}

/**
 * `stored` is the dry run's result. It may have a webhook that the file lacks, because another manager set it. The rest
 * is checked in the file, since the server has dropped unknown keys and rounded bounds by then.
 */
export async function crdFaults({ crd, locate }: LoadedCrd, stored: Crd, options: Options): Promise<Diagnostic[]> {
  const { allow = [], accept } = options;
  const reviewed = { ...withoutServerFields(crd), spec: { ...crd.spec, conversion: stored.spec.conversion } };
  const review = async (isAllowed?: (finding: CrdFinding) => boolean): Promise<Finding[]> =>
    (await reviewCrdFile(reviewed, { release: releaseOf(options), accept, isAllowed })).filter(
      ({ code }) => CATALOGUE[code].stopsOutput && !allow.includes(code),
    );
  const found = await review();
  const left = found.length > 0 ? await review(await allowedInTypes(crd, options)) : [];
  return escalate(locateFindings(left, locate));
}
