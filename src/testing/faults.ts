// Checks the guarantees of a conversion on one object. Only the converter's public `convert` is used.
import type { CONVERSION_CODES } from "../core/catalogue/conversion.js";
import { isJsonObject, type JsonObject } from "../core/json.js";
import { diffJson, type JsonDifference } from "../core/json-diff.js";
import { type FieldPath, parsePath, showPath } from "../core/path.js";
import { showValue } from "../core/show-value.js";
import { bodyOf, fixedMetadataOf } from "../runtime/conversion/body.js";
import { messageOf } from "../runtime/conversion/conversion-error.js";
import { withDefaults } from "../runtime/conversion/layout.js";
import type { AnyConverter, ConversionWarning } from "../runtime/conversion/types.js";
import { copyOf, isSame } from "../runtime/conversion/values.js";
import { SAVED_VALUES_ANNOTATION } from "../schema/conversion-annotations.js";
import type { Edit } from "./cases.js";
import { fieldPathIn, valueAt, withValueAt } from "./nodes.js";
import type { TestedVersion } from "./version.js";

export const SAVED_VALUES_PATH = ["metadata", "annotations", SAVED_VALUES_ANNOTATION];

/** A trip from one version to another and back. */
export interface Trip {
  readonly converter: AnyConverter;
  readonly from: TestedVersion;
  readonly to: TestedVersion;
}

export interface Case {
  readonly object: JsonObject;
  /** The server accepts a `whole` object. A `partial` one lacks required fields, and a `pruned` one may break any rule. */
  readonly form: "whole" | "partial" | "pruned";
  /** Is made to the converted object, before it is converted back. */
  readonly edit?: Edit;
}

export interface Fault {
  readonly code: keyof typeof CONVERSION_CODES;
  readonly message: string;
  readonly path?: FieldPath;
  /** Two faults with the same signature are taken to be one, whichever objects show them. */
  readonly signature: string;
}

function faultAt(code: Fault["code"], version: TestedVersion, at: FieldPath, message: string): Fault {
  const path = fieldPathIn(version.layout, at);
  return { code, message, path, signature: `${code} ${version.name} ${showPath(path)}` };
}

/** Ends a case early, because nothing can be learned from what would follow. */
class FaultError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

function differences(before: JsonObject, after: JsonObject): JsonDifference[] {
  if (isSame(before, after)) return [];
  return diffJson(before, after, { pairItems: ([a, b]) => (a?.length === b?.length ? "index" : "whole") });
}

const withoutSavedValues = (object: JsonObject): JsonObject => {
  const body = bodyOf(object);
  const metadata = { ...fixedMetadataOf(object), ...(body.metadata as JsonObject) };
  return { ...object, metadata };
};

export function unsteadiness({ from, to }: Trip, first: JsonObject, second: JsonObject): Fault | undefined {
  // The annotation differs too if the way back is unsteady, which the opposite trip names more exactly.
  const [difference] = [
    ...differences(withoutSavedValues(first), withoutSavedValues(second)),
    ...differences(first, second),
  ];
  if (!difference) return undefined;
  const { path, before, after } = difference;
  const message = `From ${from.name} to ${to.name}, one object gives ${showPath(path)} two values: ${showValue(before)} and ${showValue(after)}.`;
  return faultAt("conversion-unsteady", to, path, message);
}

class Trial {
  readonly faults: Fault[] = [];

  constructor(private readonly trip: Trip) {}

  convert(
    object: JsonObject,
    to: TestedVersion,
    onWarning: (warning: ConversionWarning) => void = () => {},
  ): JsonObject {
    const given = copyOf(object);
    let result: unknown;
    try {
      result = this.trip.converter.convert(given, to.name, { onWarning });
    } catch (error) {
      const message = messageOf(error);
      // The object's name, the route and the values in the message vary, though the cause is the same.
      const cause = message
        .replace(/^Cannot convert .*? to \S+ /, "")
        .replace(/".*"|-?\d+/gs, "")
        .slice(0, 60);
      throw new FaultError({ code: "conversion-throws", message, signature: `conversion-throws ${cause}` });
    }
    const [change] = differences(object, given);
    if (change)
      this.#report(
        "conversion-loses-value",
        this.trip.from,
        change.path,
        `Converting to ${to.name} changes its input at ${showPath(change.path)}.`,
      );
    return isJsonObject(result) ? result : {};
  }

  #report(...args: Parameters<typeof faultAt>): void {
    this.faults.push(faultAt(...args));
  }

  run({ object, form, edit }: Case): void {
    const { from, to } = this.trip;
    const converted = this.convert(object, to, ({ code, path, message }) => {
      if (code === "unknown-field" || code === "metadata-ignored")
        this.#report("conversion-invalid-result", to, parsePath(path) ?? [], message);
    });
    const unsteady = unsteadiness(this.trip, converted, this.convert(object, to));
    if (unsteady) throw new FaultError(unsteady);
    if (edit) return this.#checkEdit(converted, edit);
    // A pruned object need not come back the same: its nulls are not values, and a rule that it breaks may block a
    // saved value.
    if (form === "pruned") return void this.convert(converted, from);
    if (form === "whole") this.#checkResult(converted);
    this.#checkWayBack(object, converted, form === "whole");
  }

  #checkResult(converted: JsonObject): void {
    const { from, to } = this.trip;
    for (const { at, message } of to.errorsIn(converted))
      this.#report(
        "conversion-invalid-result",
        to,
        at,
        `A valid ${from.name} converts to a ${to.name} that is refused: ${message}`,
      );
  }

  #checkWayBack(object: JsonObject, converted: JsonObject, isWhole: boolean): void {
    const { from, to } = this.trip;
    const original = withoutSavedValues(object);
    const reportLoss = ({ path, before, after }: JsonDifference, route: string): void =>
      this.#report(
        "conversion-loses-value",
        from,
        path,
        `${showPath(path)} of ${from.name} was ${showValue(before)}, and is ${showValue(after)} after ${route}.`,
      );
    const [loss] = differences(original, this.convert(converted, from));
    if (loss) return reportLoss(loss, `a trip through ${to.name}`);

    // The server defaults an object in each version that it is written in. That may add values, but must change none.
    const stored = withDefaults(from.layout, original) as JsonObject;
    const seen = stored === original ? converted : this.convert(stored, to);
    const written = withDefaults(to.layout, seen) as JsonObject;
    if (!isWhole || written === seen) return;
    const change = differences(stored, withoutSavedValues(this.convert(written, from))).find(
      ({ before }) => before !== undefined,
    );
    if (change) reportLoss(change, `a write through ${to.name}, which adds its defaults`);
  }

  #checkEdit(converted: JsonObject, edit: Edit): void {
    const { from, to } = this.trip;
    const edited = withValueAt(converted, edit.path, edit.value);
    if (isSame(edited, converted) || to.errorsIn(edited).length > 0) return;
    const stored = this.convert(edited, from);
    const action =
      edit.value === undefined
        ? `removing ${showPath(edit.path)}`
        : `setting ${showPath(edit.path)} to ${showValue(edit.value)}`;
    const reportLoss = (version: TestedVersion, path: FieldPath, outcome: string): void =>
      this.#report(
        "conversion-loses-edit",
        version,
        path,
        `After ${action} in ${to.name}, ${showPath(path)} ${outcome}.`,
      );

    const [loss] = differences(withoutSavedValues(edited), withoutSavedValues(this.convert(stored, to)));
    if (loss)
      return reportLoss(
        to,
        loss.path,
        `comes back from ${from.name} as ${showValue(loss.after)}, not ${showValue(loss.before)}`,
      );

    // An edit must have the same effect with saved values as without. This is not checked between two spokes, where the
    // hub's saved values affect the result, or in a list, where saved items shift the indices.
    if (![from.name, to.name].includes(this.trip.converter.hub)) return;
    const [before, after] = [converted, edited].map((each) =>
      this.convert(withDefaults(to.layout, withoutSavedValues(each)) as JsonObject, from),
    ) as [JsonObject, JsonObject];
    const actual = this.convert(withDefaults(to.layout, edited) as JsonObject, from);
    const check = ({ path, before: old, after: wanted }: JsonDifference): void => {
      const found = valueAt(actual, path as string[]);
      // A parent that the edited version lacks stays for its saved fields, so the fields that it had are checked.
      if (wanted === undefined && isJsonObject(old) && isJsonObject(found))
        for (const [key, member] of Object.entries(old)) check({ path: [...path, key], before: member, after: wanted });
      else if (typeof wanted !== "object" && !isSame(found, wanted))
        reportLoss(from, path, `is ${showValue(found)} in ${from.name}, not ${showValue(wanted)}`);
    };
    diffJson(withoutSavedValues(before), withoutSavedValues(after)).forEach(check);
  }
}

function attempting<Result>(trial: Trial, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    trial.faults.push(error.fault);
    return undefined;
  }
}

export function faultsOf(trip: Trip, tried: Case): Fault[] {
  const trial = new Trial(trip);
  attempting(trial, () => trial.run(tried));
  return trial.faults;
}

/** Returns undefined if the conversion throws, which `faultsOf` reports. */
export function convertedOrNothing(trip: Trip, object: JsonObject): JsonObject | undefined {
  const trial = new Trial(trip);
  return attempting(trial, () => trial.convert(object, trip.to));
}
