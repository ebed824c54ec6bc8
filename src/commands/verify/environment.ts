// Chooses the locale, time zone, working folder and hash seed of a run, and whether it reads through a link. They
// depend on its seed alone, so the seed replays the run on a machine with any number of cores.
import v8 from "node:v8";
import { dirname } from "../../core/portable-path.js";
import { followLinks, orNothing } from "../../host/disk-host.js";

/** A setting that is left out is inherited from the process that called `verify`. */
export interface RunEnvironment {
  readonly locale?: string;
  readonly timeZone?: string;
  readonly folder?: string;
  readonly hashSeed?: number;
  /** Whether each path leads through a link. */
  readonly isLinked?: boolean;
}

// Each of these languages sorts plain ASCII in a way of its own, and each zone is far from UTC.
const REGIONS = [
  { locale: "lt_LT.UTF-8", timeZone: "Pacific/Kiritimati" }, // y comes right after i
  { locale: "tr_TR.UTF-8", timeZone: "Pacific/Pago_Pago" }, // I is not the capital of i
  { locale: "cs_CZ.UTF-8", timeZone: "Asia/Kathmandu" }, // ch comes after h
  { locale: "et_EE.UTF-8", timeZone: "America/St_Johns" }, // z comes before t
  { locale: "da_DK.UTF-8", timeZone: "Pacific/Chatham" }, // aa comes last, and capitals first
] as const;

/** Starting a process takes as long as ten runs, so neighbouring seeds share an environment. */
const SEEDS_PER_ENVIRONMENT = 100;
const HASH_SEEDS = 2 ** 31 - 1;

/** Returns undefined for an odd seed, whose run uses the caller's environment. */
export function environmentOf(seed: number): Required<RunEnvironment> | undefined {
  if (seed % 2 === 1) return undefined;
  const block = Math.ceil(seed / SEEDS_PER_ENVIRONMENT);
  const region = REGIONS.at((block - 1) % REGIONS.length) ?? REGIONS[0];
  // That folder is on a real disk wherever crdgen runs. Its own may be inside an archive, as under Yarn.
  return { ...region, folder: dirname(process.execPath), hashSeed: (block % HASH_SEEDS) + 1, isLinked: true };
}

/** What can differ between the process that called `verify` and one that it starts. */
export type EnvironmentPart = "process" | "working-folder" | "locale" | "time-zone" | "hash-seed" | "link";

export type Observation = Readonly<Record<EnvironmentPart, string | number>>;

/** A runtime may ignore what it is asked for, as Node on Windows does `LC_ALL`. So each process says what it has. */
export function observeEnvironment(link?: string): Observation {
  return {
    process: process.pid,
    "working-folder": process.cwd(),
    locale: new Intl.Collator().resolvedOptions().locale,
    "time-zone": new Date(0).getTimezoneOffset(),
    // V8 does not show its hash seed, but this is a digest of the flags that it has accepted. Bun has no V8.
    "hash-seed": orNothing(() => v8.cachedDataVersionTag()) ?? "",
    link: link === undefined ? "" : followLinks(link),
  };
}

/** The parts in which each of these processes differed from this one. */
export function variedIn(others: readonly Observation[]): EnvironmentPart[] {
  if (others.length === 0) return [];
  const own = observeEnvironment();
  return (Object.keys(own) as EnvironmentPart[]).filter((part) => others.every((other) => other[part] !== own[part]));
}
