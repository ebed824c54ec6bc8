// Splits names into words, and builds names from words.
import { groupBy } from "../../../core/order.js";

const ACRONYMS = new Set(
  `acl acme api aws ca cidr cors cpu csi csr dns fc gce gcp gpu grpc hmac hpa html http https iam id ip iscsi jks jmx json
   jvm jwt kms ldap mtls nfs oidc os pdb pkcs pvc rbac rbd rfc sasl scm se sql ssh ssl tcp tls ttl udp ui uid uri url uuid vm vpc xml
   yaml`.split(/\s+/),
);

const SINGULAR_ENDINGS: readonly (readonly [ending: RegExp, singular: string])[] = [
  [/^(Alias|Status|Address|Class|Process|Ingress|Prefix|Suffix|Index|Box|Bus)es$/, "$1"],
  [/^(Series|Kubernetes|Alias|Redis|Prometheus|Postgres|Always)$/, "$1"],
  [/^(Cache|Cookie)s$/, "$1"],
  [/^Children$/, "Child"],
  [/ies$/, "y"],
  [/(ch|sh|ss)es$/, "$1"],
  [/([^sui])s$/, "$1"],
];

function capitalised(word: string): string {
  const [, stem = "", ending = ""] = /^(.*?)(s?\d*)$/.exec(word.toLowerCase()) ?? [];
  const whole = word.replace(/\d+$/, "").toLowerCase();
  if (ACRONYMS.has(whole)) return word.toUpperCase();
  return ACRONYMS.has(stem) ? stem.toUpperCase() + ending : word.charAt(0).toUpperCase() + word.slice(1);
}

/** `caBundleURLs` is ca, Bundle and URLs. Whatever is not an ASCII letter or digit only divides words. */
export function split(name: string): string[] {
  return name.match(/(?:[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+)\d*|\d+/g) ?? [];
}

export function wordsOf(name: string): string[] {
  return split(name).map(capitalised);
}

export function singular(words: readonly string[]): string[] {
  const last = words.at(-1) ?? "";
  if (last === "List" && words.length > 1) return words.slice(0, -1);
  const rule = SINGULAR_ENDINGS.find(([ending]) => ending.test(last));
  return rule ? [...words.slice(0, -1), last.replace(...rule)] : [...words];
}

/** Joins two names, and writes their overlap once: MachineTemplate and TemplateSpec give MachineTemplateSpec. */
export function joinOverlapping(first: readonly string[], second: readonly string[]): string {
  const overlap = first.findIndex((_, start) => first.slice(start).every((word, index) => word === second[index]));
  return [...(overlap === -1 ? first : first.slice(0, overlap)), ...second].join("");
}

/** The longest suffix that more than half of the names have. */
export function usualSuffix(names: readonly (readonly string[])[]): readonly string[] {
  const endings = names.flatMap((words) => words.map((_, start) => words.slice(start)));
  const usual = [...groupBy(endings, (words) => words.join(" ")).values()].filter(
    (alike) => alike.length > names.length / 2,
  );
  return usual.map(([words]) => words).sort((a, b) => b.length - a.length)[0] ?? [];
}

/** The longest run of words that all of the names have. Of two, the later wins, since a name ends with its noun. */
export function sharedWords([first = [], ...others]: readonly (readonly string[])[]): readonly string[] {
  const isInAll = (run: readonly string[]): boolean =>
    others.every((words) => ` ${words.join(" ")} `.includes(` ${run.join(" ")} `));
  const runs = first.flatMap((_, start) =>
    first.slice(start).map((_word, last) => first.slice(start, start + last + 1)),
  );
  return runs.filter(isInAll).reduce<readonly string[]>((best, run) => (run.length >= best.length ? run : best), []);
}
