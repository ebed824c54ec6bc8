// Upstream: none
// Adds to an error the first release that would accept the CRD. It is found by running the checks of later releases, so
// it works for costs and defaults as well as for functions.
import { CATALOGUE } from "../core/catalogue/index.js";
import { type Finding, isError } from "../core/finding.js";
import { canonicalText } from "../core/json.js";
import { isAtLeast, type Release, RELEASES } from "../core/release.js";

const placeOf = ({ at }: Finding): string => canonicalText(at);

function acceptedBy<Found extends Finding>(finding: Found, release: Release): Found {
  // A rule's own message may lack its full stop.
  const sentence = finding.message.replace(/(?<![.?!])$/, ".");
  const advice = `If none of your servers is older than ${release}, pass --kubernetes ${release} or set it in crdgen.yaml.`;
  return {
    ...finding,
    message: `${sentence} The first release that accepts it is Kubernetes ${release}.`,
    fix: `${finding.fix ?? CATALOGUE[finding.code].fix} ${advice}`,
  };
}

/** What `findingsIn` gives for the release. If that has errors, each of the later `candidates` is tried in turn. */
export function namingFirstRelease<Found extends Finding>(
  release: Release,
  findingsIn: (release: Release) => Found[],
  candidates: readonly Release[] = RELEASES,
): Found[] {
  let findings = findingsIn(release);
  const open = new Set(findings.filter(isError));
  const places = new Set([...open].map(placeOf));
  for (const later of candidates.filter((each) => !isAtLeast(release, each))) {
    if (open.size === 0) break;
    const errors = findingsIn(later).filter(isError);
    const refused = new Set(errors.map(placeOf));
    // An error about the total cost is reported at the costliest rule, which may be another one in a later release.
    const moved = new Set(errors.filter((error) => !places.has(placeOf(error))).map(({ code }) => code));
    findings = findings.map((finding) => {
      const isAccepted = !refused.has(placeOf(finding)) && !moved.has(finding.code);
      return isAccepted && open.delete(finding) ? acceptedBy(finding, later) : finding;
    });
  }
  return findings;
}
