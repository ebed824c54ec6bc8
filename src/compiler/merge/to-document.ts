// From a resolved CRD to the document that is written.
import { type JsonValue, ownValue } from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import type { Crd, Schema } from "../../schema/crd.js";
import type { KindFact, ResolvedCrd, SchemaNode } from "../model/resolved.js";
import { asWritten, schemaWriter } from "./schema/to-schema.js";

/**
 * Cuts a description to `limit` bytes of UTF-8 as controller-gen does: after the last whole sentence, or else
 * at a space and with "..." added. Unlike there, a character is never split.
 */
function shortenDescription(description: string, limit: number): string {
  const { read } = new TextEncoder().encodeInto(description, new Uint8Array(Math.min(limit, description.length * 3)));
  if (read === description.length) return description;
  if (limit === 0) return "";
  const start = description.slice(0, read);
  // The full stops are listed, because \p{Sentence_Terminal} changes with Node's version of Unicode.
  const sentences = /^.+[.!?\u0589\u061f\u06d4\u0964\u0965\u203c\u3002\uff01\uff0e\uff1f\uff61]/su.exec(start)?.[0];
  return sentences ?? `${/^.+(?=\s)/su.exec(start)?.[0] ?? start}...`;
}

/** Returns a copy of `parent` with `value` at `path`. An index in the path makes a list, and a name makes a map. */
function withValueAt(parent: JsonValue | undefined, [step, ...rest]: DocumentPath, value: JsonValue): JsonValue {
  if (step === undefined) return value;
  if (typeof step === "number") {
    const list = (parent ?? []) as readonly JsonValue[];
    return list.toSpliced(step, 1, withValueAt(list[step], rest, value));
  }
  const map = parent as Readonly<Record<string, JsonValue>> | undefined;
  return { ...map, [step]: withValueAt(ownValue(map, step), rest, value) };
}

function withFacts(base: JsonValue, facts: readonly KindFact[]): JsonValue {
  return facts
    .flatMap(({ entries }) => entries)
    .reduce((document, { path, value }) => (value === undefined ? document : withValueAt(document, path, value)), base);
}

function documentOf(crd: ResolvedCrd, write: (node: SchemaNode) => Schema): Crd {
  const versions = crd.versions.map(({ name, schema, facts }) =>
    withFacts({ name: name.value, schema: { openAPIV3Schema: write(schema) } }, facts),
  );
  const base = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${crd.plural.value}.${crd.group.value}` },
    spec: { group: crd.group.value, names: { kind: crd.kind.value }, versions },
  };
  return withFacts(base, crd.facts) as Crd;
}

/** The documents of one writer share the schema of each type that they have in common. */
export function documentWriter(maxDescriptionLength?: number): (crd: ResolvedCrd) => Crd {
  const write =
    maxDescriptionLength === undefined
      ? asWritten
      : schemaWriter((text) => shortenDescription(text, maxDescriptionLength));
  return (crd) => documentOf(crd, write);
}

export function toDocument(crd: ResolvedCrd, maxDescriptionLength?: number): Crd {
  return documentWriter(maxDescriptionLength)(crd);
}
