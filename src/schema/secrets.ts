// The values that no message may show: those of a Secret, and those of a field with `format: password`. A message
// quotes from a redacted copy, never from the value itself.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, mapMembers, ownValue } from "../core/json.js";
import type { DocumentPath } from "../core/path.js";
import type { Schema } from "./crd.js";
import { LAST_APPLIED, RESOURCE_FIELDS } from "./keywords.js";
import { asSchema, childCursors, memberSchemaOf, rootCursor } from "./walk.js";

/** The text that replaces a secret. */
export const HIDDEN = "[hidden]";

type Hide = (secret: JsonValue) => JsonValue;

const passwordSchemas = new WeakMap<Schema, boolean>();

/** Whether the schema or one within it, under a junctor too, has `format: password`. */
export function hasPassword(schema: Schema): boolean {
  let answer = passwordSchemas.get(schema);
  if (answer === undefined) {
    answer = schema.format === "password" || childCursors(rootCursor(schema)).some((each) => hasPassword(each.schema));
    passwordSchemas.set(schema, answer);
  }
  return answer;
}

function withBranches(schema: Schema): Schema[] {
  const { allOf = [], anyOf = [], oneOf = [], not } = schema;
  return [schema, ...[...allOf, ...anyOf, ...oneOf, ...(not ? [not] : [])].flatMap(withBranches)];
}

const PASSWORD: Schema = { format: "password" };
const PASSWORDS: Schema = { additionalProperties: PASSWORD };
const SECRET: Schema = { properties: { data: PASSWORDS, stringData: PASSWORDS, type: {}, immutable: {} } };

/** For a custom resource whose schema is not available: any field may be a password. */
export const UNKNOWN_SCHEMA: Schema = {
  properties: { apiVersion: {}, kind: {}, metadata: {} },
  additionalProperties: PASSWORD,
};

/** Kubernetes' and kustomize's own kinds, which may occur anywhere, as in a List or within a custom resource. */
function ownSchemaOf({ kind }: JsonObject, key: string): Schema | undefined {
  if (kind === "Secret" && (key === "data" || key === "stringData")) return PASSWORDS;
  if (kind === "SecretList" && key === "items") return { items: SECRET };
  return key === "secretGenerator"
    ? { items: { properties: { literals: { items: PASSWORD } }, additionalProperties: {} } }
    : undefined;
}

class Redactor {
  constructor(
    private readonly root: readonly Schema[],
    private readonly hide: Hide,
  ) {}

  /** Near a password, whatever the schema does not expect is hidden too, since it may be a misplaced one. */
  value(value: JsonValue, stated: readonly Schema[]): JsonValue {
    if (value === null) return value;
    const schemas = stated.some(hasPassword) ? stated.flatMap(withBranches) : [];
    if (schemas.some(({ format }) => format === "password")) return this.hide(value);
    if (isJsonObject(value)) return this.object(value, schemas);
    const ofItems = schemas.flatMap(({ items }) => asSchema(items) ?? []);
    if (!isJsonList(value) || (schemas.length > 0 && ofItems.length === 0))
      return schemas.length > 0 ? this.hide(value) : value;
    const items = value.map((item) => this.value(item, ofItems));
    return items.every((item, index) => item === value[index]) ? value : items;
  }

  private object(object: JsonObject, schemas: readonly Schema[]): JsonObject {
    const copy = mapMembers(object, (member, key) => {
      if (key === LAST_APPLIED && typeof member === "string") return this.lastApplied(member);
      const declared = schemas.flatMap((schema) => memberSchemaOf(schema, key) ?? []);
      const isUnexpected = schemas.length > 0 && declared.length === 0 && !RESOURCE_FIELDS.includes(key);
      const own = ownSchemaOf(object, key) ?? (isUnexpected ? PASSWORD : undefined);
      return this.value(member, own ? [own] : declared);
    });
    return Object.keys(copy).every((key) => copy[key] === object[key]) ? object : copy;
  }

  private lastApplied(text: string): JsonValue {
    try {
      const applied = JSON.parse(text) as JsonValue;
      const redacted = this.value(applied, this.root);
      return redacted === applied ? text : JSON.stringify(redacted);
    } catch {
      return this.hide(text);
    }
  }
}

/** A copy in which each secret is what `hide` gives for it. A value that has none is given back itself. */
export function redact(value: JsonValue, schema?: Schema, hide: Hide = () => HIDDEN): JsonValue {
  const schemas = schema ? [schema] : [];
  return new Redactor(schemas, hide).value(value, schemas);
}

/** The values that `redact` hides. */
export function secretsIn(value: JsonValue, schema?: Schema): JsonValue[] {
  const secrets: JsonValue[] = [];
  redact(value, schema, (secret) => secrets.push(secret));
  return secrets;
}

/** Returns the redacted copy of a value. Few values are ever quoted, so it is made on demand. */
export type Redacted = () => JsonValue;

export function lazilyRedacted(value: JsonValue, schema: Schema): Redacted {
  let copy: JsonValue | undefined;
  return () => (copy ??= redact(value, schema));
}

/** A part of a redacted copy. All that is within a hidden value is hidden. */
export function redactedPart(copy: JsonValue, path: DocumentPath): JsonValue {
  return path.reduce<JsonValue>((parent, step) => {
    if (isJsonList(parent)) return parent[Number(step)] ?? null;
    return isJsonObject(parent) ? (ownValue(parent, String(step)) ?? null) : parent;
  }, copy);
}

const SECRET_IN_TEXT = /\bkind\W{1,8}Secret(?:List)?\b|\bsecretGenerator\b|^["']?(?:stringData|data)["']? *:/m;

/** For YAML or JSON that may not parse: whether it seems to contain a Secret, or a part of one. */
export function mentionsSecret(text: string): boolean {
  return SECRET_IN_TEXT.test(text);
}

/** In a CRD's schema, `apiVersion` is followed by a map, on the next line or in braces. */
const API_VERSION = /\bapiVersion["']?[ \t]*:[ \t]*["']?([^\s"'{/]+)/g;

/** For YAML or JSON that may not parse: each `apiVersion` in it, up to its slash. */
export function groupsMentioned(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(API_VERSION), ([, group = ""]) => group))];
}

/** The text that replaces hidden lines. */
export const HIDDEN_LINES = "The lines are not shown, since they may hold a secret.";
