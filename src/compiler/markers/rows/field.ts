// The rows of the marker table that say whether a field is there, and whether its type is read. The parser acts on them.
import { row } from "../definition.js";
import { flag } from "../value-syntax.js";

export const FIELD_MARKERS = {
  required: row({
    value: flag,
    on: ["field", "folder"],
    kubebuilder: [
      "kubebuilder:validation:Required",
      { name: "required", weak: true },
      { name: "k8s:required", weak: true },
    ],
    contradicts: "optional",
    help: "Wins over `?`. On a folder it changes nothing.",
  }),
  optional: row({
    value: flag,
    on: ["field", "folder"],
    kubebuilder: [
      "kubebuilder:validation:Optional",
      { name: "optional", weak: true },
      { name: "k8s:optional", weak: true },
    ],
    help: "Wins over a missing `?`. On a folder it makes every unmarked field optional.",
  }),
  schemaless: row({
    value: flag,
    on: ["field"],
    kubebuilder: ["kubebuilder:validation:Schemaless"],
    help: "The field's type is not read. With no type given another way, it implies `@preserveUnknownFields`.",
  }),
  ignore: row({
    value: flag,
    on: ["field"],
    isOrdinary: (_rest, placement) => placement === "type",
    alsoJsDoc: true,
    help: "Leaves the field out.",
  }),
};
