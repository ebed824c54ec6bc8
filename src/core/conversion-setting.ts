// The `conversion` setting, which has the form of a CRD's `spec.conversion`.
import { listOf, mapOf, text, type ValueSchema } from "./value-schemas.js";

function conversionSchema(strategy: ValueSchema, port: ValueSchema, hint = ""): ValueSchema {
  const string = (expected: string): ValueSchema => text(expected + hint);
  const service = mapOf(
    {
      namespace: string("a namespace"),
      name: string("the name of a service"),
      path: string("a path, such as /convert"),
      port,
    },
    { required: ["namespace", "name"], expected: "a map with a namespace and a name" },
  );
  const clientConfig = mapOf(
    { url: string("an https URL"), service, caBundle: string("a PEM certificate in base64") },
    { expected: "a map with a url or a service" },
  );
  const webhook = mapOf(
    { conversionReviewVersions: listOf(text(), "a list, such as [v1]"), clientConfig },
    { expected: "a map with conversionReviewVersions and a clientConfig" },
  );
  return mapOf(
    { strategy, webhook },
    { required: ["strategy"], expected: "a map with a strategy, as a CRD's spec.conversion is" },
  );
}

const PORT: ValueSchema = { type: "integer", minimum: 1, maximum: 65_535, expected: "a port from 1 to 65535" };

/** The setting's value that says a later step, such as a kustomize patch, adds the webhook. */
export const EXTERNAL = "external";

export const CONVERSION: ValueSchema = {
  ...conversionSchema({ enum: ["None", "Webhook"], expected: "None or Webhook" }, PORT),
  type: ["object", "string"],
  pattern: `^${EXTERNAL}$`,
  expected: `${EXTERNAL}, or a map with a strategy, as a CRD's spec.conversion is`,
};

/** YAML reads a template without quotes as a map. */
const OR_TEMPLATE = ", or a template in quotes";

/** In the Helm output the strategy and the port may be templates too. */
export const TEMPLATED_CONVERSION = conversionSchema(
  text(`None or Webhook${OR_TEMPLATE}`),
  { ...PORT, type: ["integer", "string"], pattern: "\\{\\{", expected: `${PORT.expected}${OR_TEMPLATE}` },
  OR_TEMPLATE,
);
