// An API as a Go project has it, of about 15,000 lines: long comments, kubebuilder markers, and types that many kinds
// share. Its CRDs come to about 2.5 MB. It is the same on every run.
const VERSIONS = ["v1alpha4", "v1beta1", "v1beta2"];
const KINDS = 17;
const SHARED_TYPES = 30;
/** The shared types before this one hold no other. Each later one holds one of them. */
const LEAF_TYPES = 15;

const WORDS = (
  "the controller machine cluster template node is set when a of to and this field value will be used by provider " +
  "status reconciled before after each rollout replica ready deleted created reference namespace must not may only"
).split(" ");

const FIELDS = [
  { type: "string", markers: ["kubebuilder:validation:MinLength=1", "kubebuilder:validation:MaxLength=256"] },
  { type: "Int32", markers: ["kubebuilder:validation:Minimum=0"] },
  { type: "boolean", markers: [] },
  { type: "string", markers: ["kubebuilder:validation:Enum=Random;Newest;Oldest"] },
  {
    type: "string[]",
    markers: ["listType=set", "kubebuilder:validation:MaxItems=100", "kubebuilder:validation:items:MaxLength=512"],
  },
  { type: "Record<string, string>", markers: [] },
  { type: "string", markers: ["kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`"] },
  { type: "Time", markers: [] },
  { type: "Int64", markers: ["kubebuilder:default=30"] },
  { type: "IntOrString", markers: [] },
];

const CONDITIONS = {
  type: "Condition[]",
  markers: ["listType=map", "listMapKey=type", "kubebuilder:validation:MaxItems=32"],
};

const range = (length) => Array.from({ length }, (_, index) => index);
const hashOf = (text) => [...text].reduce((hash, char) => (hash * 31 + char.charCodeAt(0)) % 1_000_003, 7);

/** One to five lines, which differ with `subject`. */
function comment(subject, indent) {
  const hash = hashOf(subject);
  const line = (row) => range(13).map((column) => WORDS[hashOf(`${row} ${column} ${hash}`) % WORDS.length]);
  const lines = range(1 + (hash % 5)).map((row) => `${row === 0 ? `${subject} ` : ""}${line(row).join(" ")}.`);
  return ["/**", ...lines.map((text) => ` * ${text}`), " */"].map((text) => indent + text);
}

function typeSource(name, fields, markers = []) {
  const members = fields.flatMap((field, index) => [
    ...comment(`${name}.field${index}`, "  "),
    ...["optional", ...field.markers].map((marker) => `  // +${marker}`),
    `  field${index}?: ${field.type};`,
    "",
  ]);
  return [
    ...comment(name, ""),
    ...markers.map((marker) => `// +${marker}`),
    `export interface ${name} {`,
    ...members,
    "}",
    "",
  ];
}

const plainFields = (seed, count) => range(count).map((index) => FIELDS[(seed + index * 3) % FIELDS.length]);
const sharedField = (index) => ({ type: `Shared${index % SHARED_TYPES}`, markers: [] });
const BUILT_IN = 'import type { Condition, Int32, Int64, IntOrString, Resource, Time } from "crdgen";';

function sharedSource() {
  const types = range(SHARED_TYPES).flatMap((index) =>
    typeSource(
      `Shared${index}`,
      [...plainFields(index, 5), ...(index < LEAF_TYPES ? [] : [sharedField(index % LEAF_TYPES)])],
      [
        index % 10 === 0
          ? 'kubebuilder:validation:XValidation:rule="has(self.field0) || has(self.field1)"'
          : "kubebuilder:validation:MinProperties=1",
      ],
    ),
  );
  return [BUILT_IN, "", ...types].join("\n");
}

function kindSource(index, version) {
  const kind = `Machine${index}`;
  const shared = range(9).map((turn) => sharedField(index + turn * 4));
  return [
    BUILT_IN,
    `import type { ${[...new Set(shared.map(({ type }) => type))].join(", ")} } from "./common_types.js";`,
    "",
    ...typeSource(`${kind}Spec`, [...plainFields(index, 6), ...shared.slice(0, 7)]),
    ...typeSource(`${kind}Status`, [CONDITIONS, ...plainFields(index + 1, 5), ...shared.slice(7)]),
    ...comment(kind, ""),
    "// +kubebuilder:object:root=true",
    `// +kubebuilder:resource:path=machine${index}s,scope=Namespaced,categories=bench`,
    "// +kubebuilder:subresource:status",
    '// +kubebuilder:printcolumn:name="Age",type="date",JSONPath=".metadata.creationTimestamp"',
    ...(version === VERSIONS.at(-1) ? ["// +kubebuilder:storageversion"] : []),
    `export interface ${kind} extends Resource {`,
    `  spec?: ${kind}Spec;`,
    `  status?: ${kind}Status;`,
    "}",
    "",
  ].join("\n");
}

/** Files by path. Each version has its own copy of every type, as in Go. */
export function goStyleApi() {
  return Object.fromEntries(
    VERSIONS.flatMap((version) => [
      [`api/${version}/doc.ts`, "// +groupName=bench.example.com\n"],
      [`api/${version}/common_types.ts`, sharedSource()],
      ...range(KINDS).map((index) => [`api/${version}/machine${index}_types.ts`, kindSource(index, version)]),
    ]),
  );
}
