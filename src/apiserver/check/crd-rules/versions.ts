// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go validateCustomResourceDefinitionSpec
// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go validateDeprecationWarning
//
// Each version has a name of its own and a schema, and one of them is stored.
import { PRESERVE } from "../../../schema/keywords.js";
import { UNPRINTABLE } from "../../admission/object-meta.js";
import { SERVER_LIMITS } from "../../limits.js";
import type { SpecRule, VersionRule } from "../rule.js";
import { requireLabel } from "./names.js";

const oneStorageVersion: SpecRule = ({ versions }, report) => {
  const stored = versions.filter(({ storage }) => storage).map(({ name }) => name);
  if (stored.length === 1) return;
  if (versions.length === 0) {
    report("bad-version", { at: ["versions"], message: "This CRD has no version.", fix: "Add one." });
    return;
  }
  const message =
    stored.length === 0
      ? "No version is the storage version."
      : `There is more than one storage version: ${stored.join(", ")}.`;
  report("storage-version", { at: ["versions"], message, fix: "Set storage: true on exactly one version." });
};

const versionsAreDistinct: SpecRule = ({ versions }, report) => {
  const seen = new Set<string>();
  versions.forEach(({ name }, index) => {
    const message = `The version ${name} is listed twice.`;
    if (seen.has(name))
      report("bad-version", { at: ["versions", index, "name"], message, fix: "Rename or remove one." });
    seen.add(name);
  });
};

const pruningIsOn: SpecRule = ({ preserveUnknownFields }, report) => {
  if (!preserveUnknownFields) return;
  report("bad-crd-setting", {
    at: ["preserveUnknownFields"],
    message: "A new CRD cannot have preserveUnknownFields: true.",
    fix: `Put ${PRESERVE}: true in each version's schema instead.`,
  });
};

export const VERSION_LIST_RULES = [oneStorageVersion, versionsAreDistinct, pruningIsOn];

const nameIsLabel: VersionRule = ({ name }, report) => requireLabel(report, ["name"], "version name", name);

const hasSchema: VersionRule = ({ schema }, report) => {
  if (schema.openAPIV3Schema) return;
  const fix = `Add schema.openAPIV3Schema. To take anything, give it type: object and ${PRESERVE}: true.`;
  report("bad-version", { at: ["schema"], message: "This version has no schema.", fix });
};

function warningError(warning: string, deprecated = false): { error: string; fix: string } | undefined {
  const bytes = Buffer.byteLength(warning);
  if (!deprecated) return { error: "is on a version that is not deprecated", fix: "Add deprecated: true." };
  if (bytes === 0) return { error: "is empty", fix: "Leave it out to get the server's own." };
  if (bytes > SERVER_LIMITS.warningBytes) {
    return { error: `has ${bytes} bytes`, fix: `Shorten it to ${SERVER_LIMITS.warningBytes}.` };
  }
  if (!UNPRINTABLE.test(warning)) return undefined;
  return { error: "has a character that cannot be printed", fix: "Write it on one line, with plain spaces." };
}

const warningFitsInHeader: VersionRule = ({ deprecated, deprecationWarning }, report) => {
  const found = deprecationWarning === undefined ? undefined : warningError(deprecationWarning, deprecated);
  if (!found) return;
  report("bad-version", {
    at: ["deprecationWarning"],
    message: `The deprecation warning ${found.error}.`,
    fix: found.fix,
  });
};

export const SINGLE_VERSION_RULES = [nameIsLabel, hasSchema, warningFitsInHeader];
