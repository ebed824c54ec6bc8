// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceDefinition
//
// The checks that Kubernetes makes when it creates a CRD, with strict field validation.
import { collectFindings, type Finding, isError, type Reporter, reporterAt } from "../../core/finding.js";
import type { JsonObject } from "../../core/json.js";
import { DEFAULT_RELEASE, type Release } from "../../core/release.js";
import { decodeCrd, type DecodedCrd, type DecodedVersion } from "../../schema/decode/decode-crd.js";
import type { DecodedSchemas } from "../../schema/decode/readers.js";
import { loadEngine } from "../engine.js";
import { namingFirstRelease } from "../first-release.js";
import { checkSchema } from "./check-schema.js";
import { columnsAreValid } from "./crd-rules/columns.js";
import { conversionIsValid } from "./crd-rules/conversion.js";
import { metadataIsValid } from "./crd-rules/metadata.js";
import { NAME_RULES } from "./crd-rules/names.js";
import { selectableFieldsAreValid } from "./crd-rules/selectable-fields.js";
import { selectableFieldsSharedLikeSchemas, sharesOneSchema, withSharedSchema } from "./crd-rules/shared-parts.js";
import { statusIsKnown } from "./crd-rules/status.js";
import { SUBRESOURCE_RULES } from "./crd-rules/subresources.js";
import { SINGLE_VERSION_RULES, VERSION_LIST_RULES } from "./crd-rules/versions.js";
import { checkSize } from "./size.js";
import type { Vocabulary } from "./vocabulary.js";

const SPEC_RULES = [...NAME_RULES, ...VERSION_LIST_RULES, selectableFieldsSharedLikeSchemas];
const VERSION_RULES = [...SINGLE_VERSION_RULES, ...SUBRESOURCE_RULES, columnsAreValid, selectableFieldsAreValid];

function findingsOutsideSchemas(crd: DecodedCrd, vocabulary: Vocabulary, release: Release): Finding[] {
  const findings: Finding[] = [];
  const report = collectFindings(findings);
  metadataIsValid(crd, report, vocabulary, release);
  for (const rule of SPEC_RULES) rule(crd.spec, reporterAt(report, ["spec"]), vocabulary, release);
  conversionIsValid(crd.spec, reporterAt(report, ["spec"]), release);
  for (const [index, version] of withSharedSchema(crd.spec.versions).entries()) {
    for (const rule of VERSION_RULES)
      rule(version, reporterAt(report, ["spec", "versions", index]), vocabulary, release);
  }
  statusIsKnown(crd.status ?? {}, reporterAt(report, ["status"]), vocabulary, release);
  return findings;
}

async function checkSchemas(
  versions: readonly DecodedVersion[],
  report: Reporter,
  vocabulary: Vocabulary,
  release: Release,
): Promise<void> {
  const roots = versions.map(({ schema }) => schema.openAPIV3Schema);
  const engine = await loadEngine(
    roots.filter((root) => root !== undefined),
    release,
  );
  const perVersion = roots.map((root) =>
    root ? namingFirstRelease(release, (each) => checkSchema(root, vocabulary, { ...engine, release: each })) : [],
  );
  // If the schemas differ only in keywords with empty values, the server checks only the first.
  const firstRefused = perVersion.findIndex((findings) => findings.some(isError));
  const isIgnoredByServer = firstRefused > 0 && sharesOneSchema(versions);
  perVersion.forEach((findings, index) => {
    const reportSchema = reporterAt(report, ["spec", "versions", index, "schema", "openAPIV3Schema"]);
    for (const finding of findings)
      reportSchema(finding.code, isIgnoredByServer ? { ...finding, severity: "warning" } : finding);
  });
}

export interface CheckedCrd {
  readonly findings: Finding[];
  /** Absent if it could not be decoded. */
  readonly crd?: DecodedCrd;
}

/** A caller whose documents share schema objects passes one `decoded` for all, and each is then checked once. */
export async function decodeAndCheckCrd(
  document: JsonObject,
  vocabulary: Vocabulary,
  release = DEFAULT_RELEASE,
  decoded?: DecodedSchemas,
): Promise<CheckedCrd> {
  const findings: Finding[] = [];
  const report = collectFindings(findings);
  const crd = decodeCrd(document, report, decoded);
  // The rules would take a value that could not be decoded as a missing one, and report the wrong cause.
  if (!crd || findings.some(isError)) return { findings };

  findings.push(...namingFirstRelease(release, (each) => findingsOutsideSchemas(crd, vocabulary, each)));
  await checkSchemas(crd.spec.versions, report, vocabulary, release);
  checkSize(document, crd, report, vocabulary);
  return { findings, crd };
}

/** `document` may be any JSON. The findings depend on nothing but the arguments. */
export async function checkCrd(document: JsonObject, vocabulary: Vocabulary, release?: Release): Promise<Finding[]> {
  return (await decodeAndCheckCrd(document, vocabulary, release)).findings;
}
