// TypeBox's exports, as the evaluator sees them.
import { isTruthy } from "../../values/built-ins.js";
import { propertiesOf, type Property, type Value } from "../../values/value.js";
import { Call } from "../call.js";
import { objectIn } from "../combinations.js";
import type { Reading } from "../inference.js";
import { withKeywords } from "../keywords.js";
import { isSchema, partOf } from "../parts.js";
import { partFor, type Schema } from "../schema.js";
import { BUILDERS, typeboxValue } from "./builders.js";

/** Without `additionalProperties` TypeBox takes unknown fields too, but its type has none, so the server drops them. */
function withAdditional(schema: Schema, call: Call, option: Property): Schema {
  const [form, value] = [objectIn(schema), option.get()];
  if (!isTruthy(value)) return schema;
  const values = isSchema(value) ? partOf(call.reading, option) : partFor(call.makeScalar("unknown"));
  return { ...schema, form: { ...form, values: form.values ?? values } };
}

function withOptions(schema: Schema, call: Call, index: number): Schema {
  const written = call.args[index]?.get();
  if (!written || !isTruthy(written)) return schema;
  const options = new Map(propertiesOf(written));
  const additional = options.get("additionalProperties") ?? options.get("unevaluatedProperties");
  if (call.name === "Unsafe") options.delete("type");
  options.delete("additionalProperties");
  options.delete("unevaluatedProperties");
  return withKeywords(additional ? withAdditional(schema, call, additional) : schema, call, options);
}

function build(call: Call): Schema {
  const unknown = call.make({ is: "unread" });
  const builder = Object.hasOwn(BUILDERS, call.name) ? BUILDERS[call.name] : undefined;
  if (!builder) return call.unknown(unknown);
  const schema = call.attempt(unknown, () => builder.read(call));
  return call.attempt(schema, () => withOptions(schema, call, builder.arity));
}

/** Without a name, returns the package itself. */
export function typeboxExport(reading: Reading, name: string | undefined): Value {
  return name === undefined || ["Type", "default", "JavaScriptType", "JsonType"].includes(name)
    ? { is: "opaque", member: (member) => typeboxExport(reading, member) }
    : { is: "opaque", call: (args, node) => typeboxValue(build(new Call(reading, name, args, node))) };
}
