// Turns any JSON object into a CRD whose values have the right types.
import type { Reporter } from "../../core/finding.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, showJson } from "../../core/json.js";
import type { Crd, CrdVersion, Schema } from "../crd.js";
import { crd } from "./crd-shape.js";
import { type DecodedSchemas, reportWrongType } from "./readers.js";

export type DecodedVersion = Omit<CrdVersion, "schema"> & { readonly schema: { readonly openAPIV3Schema?: Schema } };

/** Only the parts of a status that some releases lack. */
export type DecodedStatus = {
  readonly observedGeneration?: JsonValue;
  readonly conditions?: readonly { readonly observedGeneration?: JsonValue }[];
};

/** A CRD as the server has it before validation. A required string that is missing is `""`. */
export type DecodedCrd = {
  /** Not decoded here, because the rules for it are those of any object's metadata. */
  readonly metadata?: JsonValue;
  readonly spec: Omit<Crd["spec"], "versions"> & {
    readonly versions: readonly DecodedVersion[];
    readonly preserveUnknownFields?: boolean;
  };
  readonly status?: DecodedStatus;
};

const API_VERSION = "apiextensions.k8s.io/v1";
const KIND = "CustomResourceDefinition";

const IDENTITY = Object.entries({ apiVersion: API_VERSION, kind: KIND });

/** Also true if only the kind or only the API group is a CRD's, so that a typo gets an error and is not skipped. */
export function isMeantAsCrd({ apiVersion, kind }: JsonObject): boolean {
  return kind === KIND || (typeof apiVersion === "string" && apiVersion.startsWith("apiextensions.k8s.io/"));
}

/** Decodes a CRD as the server does with strict field validation. The result is usable only if no error is reported. */
export function decodeCrd(
  document: JsonObject,
  report: Reporter,
  decoded: DecodedSchemas = new Map(),
): DecodedCrd | undefined {
  for (const [key, wanted] of IDENTITY) {
    if (document[key] === wanted) continue;
    const written = document[key] === undefined ? "but it has none" : `not ${showJson(document[key])}`;
    const fix = `Write it as a ${KIND} of ${API_VERSION}.`;
    report("undecodable-crd", { at: [key], message: `A CRD's ${key} must be ${wanted}, ${written}.`, fix });
    return undefined;
  }
  const sharing = { decoded, findings: 0 };
  const count: Reporter = (code, details) => {
    sharing.findings++;
    report(code, details);
  };
  return crd.read(document, { path: [], report: count, mode: "strict", sharing }) as DecodedCrd;
}

/**
 * Decodes a CRD for a command that works with it, whether or not the server would accept it. Nothing but nulls is
 * dropped, so an unknown key reaches the cluster or the diff. Only the first fault is reported: `check` lists them all.
 */
export function decodeUsableCrd(document: JsonObject, report: Reporter): Crd | undefined {
  let faults = 0;
  const reportFirst: Reporter = (code, details) => {
    if (faults++ === 0) report(code, details);
  };
  const context = { report: reportFirst, mode: "essentials" } as const;
  for (const [key, wanted] of IDENTITY) {
    if (document[key] !== wanted) reportWrongType(document[key] ?? null, wanted, { ...context, path: [key] });
  }
  crd.read(document, { ...context, path: [] });
  return faults === 0 ? (withoutNulls(document) as Crd) : undefined;
}

/**
 * The server reads a null as absent, as in the `creationTimestamp: null` of older generators. A default, an example and
 * an enum are data, and keep their nulls. Under `properties`, those words are only the names of fields.
 */
function withoutNulls(value: JsonValue, keysAreFieldNames = false): JsonValue {
  if (isJsonList(value)) return value.map((item) => withoutNulls(item));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).flatMap(([key, member]) => {
    if (member === null || member === undefined) return [];
    const keyword = keysAreFieldNames ? undefined : key;
    const isData = keyword === "default" || keyword === "example" || keyword === "enum";
    return [[key, isData ? member : withoutNulls(member, keyword === "properties")] as const];
  });
  return Object.fromEntries(entries);
}
