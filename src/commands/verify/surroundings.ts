// The process that a run has. It follows from the seed alone, so a seed replays on a machine with any number of cores.
import { join } from "node:path";
import { PACKAGE_FOLDER } from "../../host/package.js";

/** What is left out is as in the process that called `verify`. */
export interface Surroundings {
  readonly locale?: string;
  readonly timeZone?: string;
  readonly folder?: string;
  readonly hashSeed?: number;
}

// Each of these languages sorts plain ASCII in a way of its own, and each zone is far from UTC.
const PLACES = [
  { locale: "lt_LT.UTF-8", timeZone: "Pacific/Kiritimati" }, // y comes right after i
  { locale: "tr_TR.UTF-8", timeZone: "Pacific/Pago_Pago" }, // I is not the capital of i
  { locale: "cs_CZ.UTF-8", timeZone: "Asia/Kathmandu" }, // ch comes after h
  { locale: "et_EE.UTF-8", timeZone: "America/St_Johns" }, // z comes before t
  { locale: "da_DK.UTF-8", timeZone: "Pacific/Chatham" }, // aa comes last, and capitals first
] as const;

/** A process costs as much as ten runs, so neighbouring seeds share one. */
const SEEDS_IN_A_PLACE = 100;
const HASH_SEEDS = 2 ** 31 - 1;

/** Odd seeds stay at home, and have none. */
export function surroundingsOf(seed: number): Required<Surroundings> | undefined {
  if (seed % 2 === 1) return undefined;
  const block = Math.ceil(seed / SEEDS_IN_A_PLACE);
  const place = PLACES.at((block - 1) % PLACES.length) ?? PLACES[0];
  return { ...place, folder: join(PACKAGE_FOLDER, "dist"), hashSeed: (block % HASH_SEEDS) + 1 };
}
