// The markers that narrow or replace a value's type.
import { SCHEMA_KEYWORDS } from "../../../../schema/crd.js";
import { INT_OR_STRING } from "../../../model/node.js";
import { row } from "../../definition.js";
import { requireEnum, withEnum, withFormat, withFragment, withIntOrString, withType } from "../../effects/keywords.js";
import { about, choice, count, flag, listOf, openRecord, refine, text, typedValue } from "../../value-syntax.js";
import { NUMBERS, on, VALIDATION } from "./common.js";

export const TYPING_MARKERS = {
  format: row({
    value: refine(about("format", text("NAME")), "one word", (name) => !/\s/.test(name)),
    on,
    kubebuilder: [`${VALIDATION}Format`, "k8s:format"],
    fits: ["string", ...NUMBERS],
    // A bare @format is Prettier's pragma.
    isOrdinary: (rest, placement) => rest === "" && placement !== "field",
    order: -2,
    apply: withFormat,
    help: "An OpenAPI format. `int32` and `int64` make an integer of a `number`.",
  }),
  enum: row({
    value: listOf(typedValue),
    on,
    kubebuilder: [`${VALIDATION}Enum`],
    isOrdinary: (rest, placement) => /^\{\w+\}$/.test(rest) || (rest === "" && placement !== "field"),
    alsoJsDoc: true,
    apply: withEnum,
    help: "The only values allowed.",
  }),
  declaredEnum: row({
    value: flag,
    on: ["type"],
    noTag: true,
    kubebuilder: ["k8s:enum"],
    order: 5,
    apply: requireEnum,
    help: "Changes nothing on an `enum` or a union of literals, and is an error on any other type.",
  }),
  type: row({
    value: choice("string", "integer", "number", "boolean", "array", "object", ""),
    on,
    kubebuilder: [`${VALIDATION}Type`],
    isOrdinary: (rest) => rest.startsWith("{") && rest !== "{integer}",
    alsoJsDoc: true,
    order: -6,
    apply: withType,
    help: "Replaces the schema's type.",
  }),
  nullable: row({
    value: flag,
    on,
    kubebuilder: ["nullable"],
    keyword: "nullable",
    order: -3,
    help: "Accepts `null`.",
  }),
  intOrString: row({
    value: flag,
    on,
    kubebuilder: [`${VALIDATION}XIntOrString`],
    keyword: INT_OR_STRING,
    order: -5,
    apply: withIntOrString,
    help: "Accepts an integer or a string.",
  }),
  maxDepth: row({
    value: refine(count, "a whole number from 1 up", (levels) => levels >= 1),
    on,
    help: "Validates this many levels of a recursive type, and keeps deeper ones as they come.",
  }),
  schema: row({
    value: openRecord(SCHEMA_KEYWORDS),
    on,
    repeats: true,
    order: -4,
    apply: withFragment,
    // cdk8s names the source of each type and field this way, as in Foo#bar.
    isOrdinary: (rest) => /^[a-zA-Z_$][\w.$/-]*(?:#\S+)?$/.test(rest),
    help: "A raw fragment of schema, merged last. The last resort.",
  }),
};
