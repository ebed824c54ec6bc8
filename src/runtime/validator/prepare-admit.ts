// Joins the steps of `crdgen validate` for one CRD and for objects in memory.
import { admit } from "../../apiserver/admission/admit.js";
import { Endpoints } from "../../apiserver/admission/endpoints.js";
import { identityOf, showIdentity } from "../../apiserver/admission/identity.js";
import { lostFieldWarnings } from "../../apiserver/admission/lost-fields.js";
import { validatorOf } from "../../apiserver/admission/schema/standard-keywords.js";
import { convertsByWebhook } from "../../apiserver/admission/storage.js";
import { type Engine, loadEngine } from "../../apiserver/engine.js";
import { diagnostic } from "../../core/diagnostic.js";
import { collectFindings, type Finding, isError } from "../../core/finding.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import { releaseOf, type ReleaseOptions } from "../../core/release.js";
import type { Crd } from "../../schema/crd.js";
import { decodeUsableCrd } from "../../schema/decode/decode-crd.js";
import { cursorsIn } from "../../schema/walk.js";
import { toJson } from "./to-json.js";
import type { AdmissionProblem, AdmissionResult, AdmitOptions } from "./validator.js";

interface Server {
  readonly crd: Crd;
  readonly endpoints: Endpoints;
  readonly engine: Engine;
}

interface Answer {
  readonly findings: readonly Finding[];
  readonly value: JsonValue | undefined;
}

/** Works on a copy, so that a later change to the caller's object cannot outdate what has been compiled. */
function readCrd(given: unknown): Crd {
  const findings: Finding[] = [];
  const document = toJson(given, findings);
  if (isJsonObject(document) && "crd" in document) throw new TypeError("createValidator takes Kind.crd, not Kind.");
  const crd = isJsonObject(document) ? decodeUsableCrd(document, collectFindings(findings)) : undefined;
  const [first] = findings;
  if (crd && !first) return crd;
  throw new TypeError(`createValidator needs a CRD as an object.${first ? ` ${first.message}` : ""}`);
}

function checkOptions({ subresource, fieldValidation }: AdmitOptions): void {
  if (![undefined, "status"].includes(subresource))
    throw new TypeError(`The subresource must be status, not ${subresource}.`);
  if (![undefined, "Strict", "Warn"].includes(fieldValidation))
    throw new TypeError(`fieldValidation must be Strict or Warn, not ${fieldValidation}.`);
}

/** Says why `old` cannot be what `object` updates, if it cannot. An old object need not state its identity. */
function oldObjectError(old: JsonObject, object: JsonObject, crd: Crd): string | undefined {
  const [before, after] = [identityOf(old), identityOf(object)];
  const differs = (part: "group" | "version" | "kind" | "namespace" | "name"): boolean =>
    before[part] !== "" && after[part] !== "" && before[part] !== after[part];
  const other = (["group", "kind", "namespace", "name"] as const).find(differs);
  if (other) return `The old object has the ${other} ${before[other]}, but the new one has ${after[other]}.`;
  if (!differs("version") || !convertsByWebhook(crd)) return undefined;
  return `The old ${showIdentity(after)} is of ${before.version}, which only the webhook can convert to ${after.version}.`;
}

/** `crdgen validate` skips an object of another group, but here that would pass it as valid. */
function notServed(
  finding: Finding | undefined,
  object: JsonObject,
  { spec: { group, names, versions } }: Crd,
): Finding {
  const served = versions.filter((version) => version.served).map(({ name }) => `${group}/${name}`);
  const ofOtherGroup = {
    at: ["apiVersion"],
    message: `${names.kind} is not served in ${identityOf(object).apiVersion}.`,
  };
  const { at, message } = finding?.code === "unserved-kind" ? finding : ofOtherGroup;
  const fix = `This validator takes the kind ${names.kind}, in ${served.join(" or ")}.`;
  return { code: "unserved-kind", at, path: at, message, fix };
}

function answer({ crd, endpoints, engine }: Server, given: unknown, options: AdmitOptions): Answer {
  const notJson: Finding[] = [];
  const object = toJson(given, notJson);
  const refused = (finding: Finding): Answer => ({ findings: [finding], value: object });
  if (notJson.length > 0) return { findings: notJson, value: object };
  if (!isJsonObject(object)) {
    const fix = "Parse it first, if it is text.";
    return refused({ code: "unserved-kind", at: [], message: "A resource must be an object.", fix });
  }

  const isStatusUpdate = options.subresource === "status";
  const { endpoint, finding } = endpoints.route(object, isStatusUpdate);
  if (!endpoint) return refused(notServed(finding, object, crd));

  const old = toJson(options.old ?? undefined, notJson);
  const unusableOld = (message: string): Answer =>
    refused({ code: "unusable-old", at: [], message, fix: "Give the stored object, in the version of the new one." });
  if (notJson[0]) return unusableOld(`The old object is not JSON. ${notJson[0].message}`);
  if (old !== undefined && !isJsonObject(old)) return unusableOld("The old value must be an object.");
  const oldError = old && oldObjectError(old, object, crd);
  if (oldError) return unusableOld(oldError);

  const request = { crd, version: endpoint.version, object, old, isStatusUpdate };
  const { findings, stored } = admit(request, engine);
  return { findings: [...findings, ...lostFieldWarnings(request)], value: stored() };
}

function toProblem({ code, path = [], message, fix }: Finding): AdmissionProblem {
  return { path: showPath(path), code, message, fix: diagnostic(code, { message, fix }).fix };
}

export async function prepareAdmit(
  given: unknown,
  settings: ReleaseOptions = {},
): Promise<(object: unknown, options?: AdmitOptions) => AdmissionResult<JsonObject>> {
  const crd = readCrd(given);
  const schemas = crd.spec.versions.filter(({ served }) => served).map(({ schema }) => schema.openAPIV3Schema);
  const server = { crd, endpoints: new Endpoints([crd]), engine: await loadEngine(schemas, releaseOf(settings)) };
  // Compiling loads packages, which a call of `admit` must never wait for.
  for (const { schema } of schemas.flatMap(cursorsIn)) validatorOf(schema);

  return (object, options = {}) => {
    checkOptions(options);
    const { findings, value } = answer(server, object, options);
    const refuses = (finding: Finding): boolean =>
      isError(finding) && !(finding.code === "undeclared-field" && options.fieldValidation === "Warn");
    const problems = findings.filter(refuses).map(toProblem);
    const warnings = findings.filter((finding) => !refuses(finding)).map(toProblem);
    return { ok: problems.length === 0, value: isJsonObject(value) ? value : {}, problems, warnings };
  };
}
