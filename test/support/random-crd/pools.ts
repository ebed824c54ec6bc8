// Values on both sides of each of the server's rules.
const words = (text) => text.trim().split(/\s+/);

export const JUNK = [null, "", "a", 0, -1, 1.5, 2 ** 31, 1e19, true, false, [], {}, [null], ["a"], [{}], { a: 1 }];

export const NAMES = [
  ...words("a kites Kite KiteList kite-2 2kite kite- -kite ki_te ki.te ki/te é v1 v2 v1beta1 all"),
  ...["", "a b", "a\n", "k".repeat(59), "k".repeat(60), "k".repeat(63), "k".repeat(64)],
];

export const GROUPS = [
  ...words("a.b example Example.com a..b a.b. -a.b 1.2 k8s.io a.k8s.io x-k8s.io kubernetes.io a.kubernetes.io"),
  ...["", `${"g".repeat(70)}.com`, `${"g".repeat(243)}.com`, `${"g".repeat(244)}.com`],
];

export const URL_PARTS = [
  words("https:// https:// https:// https:// HTTPS:// http:// https:/ https: // /"),
  ["", "", "", "", "", "", "u@", "u:p@", "@"],
  [...words("h.invalid h.invalid h.invalid H h:8443 h: h:x :1 h_h h%41 é [2001:db8::1] [2001:db8::1]:1 [h"), "", "h h"],
  ["", "", "/", "/a/b", "/a b", "/%zz", "/%41", "//", "/\t"],
  ["", "", "", "", "?", "?a=b", "#", "#a", "?#", "#%zz"],
];

export const SERVICE_PATHS = ["", ...words("/ // /a /a/ /a// a ab /a/b /A /a.b/c-d /a_b /a//b /-a /a?b")];

export const PATHS = [
  ...words(`.spec.color .spec.replicas .status.replicas .spec .spec. .status. . .. spec.color .spec.nothing .kind
    .metadata.name .metadata .spec['color'] .spec.color. .spec..color .spec.'x.y' .spec.x.y .spec.a-b .spec.name
    .spec.size .spec.port.key .spec.name.name .spec.items[0] .spec.constructor .spec[ {.spec} .specs.a $.spec.color`),
  "",
];

export const PATTERN_PARTS = words(String.raw`
  a b . ^ $ | * + ? ( ) [ ] { } - (a) (?:a) (?i) (?i:a) (?P<n>a) (?<m>a) (?=a) (?!a) (?<=a) (?#a) (?>a) (?x) (?-s) (?U)
  [a-z] [z-a] [^a] [^] []a] [[:alpha:]] [[:nope:]] [\d-z] [a-\d] [\b] {2} {2,} {,2} {3,2} {1000} {1001} {40} *? ++
  \d \w \s \b \B \A \z \Z \1 \0 \12 \8 \e \a \f \v \h \K \C \Q \E \x41 \x4 \x{41} \x{110000} \u0041 \pL \PL \p{Lu}
  \p{Greek} \p{^Greek} \p{Letter} \p{Nope} \p{Any} \p{greek} \pl \p{Decimal_Number} \P{ASCII} \/ \- \_ \. \\ é \é 😀`);

const RULES = [
  ...[
    "true",
    "1",
    "",
    " ",
    "self ==",
    "self == self",
    "self == oldSelf",
    "self > 0",
    "self.size() > 0",
    "true &&\ntrue",
  ],
  ...["has(self.name)", "has(self.nothing)", "self.replicas >= 0", "self.color == 1", "has(self.a__dash__b)"],
  ...["self.all(x, x == x)", "self.all(x, self.all(y, x == y))", "self.contains(self)", "self.matches('(')", "false"],
  ...["self.metadata.name != ''", "self.kind == 'Pod'", "!oldSelf.hasValue()", "type(self) == string", "nothing(self)"],
];

const RULE_EXTRAS = [
  ...Array(8).fill({}),
  ...["no", " ", "a\nb"].map((message) => ({ message })),
  ...["'no'", "1", " ", "self"].map((messageExpression) => ({ messageExpression })),
  ...["FieldValueForbidden", "Nope", ""].map((reason) => ({ reason })),
  ...[".name", ".color", "['a-b']", "name", ".nothing"].map((fieldPath) => ({ fieldPath })),
  ...[true, false].map((optionalOldSelf) => ({ optionalOldSelf })),
];

export const randomRule = (dice) => ({ rule: dice.pick(RULES), ...dice.pick(RULE_EXTRAS) });

const COUNTS = [0, 1, 2, 100, -1];
const BOUNDS = [0, 2, 3, -5, 2.5, 2 ** 31, 1e19];
const FLAGS = [true, true, false];
const SCHEMAS = [{}, { type: "string" }, { minLength: 1 }, { required: ["name"] }, { type: "string", const: 1 }];
const INT_OR_STRING = [{ type: "integer" }, { type: "string" }];

export const BRANCHES = [
  ...SCHEMAS,
  ...[{ enum: ["a", 2] }, { maximum: 3 }, { pattern: "^a" }, { format: "ipv4" }, { anyOf: INT_OR_STRING }],
  ...[{ items: {} }, { items: { minLength: 1 } }, { not: { required: ["size"] } }, { additionalProperties: false }],
  ...words("name spec metadata nothing").map((name) => ({ properties: { [name]: {} } })),
  ...words("color nothing").map((name) => ({ properties: { spec: { anyOf: [{ properties: { [name]: {} } }] } } })),
];

const JUNCTORS = [[], INT_OR_STRING, INT_OR_STRING.toReversed(), ...BRANCHES.map((branch) => [branch])];

export const KEYWORDS = {
  type: [...words("string integer number boolean array object null String"), ""],
  format: words("int32 int64 float byte date date-time duration uuid email ipv4 hostname uri k8s-short-name nope"),
  title: ["t", ""],
  description: ["d", ""],
  example: JUNK,
  default: [...JUNK, "abc", 2, 3, "A/b", { apiVersion: "v1", kind: "K" }, { name: "a" }],
  externalDocs: [{}, { url: "nope" }, { link: "a" }],
  nullable: FLAGS,
  enum: [[], ["a"], [2, 4], [null], ["a", "a"], [{}], [true]],
  ...Object.fromEntries(words("minimum maximum multipleOf").map((keyword) => [keyword, BOUNDS])),
  ...Object.fromEntries(words("exclusiveMinimum exclusiveMaximum uniqueItems").map((keyword) => [keyword, FLAGS])),
  ...Object.fromEntries(
    words("minLength maxLength minItems maxItems minProperties maxProperties").map((keyword) => [keyword, COUNTS]),
  ),
  pattern: ["", "^a", "^b", "("],
  items: [...SCHEMAS, [], [{ type: "string" }], "a", true],
  properties: [{}, { name: { type: "string" } }, { name: {} }, { name: null }, { kind: { type: "integer" } }],
  additionalProperties: [...SCHEMAS, true, false, true, false],
  required: [[], ["name"], ["id"], ["nothing"], ["name", "name"]],
  ...Object.fromEntries(words("allOf anyOf oneOf").map((keyword) => [keyword, JUNCTORS])),
  not: BRANCHES,
  "x-kubernetes-preserve-unknown-fields": FLAGS,
  "x-kubernetes-embedded-resource": FLAGS,
  "x-kubernetes-int-or-string": FLAGS,
  "x-kubernetes-list-type": ["atomic", "set", "map", "Map", ""],
  "x-kubernetes-list-map-keys": [[], ["id"], ["name"], ["id", "id"], ["id", "size"], ["constructor"]],
  "x-kubernetes-map-type": ["atomic", "granular", "set", ""],
  "x-kubernetes-validations": [[], [{ rule: "true" }]],
};

export const FOREIGN_KEYWORDS = {
  id: ["a", ""],
  $schema: ["a", ""],
  $ref: ["#/a", ""],
  definitions: [{}, { a: {} }],
  patternProperties: [{}, { a: {} }],
  dependencies: [{}, { a: ["b"] }, null],
  additionalItems: [true, false, {}, null],
  const: [1, null],
  Type: ["string"],
  "x-vendor": [true],
};

const OWNER = { apiVersion: "v1", kind: "Namespace", name: "a", uid: "1" };
const KEYS = [...words("a a.b/c A/b a/b/c /a a_b -a Example.com/a"), "", "k".repeat(64)];
const TEXT_MAPS = KEYS.flatMap((key) => ["a", "", "a b"].map((value) => ({ [key]: value })));

export const METADATA = {
  name: ["", "kites", "Kites.example.com", "other.example.com"],
  generateName: ["", "kites-", "kites.example.com"],
  namespace: ["", "default", "Not Valid"],
  generation: [0, 5, -1, "1"],
  creationTimestamp: [null, "2024-02-29T12:00:00Z", "2023-02-29T12:00:00Z", "yesterday", ""],
  uid: ["a"],
  labels: [...TEXT_MAPS, { a: 1 }, { a: null }],
  annotations: [...TEXT_MAPS, { a: true }],
  finalizers: [...KEYS.map((key) => [key]), ["orphan", "foregroundDeletion"]],
  ownerReferences: [
    [OWNER],
    [{ ...OWNER, uid: "" }],
    [{ ...OWNER, kind: "Event" }],
    [{ ...OWNER, apiVersion: "a/b/c" }],
  ],
  nothing: ["a"],
};

export const STATUSES = [
  { acceptedNames: { kind: "", plural: "" }, conditions: null, storedVersions: null },
  { acceptedNames: { plural: "Not Valid" }, storedVersions: ["v9"] },
  { conditions: [{ type: "Established", status: "True", lastTransitionTime: "2024-02-29T12:00:00Z" }] },
  { conditions: [{ lastTransitionTime: "today" }] },
  { nothing: 1 },
];

export const WARNINGS = ["", "a", "a\nb", "a\tb", "a\u00a0b", "é😀", "\u200b", "w".repeat(256), "é".repeat(129)];
