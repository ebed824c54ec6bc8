// The rows of the marker table that describe a kind or a folder.
import { isWhole } from "../../../core/json.js";
import { isDns1035Label, isGroupName, isKindName } from "../../../core/names.js";
import type { Conversion, PrinterColumn, ScaleSubresource } from "../../../schema/crd.js";
import type { MarkerDefinition } from "../definition.js";
import {
  choice,
  count,
  flag,
  keyValue,
  listOf,
  number,
  optional,
  record,
  refine,
  text,
  toggle,
} from "../value-syntax.js";

type Webhook = NonNullable<Conversion["webhook"]>;
type ClientConfig = NonNullable<Webhook["clientConfig"]>;

const anyText = text("TEXT");
const name = refine(text("NAME"), "a name of lower-case letters, digits and dashes", isDns1035Label);

const service = record<NonNullable<ClientConfig["service"]>>({
  namespace: anyText,
  name: anyText,
  path: optional(anyText),
  port: optional(count),
});

const webhook = record<Webhook>({
  conversionReviewVersions: optional(listOf(anyText)),
  clientConfig: optional(
    record<ClientConfig>({ url: optional(anyText), caBundle: optional(anyText), service: optional(service) }),
  ),
});

export const KIND_MARKERS = {
  resource: {
    value: toggle,
    on: ["kind"],
    kubebuilder: ["kubebuilder:object:root"],
    help: "Makes a kind of a type or class that does not extend `Resource`. With `false`, the type is no kind.",
  },
  group: {
    value: refine(text("DOMAIN"), "a lower-case domain name with a dot, such as example.com", isGroupName),
    on: ["kind", "folder"],
    kubebuilder: ["groupName"],
    // TypeDoc's takes a heading.
    isOrdinary: (rest, placement) =>
      placement !== "kind" && (placement === "folder" ? /^[A-Z][^.]*$/.test(rest) : !isGroupName(rest)),
    help: "The API group.",
  },
  version: {
    value: name,
    on: ["kind", "folder"],
    kubebuilder: ["versionName"],
    isOrdinary: (rest, placement) => (placement === "kind" ? /^v?\d+\.\d+\.\d/ : /^v\d+\.|^\d/).test(rest),
    help: "The API version, where it is not the folder's name.",
  },
  plural: {
    value: name,
    on: ["kind"],
    kubebuilder: [{ name: "kubebuilder:resource", argument: "path" }],
    help: "The name in URLs. Without it, the plural that controller-gen would choose.",
  },
  singular: {
    value: name,
    on: ["kind"],
    kubebuilder: [{ name: "kubebuilder:resource", argument: "singular" }],
    help: "Without it, the kind in lower case.",
  },
  listKind: {
    value: refine(text("Name"), "a name of letters and digits", isKindName),
    on: ["kind"],
    help: "Without it, the kind followed by `List`.",
  },
  scope: {
    value: choice("Namespaced", "Cluster"),
    on: ["kind"],
    kubebuilder: [{ name: "kubebuilder:resource", argument: "scope" }],
    help: "Without it, `Namespaced`.",
  },
  shortNames: {
    value: listOf(name),
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:resource", argument: "shortName" }],
    help: "Abbreviations for kubectl.",
  },
  categories: {
    value: listOf(name),
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:resource", argument: "categories" }],
    help: "Sets that `kubectl get` lists together.",
  },
  label: {
    value: keyValue,
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:metadata", argument: "labels", each: true }],
    isOrdinary: (rest, placement) => placement !== "kind" && !rest.includes("="),
    help: "A label on the CRD.",
  },
  annotation: {
    value: keyValue,
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:metadata", argument: "annotations", each: true }],
    help: "An annotation on the CRD.",
  },
  conversion: {
    value: record<Conversion>({ strategy: choice("None", "Webhook"), webhook: optional(webhook) }),
    on: ["kind"],
    help: "The CRD's `spec.conversion`.",
  },
  storageVersion: {
    value: flag,
    on: ["kind"],
    kubebuilder: ["kubebuilder:storageversion"],
    mistakenAs: ["storage"],
    help: "The version that etcd holds.",
  },
  unserved: {
    value: flag,
    on: ["kind"],
    kubebuilder: ["kubebuilder:unservedversion"],
    help: "Keeps the version in the CRD, but does not serve it.",
  },
  skipVersion: {
    value: flag,
    on: ["kind"],
    kubebuilder: ["kubebuilder:skipversion"],
    help: "Leaves the version out, with all that it says.",
  },
  deprecated: {
    value: optional(text("WARNING", "prose")),
    on: ["kind"],
    kubebuilder: [{ name: "kubebuilder:deprecatedversion", argument: "warning" }],
    isOrdinary: (_rest, placement) => placement !== "kind",
    help: "Clients get a warning. Anywhere but on a kind it is ordinary JSDoc.",
  },
  statusSubresource: {
    value: flag,
    on: ["kind"],
    kubebuilder: ["kubebuilder:subresource:status"],
    mistakenAs: ["subresource"],
    help: "Serves `/status`.",
  },
  scaleSubresource: {
    value: record<ScaleSubresource>({
      specReplicasPath: anyText,
      statusReplicasPath: anyText,
      labelSelectorPath: optional(anyText),
    }),
    on: ["kind"],
    kubebuilder: [
      {
        name: "kubebuilder:subresource:scale",
        keys: { specpath: "specReplicasPath", statuspath: "statusReplicasPath", selectorpath: "labelSelectorPath" },
      },
    ],
    help: "Serves `/scale`.",
  },
  printColumn: {
    value: record<PrinterColumn>({
      name: anyText,
      type: choice("string", "integer", "number", "boolean", "date"),
      jsonPath: anyText,
      description: optional(anyText),
      format: optional(anyText),
      priority: optional(refine(number, "a whole number", isWhole)),
    }),
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:printcolumn", keys: { JSONPath: "jsonPath" } }],
    help: "A column of `kubectl get`. The first three keys are needed.",
  },
  selectableField: {
    value: text("PATH"),
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:selectablefield", argument: "JSONPath" }],
    help: "A field for `--field-selector`.",
  },
  skipFolder: {
    value: flag,
    on: ["folder"],
    noTag: true,
    kubebuilder: ["kubebuilder:skip"],
    help: "No type in the folder is a kind.",
  },
} as const satisfies Record<string, MarkerDefinition>;
