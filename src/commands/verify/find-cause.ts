// Finds out why two runs differ, by repeating them with one thing changed at a time.
import type { CrdFile } from "../../emit/crd-file.js";
import { environmentOf, type RunEnvironment } from "./environment.js";
import type { Variant } from "./variants.js";

/** What the output depends on. With `chance`, one seed in one process gives several outputs. */
export type FlakeCause =
  "order" | "siblings" | "process" | "locale" | "time-zone" | "working-folder" | "hash-seed" | "link" | "chance";

export interface Diagnosis {
  readonly cause: FlakeCause;
  /** The words that follow "It depends on" in the message. */
  readonly reason: string;
  /** The seed of the run that shows the flake. */
  readonly seed: number;
}

type Files = Promise<readonly CrdFile[]>;

export interface Runner {
  inProcess(seed: number): Files;
  /** Absent if the generator is a function, which cannot be sent to another process. */
  readonly inWorker?: (seed: number, environment: RunEnvironment) => Files;
}

/** How often a seed must give the same text before chance is ruled out. */
const REPEATS = 5;

const CHANCE = "chance, a clock or an earlier run, since the same seed gives different outputs";

function singleChanges({
  locale,
  timeZone,
  folder,
  hashSeed,
  isLinked,
}: Required<RunEnvironment>): [FlakeCause, string, RunEnvironment][] {
  return [
    ["process", "the process, since a fresh one gives another output", {}],
    ["locale", `the locale (${locale})`, { locale }],
    ["time-zone", `the time zone (${timeZone})`, { timeZone }],
    ["working-folder", "the working folder", { folder }],
    ["hash-seed", `the hash seed (${hashSeed})`, { hashSeed }],
    ["link", "whether the project is reached through a link", { isLinked }],
  ];
}

export class CauseFinder {
  /** Each experiment runs once, however many files are flaky. */
  private readonly experiments = new Map<string, Files>();

  constructor(private readonly runner: Runner) {}

  async diagnose(name: string, usual: Variant, odd: Variant): Promise<Diagnosis> {
    const [usualSeed, oddSeed] = [usual.seeds[0], odd.seeds[0]];
    const usualText = await this.stableText(name, usualSeed);
    const oddText = await this.stableText(name, oddSeed);
    if (usualText === undefined || oddText === undefined) return { cause: "chance", reason: CHANCE, seed: oddSeed };
    if (usualText !== oddText)
      return { cause: "order", reason: "the order in which files and versions are read", seed: oddSeed };
    return this.inEnvironment(name, oddText === odd.text ? usualSeed : oddSeed, oddText);
  }

  private async inEnvironment(name: string, seed: number, textInProcess: string): Promise<Diagnosis> {
    const { inWorker } = this.runner;
    const environment = environmentOf(seed);
    if (!inWorker) return { cause: "chance", reason: CHANCE, seed };
    for (const [cause, reason, change] of environment ? singleChanges(environment) : []) {
      const text = await this.textOf(name, `${seed} ${cause}`, () => inWorker(seed, change));
      if (text !== textInProcess) return { cause, reason, seed };
    }
    return { cause: "process", reason: "the process, though on none of its settings alone", seed };
  }

  /** The text that a seed gives in this process, or nothing if it is not the same each time. */
  private async stableText(name: string, seed: number): Promise<string | undefined> {
    const texts = new Set<string>();
    for (let repeat = 0; repeat < REPEATS && texts.size < 2; repeat++)
      texts.add(await this.textOf(name, `${seed} ${repeat}`, () => this.runner.inProcess(seed)));
    return texts.size === 1 ? [...texts][0] : undefined;
  }

  private async textOf(name: string, experiment: string, run: () => Files): Promise<string> {
    const files = this.experiments.get(experiment) ?? run();
    this.experiments.set(experiment, files);
    return (await files).find((file) => file.name === name)?.text ?? "";
  }
}
