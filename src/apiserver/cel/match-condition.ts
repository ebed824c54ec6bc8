// Upstream: apiserver/pkg/admission/plugin/cel/compile.go CompileCELExpression, BuildRequestType, BuildNamespaceType
// Upstream: apiserver/pkg/cel/library/authz.go authzLibraryDecls
//
// A match condition of an admission webhook must compile, and must be known to give a bool.
import type { Finding } from "../../core/finding.js";
import type { Release } from "../../core/release.js";
import type { Schema } from "../../schema/crd.js";
import { INT_OR_STRING } from "../../schema/keywords.js";
import { rootCursor } from "../../schema/walk.js";
import { compileIn } from "./compile.js";
import { method, type Overload } from "./library/overload.js";
import { parseExpression } from "./syntax/parse.js";
import { Declared } from "./typing/schema-types.js";
import { BOOL, DYN, namedType, STRING, type Type } from "./typing/types.js";

const TEXT: Schema = { type: "string" };
const TIME: Schema = { ...TEXT, format: "date-time" };
const INTEGER: Schema = { type: "integer" };
const TEXTS: Schema = { type: "array", items: TEXT };
/** Expressions see this as `dyn`. */
const ANYTHING: Schema = { [INT_OR_STRING]: true };

const mapOf = (values: Schema): Schema => ({ type: "object", additionalProperties: values });

/** `texts` names the fields that are strings. */
function object(texts: readonly string[], others: Readonly<Record<string, Schema>> = {}): Schema {
  return { type: "object", properties: { ...Object.fromEntries(texts.map((name) => [name, TEXT])), ...others } };
}

const typeOf = (schema: Schema): Type => Declared.of(rootCursor(schema))?.type ?? DYN;

const KIND = object(["group", "version", "kind"]);
const RESOURCE = object(["group", "version", "resource"]);

const REQUEST = object(["subResource", "requestSubResource", "name", "namespace", "operation"], {
  kind: KIND,
  requestKind: KIND,
  resource: RESOURCE,
  requestResource: RESOURCE,
  userInfo: object(["username", "uid"], { groups: TEXTS, extra: mapOf(TEXTS) }),
  dryRun: { type: "boolean" },
  options: ANYTHING,
});

const NAMESPACE = object([], {
  metadata: object(["name", "generateName", "namespace", "UID", "resourceVersion"], {
    labels: mapOf(TEXT),
    annotations: mapOf(TEXT),
    creationTimestamp: TIME,
    deletionTimestamp: TIME,
    deletionGracePeriodSeconds: INTEGER,
    generation: INTEGER,
    finalizers: TEXTS,
  }),
  spec: object([], { finalizers: TEXTS }),
  status: object(["phase"], {
    conditions: { type: "array", items: object(["status", "type", "message", "reason"], { lastTransitionTime: TIME }) },
  }),
});

/** To the server `authorizer.requestResource` is a variable of its own. Here it is a field. */
const AUTHORIZER = typeOf(object([], { requestResource: object([]) }));
const RESOURCE_CHECK = AUTHORIZER.object?.field("requestResource")?.type ?? DYN;
const PATH_CHECK = namedType("PathCheck");
const GROUP_CHECK = namedType("GroupCheck");
const DECISION = namedType("Decision");

/** These are never run here. */
const signature = (name: string, params: readonly Type[], result: Type): Overload =>
  method(name, params, result, undefined);

const AUTHORIZER_FUNCTIONS = [
  signature("path", [AUTHORIZER, STRING], PATH_CHECK),
  signature("group", [AUTHORIZER, STRING], GROUP_CHECK),
  signature("serviceAccount", [AUTHORIZER, STRING, STRING], AUTHORIZER),
  signature("resource", [GROUP_CHECK, STRING], RESOURCE_CHECK),
  ...["subresource", "namespace", "name", "fieldSelector", "labelSelector"].map((name) =>
    signature(name, [RESOURCE_CHECK, STRING], RESOURCE_CHECK),
  ),
  ...[PATH_CHECK, RESOURCE_CHECK].map((check) => signature("check", [check, STRING], DECISION)),
  ...["allowed", "errored"].map((name) => signature(name, [DECISION], BOOL)),
  ...["reason", "error"].map((name) => signature(name, [DECISION], STRING)),
];

const ENVIRONMENT = {
  variables: {
    object: DYN,
    oldObject: DYN,
    request: typeOf(REQUEST),
    namespaceObject: typeOf(NAMESPACE),
    authorizer: AUTHORIZER,
  },
  result: {
    type: BOOL,
    fix: "Make it a test. The fields of an object have no known type, so write `object.spec.on == true`.",
  },
  moreFunctions: AUTHORIZER_FUNCTIONS,
  hasPlainFields: true,
};

export function matchConditionFindings(name: string, expression: string, release: Release): Finding[] {
  const { problems = [] } = compileIn({ ...ENVIRONMENT, release }, () => parseExpression(expression));
  return problems.map((problem) => {
    const message = problem.describe(`match condition ${name}`, expression);
    return { code: problem.code, at: [], message, fix: problem.fix };
  });
}
