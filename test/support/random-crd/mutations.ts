// Changes to a sound CRD, each of which may or may not make the server refuse it.
import { isJsonObject } from "../../../src/core/json.js";
import { dice as seededDice } from "../dice.js";
import * as pools from "./pools.js";
import { FIELD_NAMES, randomSchema, ruleFor, soundCrd, valueFor, webhookConversion } from "./sound-crd.js";

function nodesIn(schema) {
  if (!isJsonObject(schema)) return [];
  const { properties, items, additionalProperties, allOf, anyOf, oneOf, not } = schema;
  const children = [Object.values(properties ?? {}), items, additionalProperties, allOf, anyOf, oneOf, not].flat();
  return [schema, ...children.flatMap(nodesIn)];
}

/** Each `[container, key]` in a value. */
function slotsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])]);
}

function setOneOf(dice, target, choices) {
  const key = dice.pick(Object.keys(choices));
  target[key] = dice.copyOf(...choices[key]);
}

function damage(dice, value) {
  const [container, key] = dice.pick(slotsIn(value)) ?? [{}, "a"];
  const way = dice.below(5);
  if (way < 2) container[key] = dice.copyOf(...pools.JUNK);
  else if (Array.isArray(container)) container.splice(Number(key), way % 2, ...(way % 2 ? [] : [container[key]]));
  else if (way === 2) container[`${key}s`] = container[key];
  else delete container[key];
}

/** The first choice of each part is valid. It is favoured, or nearly every URL would be refused. */
const randomUrl = (dice) => pools.URL_PARTS.map((parts) => (dice.chance(1 / 2) ? parts[0] : dice.pick(parts))).join("");

/** Each gets the CRD, one of its versions, that one's root schema, and a way to choose a node of it. */
const MUTATIONS = {
  names(dice, { crd: { spec, metadata } }) {
    const name = dice.pick(pools.NAMES);
    const key = dice.copyOf("kind", "plural", "singular", "listKind", "shortNames", "categories");
    spec.names[key] = key.endsWith("s") ? [name, "k"] : name;
    metadata.name = `${spec.names.plural}.${spec.group}`;
  },
  group(dice, { crd: { spec, metadata } }) {
    spec.group = dice.pick(pools.GROUPS);
    metadata.name = `${spec.names.plural}.${spec.group}`;
    const approval = dice.copyOf("unapproved, as yet", "approved", "", randomUrl(dice), randomUrl(dice));
    if (!dice.chance(1 / 4)) metadata.annotations = { "api-approved.kubernetes.io": approval };
  },
  metadata: (dice, { crd }) => setOneOf(dice, crd.metadata, pools.METADATA),
  settings(dice, { crd }) {
    if (dice.chance(0.5)) crd.status = dice.copyOf(...pools.STATUSES);
    else setOneOf(dice, crd.spec, { scope: ["", "cluster", "Cluster"], preserveUnknownFields: [true, false] });
  },
  versions(dice, { crd, version }) {
    if (dice.chance(1 / 3)) crd.spec.versions.push({ ...structuredClone(version), name: "v3", storage: false });
    const flags = [true, false];
    setOneOf(dice, version, { name: pools.NAMES, storage: flags, served: flags, deprecated: flags, schema: [{}] });
  },
  deprecation(dice, { version }) {
    Object.assign(version, { deprecated: !dice.chance(1 / 6), deprecationWarning: dice.pick(pools.WARNINGS) });
  },
  columns(dice, { version }) {
    const column = { name: "Size", type: "integer", jsonPath: dice.pick(pools.PATHS) };
    setOneOf(dice, column, {
      name: ["", "a b"],
      type: ["", "date", "number", "boolean", "array"],
      format: ["", "name", "byte", "date-time"],
      priority: [-1, 1, 2 ** 31, 0.5],
    });
    version.additionalPrinterColumns = [column];
  },
  selectableFields(dice, { crd, version, root }) {
    const many = dice.times(7, 9, (index) => `field${index}`);
    for (const name of many) root.properties[name] = { type: "boolean" };
    const paths = dice.chance(1 / 4) ? many.map((name) => `.${name}`) : dice.times(1, 2, () => dice.pick(pools.PATHS));
    for (const each of dice.chance(0.5) ? crd.spec.versions : [version]) {
      each.selectableFields = paths.map((jsonPath) => ({ jsonPath }));
    }
  },
  scale(dice, { version }) {
    const scale = { specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas" };
    scale[dice.copyOf(...Object.keys(scale), "labelSelectorPath")] = dice.pick(pools.PATHS);
    version.subresources.scale = scale;
  },
  conversion(dice, { crd }) {
    const conversion = (crd.spec.conversion = webhookConversion(dice));
    const { webhook } = conversion;
    const service = { name: "a", namespace: "b" };
    setOneOf(dice, service, { name: ["", "A B"], namespace: [""], port: [0, 1, 65_535, 65_536] });
    const [target, choices] = dice.pick([
      [conversion, { strategy: ["None", "", "webhook"], webhook: [{}, { conversionReviewVersions: [] }] }],
      [webhook, { conversionReviewVersions: [[], ["v2"], ["v1beta1", "v2"], ["v1", "v1"], ["v1", "V2"]] }],
      [webhook, { clientConfig: [{}, { service }, { service, url: "" }] }],
      [
        webhook,
        { clientConfig: pools.SERVICE_PATHS.map((path) => ({ service: { name: "a", namespace: "b", path } })) },
      ],
      [webhook.clientConfig, { caBundle: ["", "Cg==", "Cg", "C g==", "Cg\n==", "====", "-_-_", [10], [256]] }],
    ]);
    setOneOf(dice, target, choices);
  },
  webhookUrl(dice, { crd }) {
    crd.spec.conversion = webhookConversion(dice);
    crd.spec.conversion.webhook.clientConfig = { url: randomUrl(dice) };
  },
  keyword: (dice, { node }) => setOneOf(dice, node(), pools.KEYWORDS),
  foreignKeyword: (dice, { node }) => setOneOf(dice, node(), pools.FOREIGN_KEYWORDS),
  missingKeyword(dice, { node }) {
    const target = node();
    delete target[dice.pick(Object.keys(target))];
  },
  root: (dice, { root }) => setOneOf(dice, root, dice.chance(1 / 6) ? pools.FOREIGN_KEYWORDS : pools.KEYWORDS),
  resourceFields(dice, { node }) {
    const resource = node((each) => each["x-kubernetes-embedded-resource"] && each.properties);
    const field = resource.properties?.[dice.copyOf("apiVersion", "kind", "metadata", "metadata")];
    const choices = dice.chance(0.5) ? pools.KEYWORDS : { default: pools.KEYWORDS.default };
    setOneOf(dice, dice.pick(nodesIn(field)) ?? resource, choices);
  },
  junctor(dice, { node, root }) {
    const branch = dice.copyOf(...pools.BRANCHES);
    if (dice.chance(0.5)) setOneOf(dice, dice.pick(nodesIn(branch)), pools.KEYWORDS);
    const choices = { allOf: [[branch], [{}, branch]], anyOf: [[branch]], oneOf: [[branch, {}]], not: [branch] };
    setOneOf(dice, dice.chance(1 / 3) ? root : node(), choices);
  },
  intOrString(dice, { node }) {
    setOneOf(dice, dice.pick(nodesIn(node((each) => each["x-kubernetes-int-or-string"]))), pools.KEYWORDS);
  },
  topology(dice, { node }) {
    const list = node((each) => each.type === "array");
    const keywords = [
      "nullable",
      "required",
      "type",
      ...Object.keys(pools.KEYWORDS).filter((key) => /list|map/.test(key)),
    ];
    const target = dice.pick([list, list, list.items, list.items?.properties?.id].filter(isJsonObject));
    setOneOf(dice, target, Object.fromEntries(keywords.map((keyword) => [keyword, pools.KEYWORDS[keyword]])));
  },
  pattern(dice, { root }) {
    const pattern = dice.times(1, 3, () => dice.pick(pools.PATTERN_PARTS)).join("");
    root.properties.text = { type: "string", pattern };
  },
  default(dice, { node }) {
    const target = node();
    const holder = { default: valueFor(dice, target) };
    if (dice.chance(0.5)) damage(dice, holder);
    else setOneOf(dice, dice.pick(nodesIn(target)), pools.KEYWORDS);
    target.default = holder.default;
  },
  rule(dice, { node }) {
    const target = node();
    const fitting = dice.chance(0.5) && ruleFor(dice, target);
    target["x-kubernetes-validations"] = [{ ...pools.randomRule(dice), ...fitting }];
  },
  field(dice, { node }) {
    const target = node();
    target.properties = { ...target.properties, [dice.pick(FIELD_NAMES)]: randomSchema(dice, 1) };
  },
  anyValue: (dice, { crd }) => damage(dice, dice.pick([crd.spec, crd.metadata, { spec: crd.spec }])),
};

export const AREAS = Object.keys(MUTATIONS);

/** The schema is where most of the server's rules are. */
const WEIGHTED = [
  ...AREAS,
  "keyword",
  "keyword",
  "keyword",
  "default",
  "default",
  "junctor",
  "topology",
  "rule",
  "anyValue",
];

/** The same seed gives the same CRD. `areas` names what was changed in it. */
export function randomCrd(seed) {
  const dice = seededDice(seed);
  const crd = soundCrd(dice);
  const version = dice.pick(crd.spec.versions);
  const root = version.schema.openAPIV3Schema;
  const node = (fits = () => true) => dice.pick(nodesIn(root).filter(fits)) ?? root;
  // These may remove what the others work on, so they come last.
  const isDestructive = (area) => ["missingKeyword", "anyValue"].includes(area);
  const areas = [...new Set(dice.times(1, dice.copyOf(1, 1, 3), () => dice.pick(WEIGHTED)))];
  areas.sort((a, b) => isDestructive(a) - isDestructive(b));
  for (const area of areas) {
    root.properties ??= {};
    MUTATIONS[area](dice, { crd, version, root, node });
  }
  return { crd: JSON.parse(JSON.stringify(crd)), areas };
}
