// Finds out why two runs differ, by doing them again with one thing changed at a time.
import type { CrdFile } from "../../emit/crd-file.js";
import type { Variant } from "./outputs.js";
import { type Surroundings, surroundingsOf } from "./surroundings.js";

/** What the output depends on. With `chance`, one seed in one process gives several outputs. */
export type FlakeCause =
  "order" | "siblings" | "process" | "locale" | "time-zone" | "working-folder" | "hash-seed" | "chance";

export interface Blame {
  readonly cause: FlakeCause;
  /** Completes "It depends on". */
  readonly reason: string;
  /** The run to replay. */
  readonly seed: number;
}

type Files = Promise<readonly CrdFile[]>;

export interface Runner {
  here(seed: number): Files;
  /** Missing if the generator cannot leave this process. */
  readonly elsewhere?: (seed: number, surroundings: Surroundings) => Files;
}

/** How often a seed must give the same text before chance is ruled out. */
const REPEATS = 5;

const CHANCE = "chance, a clock or an earlier run, since the same seed gives different outputs";

function suspects({
  locale,
  timeZone,
  folder,
  hashSeed,
}: Required<Surroundings>): [FlakeCause, string, Surroundings][] {
  return [
    ["process", "the process, since a fresh one gives another output", {}],
    ["locale", `the locale (${locale})`, { locale }],
    ["time-zone", `the time zone (${timeZone})`, { timeZone }],
    ["working-folder", "the working folder", { folder }],
    ["hash-seed", `the hash seed (${hashSeed})`, { hashSeed }],
  ];
}

export class Investigation {
  /** Files that are flaky together share their experiments. */
  private readonly experiments = new Map<string, Files>();

  constructor(private readonly runner: Runner) {}

  async blame(name: string, usual: Variant, odd: Variant): Promise<Blame> {
    const [usualSeed, oddSeed] = [usual.seeds[0], odd.seeds[0]];
    const usualHere = await this.steadyText(name, usualSeed);
    const oddHere = await this.steadyText(name, oddSeed);
    if (usualHere === undefined || oddHere === undefined) return { cause: "chance", reason: CHANCE, seed: oddSeed };
    if (usualHere !== oddHere)
      return { cause: "order", reason: "the order in which files and versions are read", seed: oddSeed };
    return this.blameSurroundings(name, oddHere === odd.text ? usualSeed : oddSeed, oddHere);
  }

  private async blameSurroundings(name: string, seed: number, textHere: string): Promise<Blame> {
    const { elsewhere } = this.runner;
    const surroundings = surroundingsOf(seed);
    if (!elsewhere) return { cause: "chance", reason: CHANCE, seed };
    for (const [cause, reason, change] of surroundings ? suspects(surroundings) : []) {
      const text = await this.textOf(name, `${seed} ${cause}`, () => elsewhere(seed, change));
      if (text !== textHere) return { cause, reason, seed };
    }
    return { cause: "process", reason: "the process, though on none of its settings alone", seed };
  }

  /** What a seed gives in this process, if that is the same each time. */
  private async steadyText(name: string, seed: number): Promise<string | undefined> {
    const texts = new Set<string>();
    for (let repeat = 0; repeat < REPEATS && texts.size < 2; repeat++)
      texts.add(await this.textOf(name, `${seed} ${repeat}`, () => this.runner.here(seed)));
    return texts.size === 1 ? [...texts][0] : undefined;
  }

  private async textOf(name: string, experiment: string, run: () => Files): Promise<string> {
    const files = this.experiments.get(experiment) ?? run();
    this.experiments.set(experiment, files);
    return (await files).find((file) => file.name === name)?.text ?? "";
  }
}
