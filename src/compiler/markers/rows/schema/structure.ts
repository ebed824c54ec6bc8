// The markers that say how the server merges and prunes a value.
import { LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE } from "../../../model/node.js";
import { row } from "../../definition.js";
import { isCut } from "../../effects/beyond-depth.js";
import { withListKeys, withListType, withPreserve } from "../../effects/keywords.js";
import { about, choice, flag, listOf, text, toggle } from "../../value-syntax.js";
import { on, VALIDATION } from "./common.js";

export const STRUCTURE_MARKERS = {
  listType: row({
    value: choice("atomic", "set", "map"),
    on,
    kubebuilder: ["listType", "k8s:listType"],
    keyword: LIST_TYPE,
    fits: ["array"],
    order: -1,
    apply: withListType,
    needsCutFields: (listType, node) => listType !== "atomic" && isCut(node),
    help: "How server-side apply merges the list.",
  }),
  listMapKey: row({
    value: listOf(about("itemField", text("FIELD"))),
    on,
    repeats: true,
    kubebuilder: ["listMapKey", "k8s:listMapKey"],
    keyword: LIST_MAP_KEYS,
    fits: ["array"],
    apply: withListKeys,
    needsCutFields: (_keys, node) => isCut(node),
    help: "The fields that identify an item of a `@listType map`.",
  }),
  mapType: row({
    value: choice("atomic", "granular"),
    on,
    kubebuilder: ["mapType", "structType"],
    fits: ["object"],
    keyword: MAP_TYPE,
    help: "How server-side apply merges the object or map.",
  }),
  preserveUnknownFields: row({
    value: toggle,
    on,
    kubebuilder: ["kubebuilder:pruning:PreserveUnknownFields", `${VALIDATION}XPreserveUnknownFields`],
    keyword: PRESERVE,
    apply: withPreserve,
    help: "Keeps fields that the schema does not name. With `false`, it closes an object that an index signature opens.",
  }),
  embeddedResource: row({
    value: flag,
    on,
    kubebuilder: [`${VALIDATION}EmbeddedResource`, `${VALIDATION}XEmbeddedResource`],
    fits: ["object"],
    keyword: "x-kubernetes-embedded-resource",
    help: "The value is a whole object, with `apiVersion`, `kind` and `metadata`.",
  }),
};
