// One version of the kind under test, and the server's verdict on its objects.
import { admit } from "../apiserver/admission/admit.js";
import type { Engine } from "../apiserver/engine.js";
import type { ValueFinding } from "../apiserver/value-finding.js";
import { isError } from "../core/finding.js";
import { isJsonObject, type JsonObject } from "../core/json.js";
import { bodyLayout, type SchemaLayout } from "../runtime/conversion/layout.js";
import { withoutTransitionRules } from "../runtime/conversion/validate-values.js";
import type { Crd, CrdVersion } from "../schema/crd.js";

export interface TestedVersion {
  readonly name: string;
  readonly layout: SchemaLayout;
  /** The `apiVersion` and `kind` of its objects. */
  readonly type: JsonObject;
  /** Why the server would refuse to store this object, with its status. */
  readonly errorsIn: (object: JsonObject) => ValueFinding[];
}

export function testedVersion(crd: Crd, written: CrdVersion, engine: Engine): TestedVersion {
  const schema = withoutTransitionRules(written.schema.openAPIV3Schema);
  // With a status subresource, the server would ignore the status of a new object.
  const version = { ...written, schema: { openAPIV3Schema: schema }, subresources: undefined };
  return {
    name: version.name,
    layout: bodyLayout(schema),
    type: { apiVersion: `${crd.spec.group}/${version.name}`, kind: crd.spec.names.kind },
    errorsIn(object) {
      const { name = "a", labels, annotations } = isJsonObject(object.metadata) ? object.metadata : {};
      const created = { ...object, metadata: { name, labels, annotations } };
      return admit({ crd, version, object: created }, engine).findings.filter(isError);
    },
  };
}

/** Whether all that is wrong with an object may come from missing fields. */
export function isPartial(errors: readonly ValueFinding[]): boolean {
  return errors.length > 0 && errors.every(({ keyword }) => keyword === "required");
}
