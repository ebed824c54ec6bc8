// The unit tests hold crdgen to these tables, and the cluster tests hold kubectl to them.

/** Text, and the spec in it. */
export const KUBECTL_READS = [
  ["spec: [y, No, ON, off, oN, 'yes', ~, Null, nULL]", [true, false, true, false, "oN", "yes", null, null, "nULL"]],
  ["spec: [0777, 0o17, 089, 0x1F, -0b11, +12, 1_000, _1, -0]", [511, 15, 89, 31, -3, 12, 1000, "_1", 0]],
  ["spec: [.5, 1., 2.0, 1e3, 1_0.5, 1e400, ._5]", [0.5, 1, 2, 1000, 10.5, "1e400", "._5"]],
  ["spec: [9223372036854775807, 1.2345678901234567e18]", [9223372036854775807n, 1234567890123456800n]],
  ["spec: [1:30, 2001-01-01, 2001-12-14 21:59:43, =]", ["1:30", "2001-01-01", "2001-12-14 21:59:43", "="]],
  ["spec: {1: a, n: b, 0x10: c, 1.10: d}", { 1: "a", false: "b", 16: "c", 1.1: "d" }],
  ["spec: [!!str 1, !!int '1', !!bool 'yes', ! 1, !own 1, !!binary aGk=]", ["1", 1, true, "1", "1", "hi"]],
  ["a: &a {p: 1, q: 1}\nb: &b {p: 2, r: 2}\nspec: {q: 0, <<: [*a, *b], r: 3}", { p: 1, q: 1, r: 3 }],
  ["spec: {a: 1, a: 2}", { a: 2 }],
  ["spec:\n  a: [\n  1,\n2\n  ]\n  b: |\n    [\n    x\n  c: {\n  d: 1\n}", { a: [1, 2], b: "[\nx\n", c: { d: 1 } }],
  ["spec:\n- a: \"one\ntwo\"\n  b: 'three\n\n  four'\n- c", [{ a: "one two", b: "three\nfour" }, "c"]],
  ['spec: ["a"]# comment', ["a"]],
  [
    String.raw`spec: ["it\'s", "\x41\u00e9\U0001F600", "\_\ \e\0", "\\/", '\/']`,
    ["it's", "Aé😀", "\xa0 \x1b\0", "\\/", "\\/"],
  ],
  [
    'spec: ["a \\\n  b", "a\\\n\n  b", "a\\  \n  b", "a \n\n\n  b ", "a\\\\ \n b"]',
    ["a b", "a\nb", "a  b", "a\n\nb ", "a\\ b"],
  ],
];

/** Text, and a part of crdgen's message. */
export const KUBECTL_REFUSES = [
  ["spec: .inf", "no form in JSON"],
  [String.raw`spec: "a\/b"`, "this escape"],
  [String.raw`spec: "\ud83d\ude00"`, "this escape"],
  [String.raw`spec: "\d+"`, "this escape"],
  [String.raw`spec: "\x4"`, "this escape"],
  ["spec: *a", "no anchor of its name"],
  ["spec: &a [*a]", "contains itself"],
  ["spec: {{ .Values.a }}", "key must be text"],
  ["spec: {<<: 1}", "Only maps"],
  ["spec:\n\t- a", "Tabs"],
  ["spec:\u00a0a\nb: 1", "no-break space"],
  ["```yaml\nspec: 1\n```", "code fence"],
  ["spec: a\u0001", "control character"],
  ['spec: "a\nb: 1', "closing"],
  ["spec: [a,\nb: 1", "end with a ]"],
];
