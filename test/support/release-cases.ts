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
const forbidden = (field) => ({ crd: kiteCrd({ field }), before: "accepted", after: "CRD refused" });

/** A CRD with a second version, `seed`, which has no checks and so can store an invalid value. */
export function seededCrd(parts) {
  const openAPIV3Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const seed = { name: "seed", served: true, storage: false, schema: { openAPIV3Schema } };
  return kiteCrd({ spec: { versions: [...kiteCrd(parts).spec.versions, seed] } });
}

/** An update of the status that keeps an invalid value. */
function keptStatus(name) {
  const status = { type: "object", properties: { name, count: { type: "integer" } } };
  const [oldStatus, newStatus] = [1, 2].map((count) => ({ name: "a", count }));
  return {
    crd: seededCrd({ root: { properties: { status } }, version: { subresources: { status: {} } } }),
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
const objectOf = (properties, more) => ({ type: "object", properties, ...more });
const setOf = (items) => ({ ...listOf(items), "x-kubernetes-list-type": "set" });
const keyedBy = (...keys) => ({
  ...listOf(objectOf(Object.fromEntries(keys.map((key) => [key, TEXT])), { required: keys })),
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": keys,
});
const ATOMIC = objectOf({ a: TEXT }, { "x-kubernetes-map-type": "atomic" });
const TIMED = objectOf({ timeout: formatted("duration"), "max-age": TEXT });
const TIMES = { timeout: "1s", "max-age": "a" };

/** A rule on the root whose cost is the square of the length of a name. */
const squaring = (name, metadata) =>
  kiteCrd({
    root: ruled(objectOf(metadata && { metadata }), `self.metadata.${name}.contains(self.metadata.${name})`),
  });

const PERCENT = { "x-kubernetes-int-or-string": true, maxLength: 5 };

export const RELEASE_CASES = {
  selectableFields: [
    { crd: kiteCrd({ version: { selectableFields: [{ jsonPath: ".spec" }] } }), before: "dropped", after: "accepted" },
    { crd: kiteCrd({ version: { selectableFields: [{ jsonPath: ".x" }] } }), before: "dropped", after: "CRD refused" },
  ],
  closedBranches: [allowed({ type: "object", allOf: [{ additionalProperties: false }] }, {})],
  nameFormatsInDefaults: [forbidden({ type: "string", format: "k8s-short-name", default: "A_" })],
  longClassNamesInSomeBuilds: [{ crd: LONG_CLASS, before: "CRD refused", after: "doubtful", last: "1.34" }],
  longClassNames: [{ crd: LONG_CLASS, before: "doubtful", after: "accepted", first: "1.34" }],
  observedCrdGeneration: [
    { observedGeneration: 1 },
    { conditions: [{ type: "Established", observedGeneration: 1 }] },
  ].map((status) => ({ crd: { ...kiteCrd(), status }, before: "CRD refused", after: "accepted" })),
  structuralExamples: [
    {
      crd: kiteCrd({ root: objectOf({ metadata: { type: "object", example: { name: "k" } } }) }),
      before: "accepted",
      after: "CRD refused",
    },
    forbidden({
      "x-kubernetes-int-or-string": true,
      anyOf: [{ type: "integer", externalDocs: { url: "https://example.com" } }, { type: "string" }],
    }),
  ],
  nonScalarSetWarning: [ATOMIC, INTS].map((items) => ({
    crd: kiteCrd({ field: setOf(items) }),
    before: "accepted",
    after: "warned",
  })),

  networkFunctions: [
    allowed(ruled(TEXT, "isIP(self)"), "10.0.0.1"),
    allowed(ruled(TEXT, "cidr(self).prefixLength() == 8"), "10.0.0.0/8"),
    allowed(ruled(TEXT, "type(self) != net.IP"), "a"),
  ],
  checkedTemplates: [forbidden(ruled(TEXT, "'%d'.format([self]) == ''"))],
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
  quotedFieldNames: [
    ...["self.`a.io/b-c` == 'x'", "has(self.`a.io/b-c`)", "self.?`a.io/b-c`.hasValue() ? true : false"].map((rule) =>
      allowed(ruled({ type: "object", additionalProperties: TEXT }, rule), { "a.io/b-c": "x" }),
    ),
    allowed(ruled(objectOf({ in: TEXT }), "self.`in`.size() == 1"), { in: "x" }),
  ],
  scopedNames: [
    { ...allowed(ruled(listOf(objectOf({ IP: TEXT })), "self.all(net, net.IP == 'a')"), [{ IP: "a" }]), first: "1.31" },
    forbidden(ruled(INTS, "self.all(x, .x > 0)")),
  ],
  noDurationOfInt: [forbidden(ruled({ type: "integer" }, "duration(self) > duration('1s')"))],

  libraryEqualityCost: [
    allowed(ruled(TEXT, "url(self) == url('https://a')"), "https://a"),
    allowed(ruled(TEXT, "quantity(self) == quantity('1k')"), "1000"),
  ],
  computedSizes: [
    allowed(ruled(TEXT, "dyn(self).matches('a')"), "a"),
    allowed(ruled(INTS, "self[?0] == self[?1]"), [1, 1]),
  ],
  intOrStringLength: [allowed(listOf(ruled(PERCENT, "type(self) == int || self.matches('^[0-9]+%$')"), 500), ["5%"])],
  boundedNames: [squaring("name"), squaring("generateName"), squaring("name", objectOf({ name: TEXT }))].map((crd) => ({
    crd,
    before: "CRD refused",
    after: "accepted",
  })),
  globalMatchesCost: [forbidden(listOf(ruled({ type: "string" }, "matches(self, 'a')"), 100))],
  chargeByAffix: ["startsWith", "endsWith"].map((name) =>
    loosened(ruled({ type: "string" }, `[${Array(60).fill("'a'")}].all(x, self.${name}('a'))`), "a".repeat(200_000)),
  ),
  negativeDepthCharge: [
    { ...tightened(ruled(TEXT, "lists.range(600000).flatten(-1).size() == 0 || true"), "a"), first: "1.35" },
  ],

  searchPastEnd: [
    loosened(ruled(TEXT, "self.indexOf('a') < 0"), ""),
    loosened(ruled(TEXT, "self.lastIndexOf('a', 5) < 0"), "b"),
  ],
  unmaskedRanges: [{ ...loosened(ruled(TEXT, "cidr('10.0.0.0/8').containsCIDR(self)"), "10.1.0.0/16"), first: "1.31" }],
  lastIndexInEmptyString: [loosened(ruled(TEXT, "self.lastIndexOf('a') < 0"), "")],
  correctedListOperations: [
    tightened(ruled(setOf(TEXT), "self == ['a', 'a']"), ["a", "b"]),
    tightened(ruled(keyedBy("name"), "self == [self[0], self[0]]"), [{ name: "a" }, { name: "b" }]),
    loosened(ruled(setOf(TEXT), "(self + ['b']).size() == 2 && (self + ['b']).size() == 2"), ["a"]),
    loosened(ruled(setOf(ATOMIC), "self == self || true"), [{ a: "a" }]),
    loosened(ruled(listOf(formatted("duration")), "(self + self)[1] == duration('1s')"), ["1s"]),
    loosened(ruled(listOf(INTS), "(self + [[1]])[1][0] == 1"), [[2]]),
    loosened(ruled(keyedBy("namespace"), "(self + [self[0]])[1].__namespace__ == 'b'"), [
      { namespace: "a" },
      { namespace: "b" },
    ]),
  ],
  typedOptionals: [
    loosened(ruled(TIMED, "optional.of(self).timeout.value() == duration('1s')"), TIMES),
    loosened(ruled(TIMED, "[optional.of(self)].all(x, has(x.value().max__dash__age))"), TIMES),
    loosened(ruled(TIMED, "optional.of(1).optMap(x, self).value().timeout == duration('1s')"), TIMES),
  ],
  checkedFallbacks: [tightened(ruled(TEXT, "dyn(self).orValue('b') == 'a'"), "a")],
  checkedEmptySearch: [
    loosened(ruled(TEXT, "self.indexOf('', 5) == 1"), "a"),
    tightened(ruled(TEXT, "self.lastIndexOf('', -1) == -1"), "a"),
  ],
  checkedListRange: [
    tightened(ruled(TEXT, "lists.range(-1).size() == 0"), "a"),
    loosened(ruled(TEXT, "lists.range(1000001).size() == 0 || true"), "a"),
  ].map((each) => ({ ...each, first: "1.35" })),
  unchangedQuantities: [loosened(ruled(TEXT, "[quantity(self)].all(q, q.add(1).isGreaterThan(q))"), "1.5Gi")],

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
    forbidden({ type: "integer", format: "int32", default: 2 ** 31 }),
  ],
  formatsByType: [tightened({ type: "boolean", format: "date" }, "2024-02-29")],
  nearestIntegers: [
    ...[0.29, -0.07].map((value) => loosened({ type: "number", multipleOf: 0.01 }, value)),
    loosened({ "x-kubernetes-int-or-string": true }, 2.9999999999),
    tightened({ "x-kubernetes-int-or-string": true }, 1.0000000015),
  ],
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
