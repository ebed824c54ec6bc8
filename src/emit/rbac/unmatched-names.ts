// The server takes any text as a group or a resource of a role or a webhook, and then it may match no request.
// Other projects' resources are unknown here, so a name is a mistake only if it cannot exist or a known one is meant.
import { isNearGroup } from "../../apiserver/admission/unknown-group.js";
import { showJson } from "../../core/json.js";
import { isDnsSubdomain } from "../../core/names.js";
import { didYouMean, nearMiss } from "../../core/suggest.js";
import { BUILT_IN_RESOURCES, DISCOVERED_RESOURCES } from "./built-in-resources.js";
import type { KnownResource } from "./known-resource.js";

/** The end of a sentence that starts with the marker's name, and a fix. */
export type Mistake = readonly [problem: string, fix: string];

interface Names {
  readonly groups?: readonly string[];
  readonly resources?: readonly string[];
}

const isPossibleGroup = (group: string): boolean => group === "" || group === "*" || isDnsSubdomain(group);
const showGroup = (group: string): string => (group === "" ? "the core group" : `the group ${group}`);

const hasGroup = (known: readonly KnownResource[], group: string): boolean =>
  known.some((each) => each.group === group);

/** No CRD can be in one of Kubernetes' groups, or in a group without a dot. */
const canBeCustom = (group: string): boolean => group.includes(".") && !hasGroup(BUILT_IN_RESOURCES, group);

/** As in `exmaple.com`, `kites.example.com` or `apps.k8s.io`. */
function isTypoFor(written: string, { group, plural }: KnownResource): boolean {
  const lengthened = [`${plural}.${group}`, `${group || "core"}.k8s.io`];
  return lengthened.includes(written) || (group !== "" && isNearGroup(written, group));
}

/** The resources that a marker's groups and one of its resources name. `*` names none in particular. */
export function resourcesNamed(
  groups: readonly string[],
  plural: string,
  known: readonly KnownResource[],
): KnownResource[] {
  return known.filter((each) => each.plural === plural && groups.includes(each.group));
}

/** Whether a group may have a resource of its own with the same name, in another project or in a later release. */
function mayHaveNamesake(group: string, resource: KnownResource, own: readonly KnownResource[]): boolean {
  if (isTypoFor(group, resource)) return false;
  return resource.crd ? group.includes(".") && !hasGroup(own, group) : canBeCustom(group);
}

/** For a name that none of the groups is known to have. */
function wrongName(groups: readonly string[], name: string, own: readonly KnownResource[]): Mistake[] {
  const problem = `names the resource ${name}, which is not in ${groups.map(showGroup).join(" or ")}`;
  const isNamed = ({ plural, otherNames }: KnownResource): boolean => plural === name || otherNames.includes(name);
  const hasForeignGroup = groups.some((group) => canBeCustom(group) && !hasGroup(own, group));
  const siblings = hasForeignGroup ? [] : [...own, ...BUILT_IN_RESOURCES].filter(({ group }) => groups.includes(group));
  const elsewhere = [...own, ...DISCOVERED_RESOURCES].find(
    (each) => isNamed(each) && !groups.some((group) => mayHaveNamesake(group, each, own)),
  );
  const alias = siblings.find(isNamed);
  if (elsewhere && !alias) return [[problem, `Name ${elsewhere.plural} in the group ${showJson(elsewhere.group)}.`]];
  const plurals = siblings.map(({ plural }) => plural);
  const meant = alias?.plural ?? nearMiss(name, plurals);
  return meant === undefined ? [] : [[problem, `Did you mean ${meant}? Only a resource's plural matches.`]];
}

/** With `resources: "*"` there is no name to go by, so only a typo for a known group is a mistake. */
function* wrongGroups(groups: readonly string[], own: readonly KnownResource[]): Generator<Mistake> {
  const known = [...own, ...BUILT_IN_RESOURCES];
  for (const group of groups.filter((written) => !hasGroup(known, written))) {
    const meant = known.find((each) => isTypoFor(group, each))?.group;
    if (meant !== undefined && !groups.includes(meant))
      yield [`names the group ${group}, which is not known`, `Did you mean ${showJson(meant)}?`];
  }
}

/** `presumed` are the subresources that pass on any resource. */
function wrongSubresource(
  resource: string,
  subresource: string,
  named: readonly KnownResource[],
  presumed: readonly string[],
): Mistake[] {
  const isOwn = named.length > 0 && named.every(({ crd }) => crd);
  const listed = named.flatMap(({ subresources }) => subresources);
  const existing = [...listed, ...presumed, ...(isOwn ? [] : ["status", "scale"])];
  if (existing.includes(subresource)) return [];
  const typo = didYouMean(subresource, existing);
  const fix = typo ?? (isOwn ? "Remove it, or give the kind that subresource." : undefined);
  return fix === undefined ? [] : [[`names ${resource}, but there is no such subresource`, fix]];
}

/**
 * A marker names each of its resources in each of its groups, and people rely on the pairs that exist. So a resource is
 * a mistake only if it is in none of the groups.
 */
export function* unmatchedNames(
  { groups = [], resources = [] }: Names,
  own: readonly KnownResource[],
  presumedSubresources: readonly string[],
): Generator<Mistake> {
  for (const group of groups.filter((each) => !isPossibleGroup(each)))
    yield [
      `names the group ${showJson(group)}, which cannot exist`,
      'Write a group without its version, as in apps. The core group is "".',
    ];
  const isCheckable = groups.length > 0 && groups.every(isPossibleGroup) && !groups.includes("*");
  for (const resource of resources) {
    const [, name, subresource] = /^(\*|[a-z\d.-]+)(?:\/(.+))?$/.exec(resource) ?? [];
    if (name === undefined) {
      const meant = own.find(({ otherNames }) => otherNames.includes(resource.toLowerCase()))?.plural ?? "deployments";
      yield [
        `names the resource ${showJson(resource)}, which cannot exist`,
        `Write a plural in lower case, as in ${meant}.`,
      ];
      continue;
    }
    if (!isCheckable) continue;
    const named = resourcesNamed(groups, name, [...own, ...BUILT_IN_RESOURCES]);
    if (name === "*") yield* wrongGroups(groups, own);
    if (name !== "*" && named.length === 0) yield* wrongName(groups, name, own);
    else if (subresource !== undefined && subresource !== "*")
      yield* wrongSubresource(resource, subresource, named, presumedSubresources);
  }
}
