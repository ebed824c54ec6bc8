// The markers that describe a value or give its default, and refuse none.
import { row } from "../../definition.js";
import { typedKeyword, withDescription, withoutDescriptions } from "../../effects/keywords.js";
import { mistakeInDefault } from "../../effects/likely-mistakes.js";
import { flag, optional, record, refine, text, typedValue } from "../../value-syntax.js";
import { on } from "./common.js";

const anyText = text("TEXT");

export const ANNOTATION_MARKERS = {
  default: row({
    value: typedValue,
    on,
    kubebuilder: ["kubebuilder:default", { name: "default", weak: true, json: true }],
    alsoJsDoc: true,
    apply: typedKeyword("default"),
    likelyMistake: mistakeInDefault,
    help: "What the server fills in. On a string, an unquoted value is its text, except `null` where that is accepted.",
  }),
  example: row({
    value: typedValue,
    on,
    kubebuilder: ["kubebuilder:example"],
    isOrdinary: (rest) => rest === "" || rest.startsWith("<caption>"),
    alsoJsDoc: true,
    apply: typedKeyword("example"),
    onlyDocuments: true,
    help: "A sample value. With nothing more on its line it is ordinary JSDoc.",
  }),
  title: row({
    value: anyText,
    on,
    kubebuilder: ["kubebuilder:title"],
    keyword: "title",
    onlyDocuments: true,
    alsoJsDoc: true,
    help: "A short name.",
  }),
  description: row({
    value: text('"TEXT"', "prose"),
    on,
    alsoJsDoc: true,
    apply: withDescription,
    onlyDocuments: true,
    help: "The exact description, in place of the comment's text.",
  }),
  externalDocs: row({
    value: record<{ url: string; description?: string }>({
      url: refine(anyText, "a URL", (url) => url.startsWith("/") || URL.canParse(url)),
      description: optional(anyText),
    }),
    on,
    kubebuilder: [{ name: "kubebuilder:externalDocs", keys: {} }],
    keyword: "externalDocs",
    onlyDocuments: true,
    help: "A link to more.",
  }),
  noDescriptions: row({ value: flag, on, apply: withoutDescriptions, help: "Drops every description beneath." }),
};
