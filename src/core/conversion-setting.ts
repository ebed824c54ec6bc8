// The `conversion` setting, which has the form of a CRD's `spec.conversion`.
import { listOf, mapOf, text, type ValueSchema } from "./value-schemas.js";

const SERVICE = mapOf(
  {
    namespace: text("a namespace"),
    name: text("the name of a service"),
    path: text("a path, such as /convert"),
    port: { type: "integer", minimum: 1, maximum: 65_535, expected: "a port from 1 to 65535" },
  },
  { required: ["namespace", "name"], expected: "a map with a namespace and a name" },
);

const CLIENT_CONFIG = mapOf(
  { url: text("an https URL"), service: SERVICE, caBundle: text("a PEM certificate in base64") },
  { expected: "a map with a url or a service" },
);

export const CONVERSION: ValueSchema = mapOf(
  {
    strategy: { enum: ["None", "Webhook"], expected: "None or Webhook" },
    webhook: mapOf(
      { conversionReviewVersions: listOf(text(), "a list, such as [v1]"), clientConfig: CLIENT_CONFIG },
      { expected: "a map with conversionReviewVersions and a clientConfig" },
    ),
  },
  { required: ["strategy"], expected: "a map with a strategy, as a CRD's spec.conversion is" },
);
