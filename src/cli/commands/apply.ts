import type { Command } from "commander";
import { type AppliedCrd, type AppliedGuardObject, apply, type ApplyResult } from "../../index.js";
import { DEFAULT_OUT } from "../../project/options.js";
import {
  type ConnectionFlags,
  type Finish,
  newCommand,
  withConnectionFlags,
  withExcludeFlag,
  withReleaseFlag,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { counted, present, type Presentation } from "../report/present.js";

const MAX_PATHS_SHOWN = 5;

function outcomeLine(name: string, { outcome, written }: AppliedCrd | AppliedGuardObject): string {
  const isPending = !written && outcome !== "unchanged" && outcome !== "refused";
  return `${name} ${isPending ? `would be ${outcome}` : outcome}`;
}

function crdLines(crd: AppliedCrd): string[] {
  const { name, paths, guard } = crd;
  const hidden = paths.length - MAX_PATHS_SHOWN;
  const changes = guard.filter(({ outcome }) => outcome !== "unchanged");
  return [
    outcomeLine(name, crd),
    ...paths.slice(0, MAX_PATHS_SHOWN).map((path) => `  ${path}`),
    ...(hidden > 0 ? [`  and ${hidden} more`] : []),
    ...changes.map((object) => outcomeLine(`  guard: ${object.kind} ${object.name}`, object)),
  ];
}

const isUnchanged = ({ outcome, guard }: AppliedCrd): boolean =>
  [outcome, ...guard.map((object) => object.outcome)].every((each) => each === "unchanged");

function summary({ context, server, crds }: ApplyResult): Presentation {
  if (context === undefined) return {};
  const written = crds.filter((crd) => crd.written).length;
  const guards = crds.filter(({ guard }) => guard.some((object) => object.written)).length;
  const ofGuards = guards > 0 ? ` ${counted(guards, "guard")} updated.` : "";
  const total = `${counted(crds.length, "CRD")}, ${written === 0 ? "none" : written} written.${ofGuards}`;
  const changed = crds.filter((crd) => !isUnchanged(crd)).flatMap(crdLines);
  return {
    summary: [`Context ${context} (${server})`, ...changed, crds.length > 0 ? total : "Nothing was written."],
    details: crds.filter(isUnchanged).flatMap(crdLines),
  };
}

export function applyCommand(finish: Finish): Command {
  const command = newCommand(
    "apply",
    "install CRD files in a cluster, writing only what would change",
    "crdgen apply config/crd/bases --context staging",
    "crdgen apply --dry-run --exit-code",
  )
    .argument("[paths...]", `CRD files and folders, or - (default: where generate writes, ${DEFAULT_OUT})`)
    .option("--dry-run", "only report what would change")
    .option("--exit-code", "with --dry-run, exit with 1 if anything would change")
    .option("--allow-breaking", "apply breaking changes too")
    .option("--force-conflicts", "take fields from other managers")
    .option("--field-manager <name>", "the name of the field manager (default: crdgen)");
  withReleaseFlag(withExcludeFlag(command), "also refuse what this release of Kubernetes would refuse");
  return withSeverityFlags(withConnectionFlags(command)).action(async (paths: string[], flags: ConnectionFlags) => {
    const status = await withSettings(flags, [], async (settings) => {
      const files = paths.length > 0 ? paths : undefined;
      const result = await apply({ ...settings, files, timeoutSeconds: flags.timeout });
      return present(result, flags, summary(result));
    });
    finish(status);
  });
}
