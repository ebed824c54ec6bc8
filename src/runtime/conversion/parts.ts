// The annotation has one part for each version. Each part has a seal: a checksum that shows that a conversion wrote it
// and nobody has edited it. A seal holds no secret. It detects accidental edits, and the guard stops deliberate ones.
import type { MaybeJson } from "../../core/json-diff.js";
import { compareText } from "../../core/order.js";
import { ONLY_DEFAULTS, SEALS } from "../../schema/conversion-annotations.js";
import { patchText, readSavedValues } from "./annotation.js";
import { digestOf } from "./digest.js";
import type { Patch } from "./patch.js";
import type { Warn } from "./types.js";
import { memberOf } from "./values.js";

export interface Seal {
  /** The uid of the object whose status the part holds. A copy has another uid, and so does not get that status. */
  readonly uid?: string | undefined;
  /** The part holds fields that the cluster's CRD has, and that the webhook's lacked. */
  readonly hasUnknownFields?: boolean;
  readonly hasOnlyDefaults?: boolean;
}

export interface Part {
  readonly patch: Patch;
  readonly seal: Seal | undefined;
}

/** By the name of the version that each restores. */
export type Parts = Map<string, Part>;

/** The name of the part that keeps the values that a version's schema refused, in case another release accepts them. */
export const refusedPartOf = (version: string): string => `${version}+`;

const SUM_DIGITS = 10;
const UID = "uid=";
const UNKNOWN_FIELDS = "unknown";

function readSeal(text: MaybeJson, patch: Patch): Seal | undefined {
  if (typeof text !== "string") return undefined;
  const [sum, ...words] = text.split(" ");
  if (sum !== digestOf(patchText(patch), SUM_DIGITS)) return undefined;
  return {
    uid: words.find((word) => word.startsWith(UID))?.slice(UID.length),
    hasUnknownFields: words.includes(UNKNOWN_FIELDS),
    hasOnlyDefaults: words.includes(ONLY_DEFAULTS),
  };
}

function writeSeal({ uid, hasUnknownFields, hasOnlyDefaults }: Seal, text: string): string {
  const words = [uid && UID + uid, hasUnknownFields && UNKNOWN_FIELDS, hasOnlyDefaults && ONLY_DEFAULTS];
  return [digestOf(text, SUM_DIGITS), ...words].filter(Boolean).join(" ");
}

export function readParts(text: MaybeJson, warn: Warn): Parts {
  const patches = readSavedValues(text, warn);
  const seals = patches.get(SEALS);
  patches.delete(SEALS);
  return new Map(
    [...patches].map(([name, patch]) => [name, { patch, seal: readSeal(memberOf(seals, `.${name}`), patch) }]),
  );
}

/** The seals have the form of a patch, so a webhook that does not know them passes them on. */
export function writeParts(parts: Parts): string | undefined {
  if (parts.size === 0) return undefined;
  const written = [...parts]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, { patch, seal }]) => ({ name, seal, text: patchText(patch) }));
  const members = written.map(({ name, text }) => `${JSON.stringify(name)}:${text}`);
  const seals = written.map(({ name, seal, text }) => [`.${name}`, seal ? writeSeal(seal, text) : ""]);
  if (written.some(({ seal }) => seal)) members.push(`"${SEALS}":${JSON.stringify(Object.fromEntries(seals))}`);
  return `{${members.join()}}`;
}
