// The releases of Kubernetes whose validation crdgen reproduces. apiserver/features.ts says how they differ.
import { type Diagnostic, diagnostic } from "./diagnostic.js";

export const RELEASES = ["1.30", "1.31", "1.32", "1.33", "1.34", "1.35", "1.36", "1.37"] as const;

export type Release = (typeof RELEASES)[number];

const NEWEST_RELEASE = RELEASES.at(-1) as Release;

export const DEFAULT_RELEASE: Release = "1.34";

export interface ReleaseOptions {
  /**
   * The release of Kubernetes to check against, from `"1.30"` on. One after `"1.37"` is treated as that one. It changes
   * no generated file. Default: `"1.34"`.
   */
  readonly kubernetes?: string;
}

/** Matches a release from 1.30 to 1.99 alone, or a server's whole version, such as `v1.31.4-eks-2d5f260`. */
export const RELEASE_PATTERN = String.raw`^v?(1\.[3-9]\d)(\.\d+([-+][\w.+-]+)?)?$`;

/** Completes the sentence "It must be ...". */
export const EXPECTED_RELEASE = `a release of Kubernetes from ${RELEASES[0]} on`;

function releaseNamedBy(text: string): string | undefined {
  return new RegExp(RELEASE_PATTERN).exec(text)?.[1];
}

/** Returns the newest release of the table for a newer one. */
export function parseRelease(text: string): Release | undefined {
  const named = releaseNamedBy(text);
  return named === undefined ? undefined : (RELEASES.find((release) => release === named) ?? NEWEST_RELEASE);
}

export function isAtLeast(release: Release, first: Release): boolean {
  return RELEASES.indexOf(release) >= RELEASES.indexOf(first);
}

/** A caller reports `unknownRelease` first, so the default never hides a mistake. */
export function releaseOf({ kubernetes }: ReleaseOptions): Release {
  return parseRelease(kubernetes ?? "") ?? DEFAULT_RELEASE;
}

/** An error for text that is not a release, and an info for a release that is newer than the table. */
export function unknownRelease({ kubernetes }: ReleaseOptions): Diagnostic[] {
  if (kubernetes === undefined) return [];
  const named = releaseNamedBy(kubernetes);
  if (named !== undefined) {
    const message = `Kubernetes ${named} is treated as ${NEWEST_RELEASE}, the newest release that crdgen knows.`;
    return parseRelease(named) === named ? [] : [diagnostic("newer-release", { message })];
  }
  const message = `kubernetes must be ${EXPECTED_RELEASE}, not ${JSON.stringify(kubernetes)}.`;
  return [diagnostic("usage", { message, fix: 'Give it as text, such as "1.30".' })];
}
