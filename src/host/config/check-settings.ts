// Validates settings with ajv, and turns each of its errors into a message at the line of the mistake.
import { Ajv, type ErrorObject } from "ajv";
import { type Diagnostic, diagnostic, type DiagnosticDetails } from "../../core/diagnostic.js";
import { ownValue } from "../../core/json.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import { didYouMean, suggestChoice, suggestionFor } from "../../core/suggest.js";
import type { ValueSchema } from "../../core/value-schemas.js";
import type { ConfigDocument } from "./config-document.js";

interface SchemaAtPath {
  readonly schema: ValueSchema;
  readonly path: DocumentPath;
}

/** Follows a JSON pointer. Returns the value's own schema, and the nearest one that says what is expected. */
function follow(root: ValueSchema, pointer: string): { own: SchemaAtPath; described: SchemaAtPath } {
  let own: SchemaAtPath = { schema: root, path: [] };
  let described = own;
  for (const escaped of pointer.split("/").slice(1)) {
    const key = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
    const { items, properties, additionalProperties } = own.schema;
    const schema = items ?? ownValue(properties, key) ?? (additionalProperties || {});
    own = { schema, path: [...own.path, items ? Number(key) : key] };
    if (schema.expected !== undefined) described = own;
  }
  return { own, described };
}

function describeError(error: ErrorObject, root: ValueSchema, { file, locate }: ConfigDocument): DiagnosticDetails {
  const { own, described } = follow(root, error.instancePath);
  const { schema, path } = own;
  if (error.keyword === "additionalProperties") {
    const name = String(error.params.additionalProperty);
    const [word, names] = [name.replace(/[-_]/g, ""), Object.keys(schema.properties ?? {})];
    const fix = suggestChoice(word, names);
    const near = suggestionFor(word, names);
    const suggestion = near && { ...near, written: name };
    return { message: `There is no setting "${name}". ${fix}`, at: locate([...path, name], "key"), fix, suggestion };
  }
  const at = locate(path, "value");
  if (error.keyword === "required" && described === own) {
    const name = String(error.params.missingProperty);
    return { message: `${showPath(path)} has no ${name}.`, at, fix: `It must be ${schema.expected}.` };
  }
  const message = `${showPath(described.path) || file} must be ${described.schema.expected}.`;
  if (!schema.enum) return { message, at };
  const written = String(error.data);
  return {
    message: schema.unknown?.(written) ?? message,
    at,
    fix: didYouMean(written, schema.enum),
    suggestion: suggestionFor(written, schema.enum),
  };
}

/** `schema` must say what is `expected` of the whole document. */
export function checkSettings(document: ConfigDocument, schema: ValueSchema): Diagnostic[] {
  const keywords = ["expected", "unknown"];
  // Without the meta-schema and the optimiser, ajv starts in a fraction of the time.
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    meta: false,
    validateSchema: false,
    allowUnionTypes: true,
    code: { optimize: false },
    keywords,
  });
  const validate = ajv.compile(schema);
  validate(document.value);
  return (validate.errors ?? []).map((error) => diagnostic("bad-config", describeError(error, schema, document)));
}
