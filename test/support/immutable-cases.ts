// Types with an @immutable value, and three specs by which two updates would change that value.

const TIER = "/** @immutable */ tier: string";
const UNION = `{ sort: "a"; ${TIER} } | { sort: "b" }`;
const FIXED_UNION = `{ /** @immutable */ sort: "a"; ${TIER} } | { /** @immutable */ sort: "b" }`;
const KEEPS_DISK = "/** @rule !has(oldSelf.disk) || has(self.disk) */";

const throughParent = (gone) => [{ disk: { tier: "a" } }, gone, { disk: { tier: "b" } }];
const throughField = (gone) => [{ tier: "a" }, gone, { tier: "b" }];
const throughMember = [{ disk: { sort: "a", tier: "a" } }, { disk: { sort: "b" } }, { disk: { sort: "a", tier: "b" } }];

/** The server refuses the first update, and there is no warning. */
export const CLOSED = [
  ["an optional field", "interface Spec { /** @immutable */ tier?: string }", throughField({})],
  ["a nullable field", `interface Spec { ${TIER} | null }`, throughField({ tier: null })],
  ["a marker on the type", "interface Spec { tier?: Tier }\n/** @immutable */ type Tier = string;", throughField({})],
  [
    "a reserved word",
    "interface Spec { /** @immutable */ namespace?: string }",
    [{ namespace: "a" }, {}, { namespace: "b" }],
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
];

/** The server takes both updates, and there is a warning with these words. */
export const OPEN = [
  ["an optional parent", `interface Spec { disk?: { ${TIER} } }`, throughParent({}), "spec.disk can be removed"],
  [
    "a nullable parent",
    `interface Spec { disk: { ${TIER} } | null }`,
    throughParent({ disk: null }),
    "spec.disk can be set to null",
  ],
  ["another member", `interface Spec { disk: ${UNION} }`, throughMember, "another member"],
  [
    "an optional field of a member",
    `interface Spec { disk: ${UNION.replace("tier:", "tier?:")} }`,
    throughMember,
    "another member",
  ],
];
