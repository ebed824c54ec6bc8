// For each row of the table of releases: CRDs and resources whose outcome changes with it. The cluster test holds the
// same cases against a real server.
import { hasFeature } from "../../src/apiserver/features.js";
import { kiteCrd } from "./kite-crd.js";

const TEXT = { type: "string", maxLength: 60 };
const formatted = (format) => ({ type: "string", format });
const listOf = (items, maxItems = 10) => ({ type: "array", items, maxItems });
const INTS = listOf({ type: "integer" });
const ruled = (schema, rule) => ({ ...schema, "x-kubernetes-validations": [{ rule }] });

/** A field that only the later releases take in a CRD. `spec` is a value that it accepts. */
const allowed = (field, spec) => ({ crd: kiteCrd({ field }), spec, before: "CRD refused", after: "accepted" });
const loosened = (field, spec) => ({ crd: kiteCrd({ field }), spec, before: "refused", after: "accepted" });
const tightened = (field, spec) => ({ crd: kiteCrd({ field }), spec, before: "accepted", after: "refused" });
const badDefault = (field) => ({ crd: kiteCrd({ field }), before: "accepted", after: "CRD refused" });

/** An update of the status that keeps an invalid value. The version `seed` has no checks, so it can store one. */
function keptStatus(name) {
  const status = { type: "object", properties: { name, count: { type: "integer" } } };
  const [v1] = kiteCrd({ root: { properties: { status } }, version: { subresources: { status: {} } } }).spec.versions;
  const openAPIV3Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const seed = { name: "seed", served: true, storage: false, schema: { openAPIV3Schema } };
  const [oldStatus, newStatus] = [1, 2].map((count) => ({ name: "a", count }));
  return {
    crd: kiteCrd({ spec: { versions: [v1, seed] } }),
    oldStatus,
    newStatus,
    before: "refused",
    after: "accepted",
  };
}

function convertedAt(url) {
  const webhook = { conversionReviewVersions: ["v1"], clientConfig: { url } };
  return kiteCrd({ spec: { conversion: { strategy: "Webhook", webhook } } });
}

const LONG_CLASS = kiteCrd({ field: { type: "string", pattern: "^\\p{Letter}$" } });
const PERCENT = { "x-kubernetes-int-or-string": true, maxLength: 5 };

export const RELEASE_CASES = {
  selectableFields: [
    { crd: kiteCrd({ version: { selectableFields: [{ jsonPath: ".spec" }] } }), before: "dropped", after: "accepted" },
    { crd: kiteCrd({ version: { selectableFields: [{ jsonPath: ".x" }] } }), before: "dropped", after: "CRD refused" },
  ],
  closedBranches: [allowed({ type: "object", allOf: [{ additionalProperties: false }] }, {})],
  nameFormatsInDefaults: [badDefault({ type: "string", format: "k8s-short-name", default: "A_" })],
  longClassNamesInSomeBuilds: [{ crd: LONG_CLASS, before: "CRD refused", after: "doubtful", last: "1.34" }],
  longClassNames: [{ crd: LONG_CLASS, before: "doubtful", after: "accepted", first: "1.34" }],
  observedCrdGeneration: [
    { observedGeneration: 1 },
    { conditions: [{ type: "Established", observedGeneration: 1 }] },
  ].map((status) => ({ crd: { ...kiteCrd(), status }, before: "CRD refused", after: "accepted" })),

  networkFunctions: [
    allowed(ruled(TEXT, "isIP(self)"), "10.0.0.1"),
    allowed(ruled(TEXT, "cidr(self).prefixLength() == 8"), "10.0.0.0/8"),
    allowed(ruled(TEXT, "type(self) != net.IP"), "a"),
  ],
  checkedTemplates: [
    { crd: kiteCrd({ field: ruled(TEXT, "'%d'.format([self]) == ''") }), before: "accepted", after: "CRD refused" },
  ],
  mixedTypesInFormat: [allowed(ruled(TEXT, "'%d'.format([[1, self].size()]) == '2'"), "a")],
  chainedOptionalMaps: [allowed(ruled(INTS, "self[?0].optMap(x, x + 1).optMap(x, x * 2).orValue(0) == 4"), [1])],
  formatFunctions: [allowed(ruled(TEXT, "!format.dns1123Label().validate(self).hasValue()"), "a")],
  unescapedReservedWords: ["self.namespace == 'a'", "has(self.namespace)", "self.?namespace.hasValue()"].map((rule) =>
    allowed(ruled({ type: "object", properties: { namespace: TEXT } }, rule), { namespace: "a" }),
  ),
  twoVariableMacros: ["self.all(i, v, i < v)", "self.transformList(i, v, i).size() == 1"].map((rule) =>
    allowed(ruled(INTS, rule), [5]),
  ),
  optionalListFunctions: ["self.first().hasValue()", "optional.unwrap([self[?0]]).size() == 1"].map((rule) =>
    allowed(ruled(INTS, rule), [5]),
  ),
  semverFunctions: [allowed(ruled(TEXT, "semver(self).major() == 1"), "1.2.3")],
  listFunctions: ["self.sort() == [1, 2]", "self.sortBy(x, -x) == self", "lists.range(2).size() == 2"].map((rule) =>
    allowed(ruled(INTS, rule), [2, 1]),
  ),

  libraryEqualityCost: [
    allowed(ruled(TEXT, "url(self) == url('https://a')"), "https://a"),
    allowed(ruled(TEXT, "quantity(self) == quantity('1k')"), "1000"),
  ],
  computedSizes: [
    allowed(ruled(TEXT, "dyn(self).matches('a')"), "a"),
    allowed(ruled(INTS, "self[?0] == self[?1]"), [1, 1]),
  ],
  intOrStringLength: [allowed(listOf(ruled(PERCENT, "type(self) == int || self.matches('^[0-9]+%$')"), 500), ["5%"])],

  searchPastEnd: [
    loosened(ruled(TEXT, "self.indexOf('a') < 0"), ""),
    loosened(ruled(TEXT, "self.lastIndexOf('a', 5) < 0"), "b"),
  ],
  unmaskedRanges: [{ ...loosened(ruled(TEXT, "cidr('10.0.0.0/8').containsCIDR(self)"), "10.1.0.0/16"), first: "1.31" }],
  lastIndexInEmptyString: [loosened(ruled(TEXT, "self.lastIndexOf('a') < 0"), "")],

  emailAtAddress: [loosened(formatted("email"), "ada@[192.0.2.1]")],
  shortIpv6Groups: [
    tightened(formatted("ipv6"), "2001:00db8::1"),
    { ...tightened(ruled(TEXT, "isCIDR(self)"), "2001:00db8::/32"), first: "1.31" },
  ],
  checkedUrlBrackets: [
    tightened(formatted("uri"), "https://[a]/"),
    tightened(ruled(TEXT, "isURL(self)"), "https://[a]/"),
    { crd: convertedAt("https://[a]/"), before: "accepted", after: "CRD refused" },
  ],
  strictUrlHosts: [
    tightened(formatted("uri"), "https://a:80:80/"),
    tightened(formatted("uri"), "ftp://a[::1]:80/"),
    tightened(ruled(TEXT, "url(self).getPort() == '80'"), "http://a:80:80/"),
    { ...tightened(ruled(TEXT, "!format.uri().validate(self).hasValue()"), "http://::1/"), first: "1.32" },
  ],
  bareMacAddresses: [loosened(formatted("mac"), "00005e005301")],

  statusRatcheting: [keptStatus({ type: "string", minLength: 2 }), keptStatus(ruled(TEXT, "self != 'a'"))],
  nameFormats: [tightened({ type: "string", format: "k8s-long-name" }, "A_")],
  numberRanges: [
    tightened({ type: "integer", format: "int32" }, 2 ** 31),
    tightened({ type: "integer", format: "int32", maximum: 2 ** 31 }, 1),
    tightened({ type: "integer", minimum: 0.5 }, 1),
    tightened({ type: "number", format: "float" }, 1e39),
    badDefault({ type: "integer", format: "int32", default: 2 ** 31 }),
  ],
  formatsByType: [tightened({ type: "boolean", format: "date" }, "2024-02-29")],
};

/** The cases that say something about a release, each with its outcome there. */
export function casesFor(release) {
  return Object.entries(RELEASE_CASES).flatMap(([feature, cases]) =>
    cases
      .map((each, index) => ({
        ...each,
        feature,
        index,
        outcome: each[hasFeature(release, feature) ? "after" : "before"],
      }))
      .filter(({ first = release, last = release }) => first <= release && release <= last),
  );
}

export function kite(parts, version = "v1") {
  return { apiVersion: `example.com/${version}`, kind: "Kite", metadata: { name: "k" }, ...parts };
}
