// Types with an @immutable value, and three specs by which two updates would change that value.

const TIER = "/** @immutable */ tier: string";
const OPTIONAL_TIER = "/** @immutable */ tier?: string";
const MEMBER = '/** @immutable */ interface A { sort: "a"; tier: string }';
const ITEM = "interface Item { name?: string; disk?: { /** @immutable @maxLength 9 */ tier?: string } }";
const KEYED_LIST = `interface Spec { /** @listType map @listMapKey name */ list?: (Item & { name: string })[] }\n${ITEM}`;
const MAP = `interface Spec { /** @maxProperties 1000 */ map?: Record<string, Item> }\n${ITEM}`;
const UNION = `{ sort: "a"; ${TIER} } | { sort: "b" }`;
const FIXED_UNION = `{ /** @immutable */ sort: "a"; ${TIER} } | { /** @immutable */ sort: "b" }`;
const KEEPS_DISK = "/** @rule !has(oldSelf.disk) || has(self.disk) */";

const throughParent = (gone) => [{ disk: { tier: "a" } }, gone, { disk: { tier: "b" } }];
const throughField = (gone) => [{ tier: "a" }, gone, { tier: "b" }];
const throughMember = [{ disk: { sort: "a", tier: "a" } }, { disk: { sort: "b" } }, { disk: { sort: "a", tier: "b" } }];

/** The server refuses both updates. */
export const CLOSED = [
  ["an optional field", "interface Spec { /** @immutable */ tier?: string }", throughField({})],
  ["a nullable field", `interface Spec { ${TIER} | null }`, throughField({ tier: null })],
  ["a marker on the type", "interface Spec { tier?: Tier }\n/** @immutable */ type Tier = string;", throughField({})],
  [
    "a reserved word",
    "interface Spec { /** @immutable */ namespace?: string }",
    [{ namespace: "a" }, {}, { namespace: "b" }],
  ],
  [
    "a null in place of another field",
    "interface Spec { /** @immutable */ disk: { tier?: string; note?: string | null } }",
    throughParent({ disk: { note: null } }),
  ],
  ["an immutable parent", `interface Spec { /** @immutable */ disk?: { ${TIER} } }`, throughParent({})],
  ["a parent with a default", `interface Spec { /** @default { tier: c } */ disk?: { ${TIER} } }`, throughParent({})],
  ["a parent that a rule keeps", `\n${KEEPS_DISK} interface Spec { disk?: { ${TIER} } }`, throughParent({})],
  ["an immutable discriminator", `interface Spec { disk: ${FIXED_UNION} }`, throughMember],
  [
    "members that nothing tells apart",
    "interface Spec { disk: { /** @immutable */ tier?: string } | { size: Int32 } }",
    throughParent({ disk: { size: 1 } }),
  ],
  ["an optional parent", `interface Spec { disk?: { ${TIER} } }`, throughParent({})],
  ["a nullable parent", `interface Spec { disk: { ${TIER} } | null }`, throughParent({ disk: null })],
  ["an optional field in an optional parent", `interface Spec { disk?: { ${OPTIONAL_TIER} } }`, throughParent({})],
  [
    "a nullable parent with a default",
    `interface Spec { /** @default { tier: c } */ disk?: { ${TIER} } | null }`,
    throughParent({ disk: null }),
  ],
  ["another member", `interface Spec { disk: ${UNION} }`, throughMember],
  ["an optional field of a member", `interface Spec { disk: ${UNION.replace("tier:", "tier?:")} }`, throughMember],
  ["a union that can go", `interface Spec { disk?: ${FIXED_UNION} }`, throughMember.with(1, {})],
  ["an immutable member", `interface Spec { disk: A | { sort: "b" } }\n${MEMBER}`, throughMember],
  [
    "an immutable member that can go",
    `interface Spec { disk?: A | { sort: "b" } }\n${MEMBER}`,
    throughMember.with(1, {}),
  ],
  [
    "an immutable member in each member of another union",
    `type Spec = { in: 1; disk?: Disk } | { in: 2; disk?: Disk };\ntype Disk = A | { sort: "b" };\n${MEMBER}`,
    throughMember.with(1, {}).map((spec) => ({ in: 1, ...spec })),
  ],
  [
    "an immutable half of an int-or-string",
    'interface Spec { tier?: Fixed | "auto" }\n/** @immutable */ type Fixed = Int32;',
    [{ tier: 1 }, { tier: "auto" }, { tier: 2 }],
  ],
  ...[{}, { "the-rack": {} }, { "the-rack": { in: null } }, { "the-rack": { in: {} } }].map((gone) => [
    `${JSON.stringify(gone)} in place of three optional parents`,
    `interface Spec { "the-rack"?: { in?: { disk?: { ${OPTIONAL_TIER} } } | null } }`,
    throughParent({}).map((spec) => (spec.disk ? { "the-rack": { in: spec } } : gone)),
  ]),
  ["an optional parent in an item", KEYED_LIST, throughParent({}).map((item) => ({ list: [{ name: "x", ...item }] }))],
  ["an optional parent in an entry", MAP, throughParent({}).map((entry) => ({ map: { x: entry } }))],
];

/** The server takes both updates. */
export const FREE = [
  [
    "a parent goes that holds no such value",
    `interface Spec { disk?: { ${OPTIONAL_TIER}; size?: Int32 } }`,
    [{ disk: { size: 1 } }, {}, { disk: { tier: "a" } }],
  ],
  ["a member without it is replaced", `interface Spec { disk?: ${UNION} }`, [throughMember[1], {}, throughMember[0]]],
  [
    "an immutable member replaces another",
    `interface Spec { disk: A | { sort: "b"; size?: Int32 } }\n${MEMBER}`,
    [throughMember[1], { disk: { sort: "b", size: 1 } }, throughMember[0]],
  ],
  [
    "another member goes",
    `interface Spec { disk?: A | { sort: "b" } }\n${MEMBER}`,
    [throughMember[1], {}, throughMember[0]],
  ],
  [
    "an item is removed and made anew",
    KEYED_LIST,
    throughParent().map((item) => (item ? { list: [{ name: "x", ...item }] } : {})),
  ],
  ["an entry is removed and made anew", MAP, throughParent().map((entry) => ({ map: entry ? { x: entry } : {} }))],
];
