// The releases of Kubernetes whose verdicts crdgen can give. apiserver/features.ts says how they differ.
import { type Diagnostic, diagnostic } from "./diagnostic.js";

export const RELEASES = ["1.30", "1.31", "1.32", "1.33", "1.34", "1.35", "1.36"] as const;

export type Release = (typeof RELEASES)[number];

export const DEFAULT_RELEASE: Release = "1.34";

export interface ReleaseOptions {
  /** The release of Kubernetes to judge by, from `"1.30"` to `"1.36"`. It changes no generated file. Default: `"1.34"`. */
  readonly kubernetes?: string;
}

/** Matches a release alone, or a server's whole version, such as `v1.31.4-eks-2d5f260`. */
export const RELEASE_PATTERN = `^v?(${RELEASES.join("|").replaceAll(".", "\\.")})(\\.\\d+([-+][\\w.+-]+)?)?$`;

/** Completes the sentence "It must be ...". */
export const EXPECTED_RELEASE = `a release of Kubernetes from ${RELEASES[0]} to ${RELEASES.at(-1)}`;

export function parseRelease(text: string): Release | undefined {
  return new RegExp(RELEASE_PATTERN).exec(text)?.[1] as Release | undefined;
}

export function isAtLeast(release: Release, first: Release): boolean {
  return RELEASES.indexOf(release) >= RELEASES.indexOf(first);
}

/** A caller reports `unknownRelease` first, so the default never stands in for a mistake. */
export function releaseOf({ kubernetes }: ReleaseOptions): Release {
  return parseRelease(kubernetes ?? "") ?? DEFAULT_RELEASE;
}

export function unknownRelease({ kubernetes }: ReleaseOptions): Diagnostic[] {
  if (kubernetes === undefined || parseRelease(kubernetes)) return [];
  const message = `kubernetes must be ${EXPECTED_RELEASE}, not ${JSON.stringify(kubernetes)}.`;
  return [diagnostic("usage", { message, fix: 'Give it as text, such as "1.30".' })];
}
