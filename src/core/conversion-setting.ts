// The `conversion` setting, which has the form of a CRD's `spec.conversion`.
import { listOf, mapOf, text, type ValueSchema } from "./value-schemas.js";

function conversionSchema(strategy: ValueSchema, port: ValueSchema): ValueSchema {
  const service = mapOf(
    {
      namespace: text("a namespace"),
      name: text("the name of a service"),
      path: text("a path, such as /convert"),
      port,
    },
    { required: ["namespace", "name"], expected: "a map with a namespace and a name" },
  );
  const clientConfig = mapOf(
    { url: text("an https URL"), service, caBundle: text("a PEM certificate in base64") },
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

export const CONVERSION = conversionSchema({ enum: ["None", "Webhook"], expected: "None or Webhook" }, PORT);

/** In the Helm output the strategy and the port may be templates too. */
export const TEMPLATED_CONVERSION = conversionSchema(text("None or Webhook"), {
  ...PORT,
  type: ["integer", "string"],
  pattern: "\\{\\{",
  expected: "a port from 1 to 65535, or a template",
});
