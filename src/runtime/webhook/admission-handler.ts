// Answers the API server's AdmissionReview requests.
import { identityOf } from "../../apiserver/admission/identity.js";
import type { Finding } from "../../core/finding.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import type { FieldProblem } from "../cluster/cluster-error.js";
import { secretHider } from "../cluster/hide-secrets.js";
import { toWireJson } from "../cluster/wire-json.js";
import { messageOf } from "../conversion/conversion-error.js";
import { RUNTIME_LIMITS } from "../limits.js";
import type { KindDefinition, VersionName } from "../typed-crd.js";
import { toJson } from "../validator/to-json.js";
import type { AdmissionHooks, AdmissionRequest, ReviewedObject, UnknownObject } from "./admission-types.js";
import { jsonPatch } from "./json-patch.js";
import { reviewListener, type WebhookListener } from "./review-listener.js";

interface Options extends AdmissionHooks<JsonObject> {
  readonly kind?: KindDefinition;
  readonly version?: string;
}

interface Review {
  readonly request: AdmissionRequest<JsonObject>;
  /** For a delete, the stored object. */
  readonly object: JsonObject;
}

function readReview(request: JsonObject): Review | undefined {
  const object = request.operation === "DELETE" ? request.oldObject : request.object;
  return isJsonObject(object) ? { request: request as unknown as Review["request"], object } : undefined;
}

function checkOptions({ kind, version, mutate, validate, maxBodyBytes = 1 }: Options): void {
  const hooks = [mutate, validate].filter((hook) => hook !== undefined);
  if (hooks.length === 0 || hooks.some((hook) => typeof hook !== "function"))
    throw new TypeError("admissionHandler takes a function in mutate, in validate or in both.");
  if (kind !== undefined && !isJsonObject(kind.crd))
    throw new TypeError("The kind of admissionHandler must be a constant of the generated module.");
  if (version !== undefined && !kind?.versions.includes(version))
    throw new TypeError(`The version of admissionHandler must be one of its kind's, not ${version}.`);
  if (!(maxBodyBytes > 0)) throw new TypeError(`maxBodyBytes must be a positive number, not ${maxBodyBytes}.`);
}

/** A hook that got another type than it was promised could let anything pass. */
function checkIdentity(object: JsonObject, { kind, version }: Options): void {
  const sent = identityOf(object);
  if (!kind || (sent.group === kind.group && sent.kind === kind.kind && sent.version === (version ?? sent.version)))
    return;
  const wanted = version === undefined ? kind.group : `${kind.group}/${version}`;
  throw new Error(
    `This webhook is for ${kind.kind} of ${wanted}, but was called for ${sent.kind} of ${sent.apiVersion}. Correct its marker.`,
  );
}

/** Returns the object as JSON, after the hook. */
async function mutated({ object, request }: Review, { mutate }: Options): Promise<JsonValue> {
  const result = await mutate?.(object, request);
  // Any other result may be that of an arrow function which assigns.
  if (isJsonObject(result) && result !== object && result.kind === object.kind && "metadata" in result)
    throw new TypeError("mutate returned a new object, but must change the one that it is given.");
  const faults: Finding[] = [];
  const json = toJson(object, faults);
  if (json === undefined || faults.length > 0) throw new TypeError(`After mutate, ${faults[0]?.message}`);
  return json;
}

async function problemsOf({ object, request }: Review, { validate }: Options): Promise<readonly FieldProblem[]> {
  const given: unknown = (await validate?.(object, request)) ?? [];
  const isProblem = (each: JsonValue): each is { path?: string; message: string } =>
    isJsonObject(each) && typeof each.message === "string" && typeof (each.path ?? "") === "string";
  if (!isJsonList(given) || !given.every(isProblem))
    throw new TypeError("validate must return a list of { path, message }.");
  return given.map(({ path, message }) => ({ path: path ?? "", message }));
}

/** It has the form of the server's own refusals, whose `causes` kubectl shows by field. */
function invalid(object: JsonObject, problems: readonly FieldProblem[]): object {
  const { group, kind, name } = identityOf(object);
  const list = problems.map(({ path, message }) => (path === "" ? message : `${path}: ${message}`)).join("; ");
  const causes = problems.map(({ path, message }) => ({ reason: "FieldValueInvalid", field: path, message }));
  const message = `${group === "" ? kind : `${kind}.${group}`} "${name}" is invalid: ${list}`;
  return { allowed: false, status: { code: 422, reason: "Invalid", message, details: { group, kind, name, causes } } };
}

async function respond(review: Review, options: Options): Promise<object> {
  const { request, object } = review;
  const sent = structuredClone(object);
  const withSecrets: unknown[] = [sent, request.oldObject];
  const { version } = identityOf(sent);
  const schema = options.kind?.crd.spec.versions.find(({ name }) => name === version)?.schema.openAPIV3Schema;
  const hider = (): ((text: string) => string) => secretHider(withSecrets, schema) ?? String;
  try {
    checkIdentity(object, options);
    const result = options.mutate && request.operation !== "DELETE" ? await mutated(review, options) : sent;
    if (result !== sent) withSecrets.push(result);
    const problems = await problemsOf(review, options);
    if (problems.length > 0) {
      const hide = hider();
      return invalid(
        sent,
        problems.map(({ path, message }) => ({ path, message: hide(message) })),
      );
    }
    const patch = jsonPatch(sent, result);
    if (patch.length === 0) return { allowed: true };
    return { allowed: true, patchType: "JSONPatch", patch: Buffer.from(toWireJson(patch)).toString("base64") };
  } catch (error) {
    const message = hider()(messageOf(error));
    // A log must not get the secret either, and a stack starts with the message.
    options.onError?.(error instanceof Error && error.message === message ? error : new Error(message));
    return { allowed: false, status: { code: 400, reason: "BadRequest", message } };
  }
}

/** A listener for `https.createServer`, at any path. `kind` and `version` give the hooks their types. */
export function admissionHandler<
  Kind extends KindDefinition,
  Version extends VersionName<Kind["crd"]> = VersionName<Kind["crd"]>,
>(
  options: { readonly kind: Kind; readonly version?: Version } & AdmissionHooks<NoInfer<ReviewedObject<Kind, Version>>>,
): WebhookListener;
/** The same for any other kind, such as `admissionHandler<V1Pod>({ mutate })`. */
export function admissionHandler<T extends object = UnknownObject>(options: AdmissionHooks<T>): WebhookListener;
export function admissionHandler(given: object): WebhookListener {
  const options: Options = given;
  checkOptions(options);
  return reviewListener({
    group: "admission.k8s.io",
    kind: "AdmissionReview",
    maxBodyBytes: options.maxBodyBytes ?? RUNTIME_LIMITS.admissionBytes,
    read: readReview,
    respond: (review) => respond(review, options),
  });
}
