// One schema with a field of each kind, a value for it, and expressions about that value. The cluster test proves
// each expectation on a real server.

const text = (maxLength) => ({ type: "string", maxLength });
const list = (items, maxItems, more) => ({ type: "array", items, maxItems, ...more });
const object = (properties, more) => ({ type: "object", properties, ...more });
const map = (additionalProperties, maxProperties) => ({ type: "object", additionalProperties, maxProperties });
const integer = { type: "integer" };
const port = object({ name: text(15), port: integer, tags: list(text(9), 7) }, { required: ["name"] });
const keyed = list(port, 5, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] });

export const SCHEMA = object({
  i: integer,
  d: { type: "number" },
  b: { type: "boolean" },
  s: text(40),
  t: text(11),
  e: { type: "string", enum: ["red", "orange-yellow"] },
  absent: text(20),
  nothing: { ...text(5), nullable: true },
  either: { "x-kubernetes-int-or-string": true, maxLength: 12 },
  wait: { type: "string", format: "duration" },
  day: { type: "string", format: "date" },
  when: { type: "string", format: "date-time" },
  blob: { ...text(24), format: "byte" },
  ints: list(integer, 10),
  words: list(text(8), 6),
  set: list(text(8), 6, { "x-kubernetes-list-type": "set" }),
  labels: map(text(30), 4),
  groups: map(list(integer, 3), 8),
  ports: keyed,
  inner: object({ s: text(25), n: integer, namespace: text(13), "a-b": integer, in: integer }),
  free: { "x-kubernetes-preserve-unknown-fields": true },
});

export const VALUE = {
  i: 7,
  d: 2.5,
  b: true,
  s: "Héllo, wörld 😀!",
  t: "a,b,,c",
  e: "red",
  nothing: null,
  either: "50%",
  wait: "1h30m",
  day: "2024-02-29",
  when: "2024-03-10T01:02:03.25+05:30",
  blob: "aGVsbG8=",
  ints: [3, 1, 2, 3],
  words: ["b", "a", "ccc"],
  set: ["x", "y"],
  labels: { app: "web" },
  groups: { g: [1, 2] },
  ports: [
    { name: "http", port: 80, tags: ["a", "b"] },
    { name: "dns", tags: [] },
  ],
  inner: { s: "in", n: -3, namespace: "ns", "a-b": 1, in: 2 },
  free: { any: [1] },
};

const lines = (strings) => strings.raw[0].trim().split("\n");

export const TRUE = lines`
self.i == 7 && self.d == 2.5 && self.b && self.i > self.d && 1u < 2 && dyn(1) == 1.0
self.i < 9 == self.b && self.i == 7 in [true]
1 < 2 == true != false
.5 + 1e1 == 10.5 && -.5 < 0.0 && 0x1F == 31 && 0xFFu == 255u && -9223372036854775808 < 0
!!self.b && --self.i == 7 && 1 - -1 == 2 && 1--1 == 2 && !(!self.b) && -(-1) == 1
r'\d' == '\\d' && r'\' == '\\' && '''a'b''' == "a'b" && '\u00e9\x41\101' == 'éAA'
b'é' == b'\xc3\xa9' && br'\n' == b'\\n' && bytes('é').size() == 2 && self.blob == b'hello'
.self.i == 7 // and a comment with ' in it
[,].size() == 0 && [1,].size() == 1 && {'a': 1,}.size() == 1
[?optional.none(), ?self.?i, 1] == [7, 1] && {?'a': self.?absent, ?('b'): self.?e} == {'b': 'red'}
self.ints.all(prototype, prototype > 0)
(self.b ? (self.b ? 1 : 2) : 3) == 1 && (false ? 1 : true ? 2 : 3) == 2
self.inner.namespace == self.inner.__namespace__ && self.inner.a__dash__b == 1 && self.inner.__in__ == 2
!has(self.absent) && !has(self.nothing) && has(self.labels.app) && !has(self.labels.x) && has(self.ports[0].port)
self.inner != null && self.wait != null && type(null) == null_type
type(self.either) == string && type(self.inner) == map && type(self.ints) == list && type(int) == type
type(self.when) == google.protobuf.Timestamp && type(ip('::1')) == net.IP && type(self.?i) == optional_type
self.either == '50%' && self.either != 50 && self.either.endsWith('%')
self.absent == 'x' || true
!(self.absent == 'x' && false)
!self.ports.all(p, p.port > 100) && [0, 1].exists(x, 1 / x == 1) && ![0, 1].all(x, 1 / x == 2)
self.ints.exists_one(x, x == 1) && !self.ints.exists_one(x, x == 3) && self.ints.filter(x, x > 2) == [3, 3]
self.ints.map(x, x > 1, x * 2) == [6, 4, 6] && self.labels.map(k, k) == ['app']
self.ints.all(i, x, self.ints[i] == x) && self.labels.exists(k, v, v == 'web') && self.words.existsOne(i, w, i == 0)
self.ints.transformList(i, x, i > 1, x + i) == [4, 6] && self.words.transformMap(i, w, w.size())[2] == 3
self.labels.transformMapEntry(k, v, {v: k}) == {'web': 'app'}
self.ports.all(p, p.tags.all(t, t != p.name))
self.set == ['y', 'x'] && ['y', 'x'] != self.set && self.words != ['a', 'b', 'ccc'] && size(self.set + ['x', 'z']) == 3
self.ports == [self.ports[1], self.ports[0]] && size(self.ports + self.ports) == 2
3 in self.ints && 'app' in self.labels && !(self.e in ['blue']) && self.i in [1, self.i]
self.?absent.orValue('x') == 'x' && self.?inner.n.value() == -3 && !self.ints[?9].hasValue() && has(self.?inner.s)
self.?i.optMap(x, x + 1) == optional.of(8) && self.?inner.optFlatMap(x, x.?s).hasValue() && self.?labels['app'].hasValue()
self.?absent.or(self.?t).hasValue() && !optional.ofNonZeroValue('').hasValue() && optional.ofNonZeroValue([0]).hasValue()
self.ints.first().value() == 3 && !self.ports[1].tags.last().hasValue() && [self.?i, optional.none()].unwrapOpt() == [7]
self.ints.sum() == 9 && self.ints.min() == 1 && self.words.max() == 'ccc' && !self.ints.isSorted() && [0.5].sum() == 0.5
self.ints.indexOf(3) == 0 && self.ints.lastIndexOf(3) == 3 && self.words.indexOf('z') == -1
sets.contains(self.ints, [1, 2]) && sets.equivalent(self.ints, [1, 2, 3]) && !sets.intersects(self.words, self.set)
self.s.size() == 15 && self.s.charAt(13) == '😀' && self.s.indexOf('!') == 14 && self.s.substring(13, 14) == '😀'
self.s.lastIndexOf('l') == 10 && self.s.indexOf('l', 4) == 10 && self.s.lastIndexOf('l', 9) == 3 && self.s.indexOf('l', 99) == -1
self.s.upperAscii() == 'HéLLO, WöRLD 😀!' && ' \u0085a\n'.trim() == 'a' && '\uffff' < '😀'
self.t.split(',') == ['a', 'b', '', 'c'] && self.t.split(',', 2) == ['a', 'b,,c'] && 'ab'.split('') == ['a', 'b'] && ''.split(',') == ['']
self.t.replace(',', '$&') == 'a$&b$&$&c' && self.t.replace(',', '', 1) == 'ab,,c' && 'ab'.replace('', '-') == '-a-b-'
self.words.join('-') == 'b-a-ccc' && strings.quote('a"\n') == '"a\\"\\n"'
'%s %d %.2f %x %X %o %b %%'.format(['a', 1, 1234.5, 'hi', 255, 8, true]) == 'a 1 1,234.50 6869 FF 10 1 %'
'%s %s'.format([[1, 'a', 2.5, null], {'k': duration('1s')}]) == '[1, "a", 2.500000, null] {"k":duration("1s")}'
self.s.matches('(?i)^h\\pL+,') && matches(self.t, 'b') && self.s.find('w[^ ]+') == 'wörld' && self.t.findAll('[a-z]*') == ['a', 'b', '', 'c']
string(1000000.0) == '1e+06' && string(0.00001) == '1e-05' && string(self.d) == '2.5' && string(self.wait) == '5400s'
int('+5') == 5 && int(-2.9) == -2 && uint(self.i) == 7u && double('1e2') == 100.0 && bool('T') && -7 % 2 == -1 && -7 / 2 == -3
string(self.when) == '2024-03-10T01:02:03.25+05:30' && self.when.getHours() == 19 && self.when.getHours('+05:30') == 1
self.day.getDayOfYear() == 59 && self.day.getDate() == 29 && self.day.getDayOfWeek() == 4 && self.day.getMonth() == 1
self.when.getHours('America/New_York') == 14 && self.when.getMilliseconds() == 250 && int(timestamp(5)) == 5
self.day + self.wait > self.day && self.when - self.day > duration('1.5h') && self.wait.getMinutes() == 90
url('HTTPS://u:p@example.com:80/a b?k=1&k=2&j#f').getQuery() == {'k': ['1', '2'], 'j': ['']}
url('https://[::1]:80/é').getHostname() == '::1' && url('/a b').getEscapedPath() == '/a%20b' && url('a://b:1').getPort() == '1'
isURL('/x') && isURL('mailto:a') && !isURL('example.com') && !isURL('http://a b') && !isURL('http://a:b') && !isURL('')
quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('1k') == quantity('1000') && sign(quantity('-1m')) == -1
quantity('2Ki').asInteger() == 2048 && !quantity('1000m').isInteger() && !quantity('1.5Gi').isInteger() && quantity('1.5k').isInteger()
quantity('1').add(2).sub(quantity('500m')).asApproximateFloat() == 2.5 && isQuantity('1e3') && !isQuantity('1K') && !isQuantity('')
ip('10.0.0.1').family() == 4 && ip('::1').isLoopback() && ip('fe80::1').isLinkLocalUnicast() && ip('10.0.0.1').isGlobalUnicast()
!isIP('01.2.3.4') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0') && !ip.isCanonical('2001:DB8::1') && string(ip('1:0:0:2:0:0:0:3')) == '1:0:0:2::3'
cidr('10.0.0.0/8').containsIP('10.1.2.3') && !cidr('10.0.0.0/8').containsIP(ip('::1')) && cidr('::/0').containsCIDR('1::/16')
cidr('10.1.2.3/8').masked() == cidr('10.0.0.0/8') && cidr('10.1.2.3/8').ip() == ip('10.1.2.3') && !isCIDR('10.0.0.0/33')
!format.dns1123Label().validate('a-1').hasValue() && format.dns1035Label().validate('1a').hasValue() && !format.named('x').hasValue()
!format.named('qualifiedName').value().validate('a.b/C_d').hasValue() && !format.dns1123LabelPrefix().validate('a-').hasValue()
semver('1.2.3-rc.2').isLessThan(semver('1.2.3-rc.10')) && semver('1.2.3+a') == semver('1.2.3') && semver('v01.2', true).minor() == 2
!isSemver('v1.2.3') && !isSemver('1.2') && !isSemver('1.2.3-01') && isSemver('1', true)
`;

/** Each makes a rule that is nested as deep as it is asked. */
export const NESTED = [
  (depth) => `${"(".repeat(depth)}true${")".repeat(depth)}`,
  (depth) => `${"!(".repeat(depth)}true${")".repeat(depth)}`,
  (depth) => `1${" + 1".repeat(depth)} > 0`,
  (depth) => `${"false ? false : ".repeat(depth)}true`,
  (depth) => `self.e${".trim()".repeat(depth)} == ''`,
  (depth) => `${"int(".repeat(depth)}1${")".repeat(depth)} == 1`,
  (depth) => `${"true && (".repeat(depth)}true${")".repeat(depth)}`,
];

/** These compile, and end in an error. */
export const FAILING = lines`
self.absent == ''
self.nothing == ''
self.labels['x'] == ''
self.ints[4] == 0
self.ints[-1] == 0
self.i / 0 == 0
self.i % 0 == 0
9223372036854775807 + self.i > 0
1u - uint(self.i) > 0u
int(self.s) == 0
int(self.d * 1e30) == 0
self.either > 1
self.ports.all(p, p.port > 0)
self.ports.exists_one(p, p.port > 0)
self.ports[1].tags.min() == ''
self.?absent.value() == ''
self.s.substring(3, 1) == ''
self.s.charAt(16) == ''
self.t.matches('(' + self.t)
self.ints.transformMapEntry(i, x, {x: i}).size() > 0
0.0 / 0.0 < 1.0
quantity('1.5').asInteger() == 1
ip(self.s).family() == 4
url(self.t).getHost() == ''
semver('1').major() == 1
self.when.getHours('Nowhere/Land') == 0
`;

export const REFUSED = {
  "rule-syntax": lines`
self.i >
self.i = 1
self.b ? self.b ? true : false : false
size(self.s,) == 1
self.i < 9223372036854775808
self.i == 0X1F
self.s == '\d'
self.inner.in == 2
has(self.labels['a'])
has(self.?absent)
self.ints.all(1, true)
self.ints.all(x, x, true)
self.ints.all(x)
self.ints.existsOne(x, x == 3)
self.s.matches('(?=a)')
self.s.findAll('(').size() == 0
self.wait < duration('1d')
self.when < timestamp('2024-01-01')
self.i == int('x')
'%d'.format([self.s]) == ''
'%s'.format([1, 2]) == ''
'%s'.format([[self.inner]]) == ''
`,
  "rule-type": lines`
self.i
self.either
self.i == self.d
self.b == self.i < 9
self.i + self.d > 0
self.s == null
self.ints == null
self.i && true
self.ports.name == ''
self.i.all(x, true)
self.ints.all(x, x)
self.inner == self.ports[0]
self.i in [1, 'a']
self.i in [1, self.either]
[?1].size() == 1
(self.b ? 1 : 'a') == 1
self.?i == 7
self.words.sum() == ''
quantity('1') < quantity('2')
quantity('1').sign() == 1
`,
  "rule-unknown-field": lines`
self.nope == 1
has(self.nope)
has(self.free)
i == 1
self.inner.a-b == 1
self.ports.all(p, p.nmae == '')
self.?inner.nope.hasValue()
`,
  "rule-unknown-function": lines`
self.ints.sort() == self.ints
self.ports.sortBy(p, p.name).size() > 0
self.s.reverse() == ''
math.greatest(1, 2) == 2
cel.bind(x, 1, x == 1)
`,
};

/** The schema of a resource whose spec is `spec`, with these rules on it. */
export function withRules(spec, ...rules) {
  const validations = rules.map((rule) => (typeof rule === "string" ? { rule } : rule));
  return object({ spec: { ...spec, "x-kubernetes-validations": validations } });
}
