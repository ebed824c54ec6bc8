// Upstream: apiextensions-apiserver/pkg/apiserver/schema/validation.go validateValueValidation
// Upstream: apiextensions-apiserver/pkg/apiserver/validation/formats.go GetUnrecognizedFormats
//
// A pattern must compile in Go, and a format has an effect only if Kubernetes knows it.
import { didYouMean, suggestionFor } from "../../../core/suggest.js";
import { compilePattern } from "../../admission/pattern.js";
import { hasFeature, SINCE } from "../../features.js";
import { formatsFor, isKnownFormat, isNameFormat, stringFormat } from "../../formats/known.js";
import type { SchemaRule } from "../rule.js";

const patternCompiles: SchemaRule = ({ schema: { pattern } }, report, _vocabulary, release) => {
  if (pattern === undefined) return;
  const { error, olderError } = compilePattern(pattern);
  const at = ["pattern"];
  if (error !== undefined) report("bad-pattern", { at, message: `The server cannot compile this pattern: ${error}.` });
  if (olderError === undefined || hasFeature(release, "longClassNames")) return;
  if (!hasFeature(release, "longClassNamesInSomeBuilds")) {
    report("bad-pattern", { at, message: `Kubernetes ${release} cannot compile this pattern: ${olderError}.` });
  } else {
    report("unportable-pattern", {
      at,
      message: `A server built with Go before 1.25 refuses this pattern: ${olderError}.`,
    });
  }
};

const formatIsKnown: SchemaRule = ({ schema: { type, format }, junctor }, report, vocabulary) => {
  if (format === undefined || isKnownFormat(type, format)) return;
  // A node inside a junctor has no type of its own, so a format of any type passes.
  if (junctor && (isKnownFormat("integer", format) || isKnownFormat("number", format))) return;
  const instead = type === "integer" || type === "number" ? "bounds" : "a pattern or a rule";
  report("ignored-format", {
    at: ["format"],
    message: `The server ignores ${vocabulary.keyword("format", format)}${type ? ` on the type ${type}` : ""}.`,
    fix: didYouMean(format, formatsFor(type)) ?? `To have the value checked, use ${instead}.`,
    suggestion: suggestionFor(format, formatsFor(type)),
  });
};

const formatIsReleased: SchemaRule = ({ schema: { type = "string", format = "" } }, report, vocabulary, release) => {
  const known = stringFormat(format);
  if (type !== "string" || !known || !isNameFormat(known) || hasFeature(release, "nameFormats")) return;
  report("ignored-format", {
    at: ["format"],
    message: `Kubernetes ${release} ignores ${vocabulary.keyword("format", format)}. The first release that enforces it is ${SINCE.nameFormats}.`,
    fix: `Use a pattern, or pass --kubernetes ${SINCE.nameFormats} if no cluster is older.`,
  });
};

export const TEXT_RULES = [patternCompiles, formatIsKnown, formatIsReleased];
