// Translates zod's defaults, provided that the server would fill in the same value.
import { isJsonList, isJsonObject, type JsonValue, ownValue } from "../../../../core/json.js";
import { callOf, jsonOf } from "../../values/value.js";
import { type Part, presenceOf, resolved, type Schema, withMarkerSource, wrapped } from "../schema.js";
import type { ZodCall } from "./row.js";

/** The first field that is missing from `value` and that the server would fill in with its own default. */
function filledField(schema: Schema, value: JsonValue | undefined): string | undefined {
  const { form } = resolved(schema);
  const within = (parts: readonly Part[], values: readonly (JsonValue | undefined)[]): string | undefined =>
    parts.flatMap((part) => values.flatMap((each) => filledField(part.get(), each) ?? []))[0];
  if (form.is === "union") return within(form.members, [value]);
  if (form.is === "list") return isJsonList(value) ? within(form.items, value) : undefined;
  if (form.is !== "object" || !isJsonObject(value)) return undefined;
  for (const [name, field] of form.fields) {
    const member = ownValue(value, name);
    const filled = member === undefined && presenceOf(resolved(field.get())).default ? name : within([field], [member]);
    if (filled !== undefined) return filled;
  }
  return within(form.values ? [form.values] : [], Object.values(value));
}

/** `isParsed` says that zod checks the value and fills in its inner defaults, as the server does. */
export function withDefault(schema: Schema, call: ZodCall, isParsed: boolean): Schema {
  const without = wrapped(schema, { is: "optional", keepsDefault: false });
  // A default after a transform is an output value, so it is not valid as the default of what a user writes.
  if (schema.changed === "value" && !isParsed) return without;
  const read = (): Schema => {
    const written = call.value(0);
    const given = written.is === "opaque" ? callOf(written, [], call.node) : written;
    if (given.is === "scalar" && given.value === undefined) return without;
    const value = jsonOf(given);
    if (value === null && call.reading.side === "input") return without;
    if (value === null)
      return call.unread(
        without,
        "gives null, which the server never fills in",
        "Write nullish() in its place, or use z.input.",
        [],
      );
    const markerSource = call.markerSource([["default", value]]);
    const defaulted = wrapped(withMarkerSource(schema, markerSource), { is: "default", value, markerSource });
    const filled = isParsed ? undefined : filledField(schema, value);
    if (filled === undefined) return defaulted;
    const problem = `gives its value without the default of ${filled}, which the server would fill in`;
    return call.unread(defaulted, problem, "Write prefault() in its place.", []);
  };
  return call.attempt(without, read, ["default"]);
}
