// Checks what was given to `defineConversion`, which may come from plain JavaScript, and prepares its steps.
import { collectFindings, type Finding } from "../../core/finding.js";
import { isJsonObject } from "../../core/json.js";
import { suggestChoice } from "../../core/suggest.js";
import type { Crd } from "../../schema/crd.js";
import { decodeUsableCrd } from "../../schema/decode/decode-crd.js";
import { ConversionError, messageOf } from "./conversion-error.js";
import { type ConversionFunction, Direction } from "./direction.js";
import { bodyLayout } from "./layout.js";
import { type Move, type NamedLayout, readMoves, reversed } from "./moves.js";
import type { Step } from "./step.js";
import { withoutTransitionRules } from "./validate-values.js";

const SPOKE_KEYS = ["moves", "toHub", "fromHub"];

export interface Version extends NamedLayout {
  readonly isServed: boolean;
  readonly isStored: boolean;
  /** The steps to and from the hub. The hub itself has none. */
  readonly toHub?: Step;
  readonly fromHub?: Step;
}

export function readCrd(given: unknown): Crd {
  if (!isJsonObject(given)) throw new ConversionError("crd must be a CustomResourceDefinition, as an object.");
  if (given.apiVersion === undefined && isJsonObject(given.crd))
    throw new ConversionError("crd must be the CustomResourceDefinition itself. Add .crd to the generated constant.");
  const findings: Finding[] = [];
  const crd = decodeUsableCrd(given, collectFindings(findings));
  if (!crd) throw new ConversionError(findings[0]?.message);
  return crd;
}

export function notAVersion(name: unknown, { metadata, spec }: Crd): string {
  const names = spec.versions.map((version) => version.name);
  return `${String(name)} is not a version of ${metadata.name}. ${suggestChoice(String(name), names)}`;
}

function readSpoke(given: unknown, spoke: Version, hub: Version): Version {
  const { name } = spoke;
  if (given === undefined)
    throw new ConversionError(`The version ${name} has no spoke. If nothing in it has moved, write ${name}: {}.`);
  if (!isJsonObject(given)) throw new ConversionError(`The spoke ${name} must be an object.`);
  const unknown = Object.keys(given).find((key) => !SPOKE_KEYS.includes(key));
  if (unknown !== undefined)
    throw new ConversionError(
      `The spoke ${name} has an unknown key, ${unknown}. ${suggestChoice(unknown, SPOKE_KEYS)}`,
    );

  const readFunction = (key: string): { run: ConversionFunction | undefined; runName: string } => {
    const run: unknown = given[key];
    const runName = `${key} of ${name}`;
    if (run !== undefined && typeof run !== "function") throw new ConversionError(`${runName} must be a function.`);
    return { run: (run as ConversionFunction | undefined)?.bind(given), runName };
  };
  const { moves: written = {} } = given;
  if (!isJsonObject(written)) throw new ConversionError(`The moves of ${name} must be an object.`);
  let moves: Move[];
  try {
    moves = readMoves(written, spoke, hub);
  } catch (error) {
    throw new ConversionError(`In the moves of ${name}, ${messageOf(error)}`);
  }
  const up = new Direction({ from: spoke, to: hub, moves, ...readFunction("toHub") });
  const down = new Direction({ from: hub, to: spoke, moves: reversed(moves), ...readFunction("fromHub") });
  return { ...spoke, toHub: { there: up, back: down }, fromHub: { there: down, back: up } };
}

/** Every version of the CRD, by name. */
export function readVersions(crd: Crd, hubName: unknown, spokes: unknown): Map<string, Version> {
  const versions = crd.spec.versions.map(({ name, schema, served, storage, subresources }) => ({
    name,
    isServed: served === true,
    isStored: storage === true,
    hasStatusSubresource: subresources?.status !== undefined,
    layout: bodyLayout(withoutTransitionRules(schema.openAPIV3Schema)),
  }));
  const hub = versions.find(({ name }) => name === hubName);
  if (!hub) throw new ConversionError(`The hub ${notAVersion(hubName, crd)}`);
  if (!isJsonObject(spokes))
    throw new ConversionError("spokes must be an object with a key for each version but the hub.");
  for (const name of Object.keys(spokes)) {
    if (name === hub.name) throw new ConversionError(`${name} is the hub, so it cannot be a spoke too.`);
    if (!versions.some((version) => version.name === name))
      throw new ConversionError(`The spoke ${notAVersion(name, crd)}`);
  }
  const given = new Map(Object.entries(spokes));
  return new Map(versions.map((each) => [each.name, each === hub ? hub : readSpoke(given.get(each.name), each, hub)]));
}
