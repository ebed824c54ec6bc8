// The rows of the marker table that describe a kind or a folder.
import { COLUMN_FORMATS } from "../../../apiserver/check/crd-rules/columns.js";
import { isWhole, withoutUndefined } from "../../../core/json.js";
import { isDns1035Label, isGroupName, isKindName } from "../../../core/names.js";
import type { Conversion, PrinterColumn, ScaleSubresource } from "../../../schema/crd.js";
import { row } from "../definition.js";
import { defaultPlural } from "../effects/plural.js";
import {
  about,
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
const path = about("path", text("PATH"));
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

/** A warning is one line, however the comment was wrapped. */
const oneLine = (warning: string | undefined): string | undefined => warning?.replace(/\s*\n\s*/g, " ");

/** The server drops these keys when they are zero or empty. */
const asStored = (column: PrinterColumn): PrinterColumn =>
  withoutUndefined({
    ...column,
    priority: column.priority || undefined,
    description: column.description || undefined,
    format: column.format || undefined,
  });

export const KIND_MARKERS = {
  resource: row({
    value: toggle,
    on: ["kind"],
    kubebuilder: ["kubebuilder:object:root"],
    placeCondition: "must be exported and not generic",
    help: "Makes a kind of a type or class that does not extend `Resource`. With `false`, the type is not a kind.",
  }),
  group: row({
    value: refine(text("DOMAIN"), "a lower-case domain name with a dot, such as example.com", isGroupName),
    on: ["kind", "folder"],
    kubebuilder: ["groupName"],
    // TypeDoc has a @group too, which takes a heading.
    isOrdinary: (rest, placement) =>
      placement !== "kind" && (placement === "folder" ? /^[A-Z][^.]*$/.test(rest) : !isGroupName(rest)),
    help: "The API group.",
  }),
  version: row({
    value: name,
    on: ["kind", "folder"],
    kubebuilder: ["versionName"],
    isOrdinary: (rest, placement) => (placement === "kind" ? /^v?\d+\.\d+\.\d/ : /^v\d+\.|^\d/).test(rest),
    help: "The API version, where it is not the folder's name.",
  }),
  plural: row({
    value: name,
    on: ["kind"],
    kubebuilder: [{ name: "kubebuilder:resource", argument: "path" }],
    sets: { path: ["spec", "names", "plural"], merge: "agree", otherwise: ({ kind }) => defaultPlural(kind) },
    help: "The name in URLs. Without it, the plural that controller-gen would choose.",
  }),
  singular: row({
    value: name,
    on: ["kind"],
    kubebuilder: [{ name: "kubebuilder:resource", argument: "singular" }],
    sets: { path: ["spec", "names", "singular"], merge: "agree", otherwise: ({ kind }) => kind.toLowerCase() },
    help: "Without it, the kind in lower case.",
  }),
  listKind: row({
    value: refine(text("Name"), "a name of letters and digits", isKindName),
    on: ["kind"],
    sets: { path: ["spec", "names", "listKind"], merge: "agree", otherwise: ({ kind }) => `${kind}List` },
    help: "Without it, the kind followed by `List`.",
  }),
  scope: row({
    value: choice("Namespaced", "Cluster"),
    on: ["kind"],
    kubebuilder: [{ name: "kubebuilder:resource", argument: "scope" }],
    sets: { path: ["spec", "scope"], merge: "agree", otherwise: () => "Namespaced" },
    help: "Without it, `Namespaced`.",
  }),
  shortNames: row({
    value: listOf(name),
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:resource", argument: "shortName" }],
    sets: { path: ["spec", "names", "shortNames"], merge: "union" },
    help: "Abbreviations for kubectl.",
  }),
  categories: row({
    value: listOf(name),
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:resource", argument: "categories" }],
    sets: { path: ["spec", "names", "categories"], merge: "union" },
    help: "Sets that `kubectl get` lists together.",
  }),
  label: row({
    value: keyValue,
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:metadata", argument: "labels", each: true }],
    isOrdinary: (rest, placement) => placement !== "kind" && !rest.includes("="),
    sets: { path: ["metadata", "labels"], merge: "agree-by-key" },
    help: "A label on the CRD.",
  }),
  annotation: row({
    value: keyValue,
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:metadata", argument: "annotations", each: true }],
    sets: { path: ["metadata", "annotations"], merge: "agree-by-key" },
    help: "An annotation on the CRD.",
  }),
  conversion: row({
    value: record<Conversion>({ strategy: choice("None", "Webhook"), webhook: optional(webhook) }),
    on: ["kind"],
    sets: { path: ["spec", "conversion"], merge: "agree" },
    help: "The CRD's `spec.conversion`.",
  }),
  unserved: row({
    value: flag,
    on: ["kind"],
    kubebuilder: ["kubebuilder:unservedversion"],
    sets: { path: ["served"], merge: "own", stated: () => false, otherwise: () => true },
    help: "Keeps the version in the CRD, but does not serve it.",
  }),
  storageVersion: row({
    value: flag,
    on: ["kind"],
    kubebuilder: ["kubebuilder:storageversion"],
    mistakenAs: ["storage"],
    sets: { path: ["storage"], merge: "own", otherwise: ({ isOnlyVersion }) => isOnlyVersion },
    help: "The version that etcd holds.",
  }),
  skipVersion: row({
    value: flag,
    on: ["kind"],
    kubebuilder: ["kubebuilder:skipversion"],
    help: "Leaves the version out, with all that it says.",
  }),
  deprecated: row({
    value: optional(text("WARNING", "prose")),
    on: ["kind"],
    kubebuilder: [{ name: "kubebuilder:deprecatedversion", argument: "warning" }],
    isOrdinary: (_rest, placement) => placement !== "kind",
    sets: {
      path: ["deprecated"],
      merge: "own",
      stated: (warning) => oneLine(warning) ?? true,
      written: () => true,
      beside: (warning) => ({ deprecationWarning: oneLine(warning) }),
    },
    help: "Clients get a warning. Anywhere but on a kind it is ordinary JSDoc.",
  }),
  statusSubresource: row({
    value: flag,
    on: ["kind"],
    kubebuilder: ["kubebuilder:subresource:status"],
    mistakenAs: ["subresource"],
    sets: { path: ["subresources", "status"], merge: "own", stated: () => ({}) },
    help: "Serves `/status`.",
  }),
  scaleSubresource: row({
    value: record<ScaleSubresource>({
      specReplicasPath: path,
      statusReplicasPath: path,
      labelSelectorPath: optional(path),
    }),
    on: ["kind"],
    kubebuilder: [
      {
        name: "kubebuilder:subresource:scale",
        keys: { specpath: "specReplicasPath", statuspath: "statusReplicasPath", selectorpath: "labelSelectorPath" },
      },
    ],
    sets: { path: ["subresources", "scale"], merge: "own" },
    help: "Serves `/scale`.",
  }),
  printColumn: row({
    value: record<PrinterColumn>({
      name: anyText,
      type: choice("string", "integer", "number", "boolean", "date"),
      jsonPath: path,
      description: optional(anyText),
      format: optional({ ...anyText, choices: COLUMN_FORMATS }),
      priority: optional(refine(number, "a whole number", isWhole)),
    }),
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:printcolumn", keys: { JSONPath: "jsonPath" } }],
    sets: { path: ["additionalPrinterColumns"], merge: "own-list", written: asStored },
    help: "A column of `kubectl get`. The first three keys are needed.",
  }),
  selectableField: row({
    value: path,
    on: ["kind"],
    repeats: true,
    kubebuilder: [{ name: "kubebuilder:selectablefield", argument: "JSONPath" }],
    sets: { path: ["selectableFields"], merge: "own-list", written: (jsonPath) => ({ jsonPath }) },
    help: "A field for `--field-selector`.",
  }),
  skipFolder: row({
    value: flag,
    on: ["folder"],
    noTag: true,
    kubebuilder: ["kubebuilder:skip"],
    help: "No type in the folder is a kind.",
  }),
};
