// The JSON Schemas from which settings are built. Each also says what to tell a user whose value does not match it.
import { NAMESPACED_NAME } from "./names.js";

type ValueType = "string" | "integer" | "boolean" | "array" | "object";

export interface ValueSchema {
  readonly type?: ValueType | readonly ValueType[];
  readonly enum?: readonly string[];
  readonly minLength?: number;
  readonly pattern?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: ValueSchema;
  readonly minItems?: number;
  readonly properties?: Readonly<Record<string, ValueSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: ValueSchema | false;
  /** Completes the message "NAME must be ...". A schema without it uses that of the nearest one around it. */
  readonly expected?: string;
  /** For an `enum` that is too long to list: the message for a value that is not in it. */
  readonly unknown?: (value: string) => string;
}

export const BOOLEAN: ValueSchema = { type: "boolean", expected: "true or false" };

/** A string that is not empty. */
export function text(expected?: string): ValueSchema {
  return { type: "string", minLength: 1, expected };
}

export function namespacedName(example: string): ValueSchema {
  return { type: "string", pattern: NAMESPACED_NAME.source, expected: `NAMESPACE/NAME, such as ${example}` };
}

export function wholeNumber(minimum: number): ValueSchema {
  return { type: "integer", minimum, expected: `a whole number from ${minimum} up` };
}

export function listOf(items: ValueSchema, expected: string): ValueSchema {
  return { type: "array", items, expected };
}

/** A map with these keys and no others. */
export function mapOf<Key extends string>(
  properties: Readonly<Record<Key, ValueSchema>>,
  { required = [], expected }: { readonly required?: readonly NoInfer<Key>[]; readonly expected?: string } = {},
): ValueSchema {
  return { type: "object", properties, required, additionalProperties: false, expected };
}

/** A key of crdgen.yaml. `flag`, `default` and `meaning` are Markdown for the manual. */
export interface Setting {
  readonly schema: ValueSchema;
  readonly required?: boolean;
  /** Its value is a path, or a list of paths, relative to the settings file. */
  readonly isPath?: boolean;
  /** What overrides the setting on the command line. */
  readonly flag?: string;
  readonly default?: string;
  readonly meaning: string;
}

/** A map with these settings and no others. */
export function mapOfSettings(settings: Readonly<Record<string, Setting>>, expected: string): ValueSchema {
  const rows = Object.entries(settings);
  const required = rows.filter(([, setting]) => setting.required).map(([name]) => name);
  return mapOf(Object.fromEntries(rows.map(([name, { schema }]) => [name, schema])), { required, expected });
}
