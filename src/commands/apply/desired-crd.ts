// Works out what to send for a CRD file, and reports the live fields that the file cannot change.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import { entriesOf, hasField, managersOf } from "../../runtime/managed-fields.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { CA_BUNDLE } from "./ca-bundle.js";
import { isClientSideApply } from "./client-side-apply.js";
import type { LiveCrd } from "./live-crd.js";

type Keys = readonly string[];

const WEBHOOK = ["spec", "conversion", "webhook"];

/** Scaffolds write these until a bundle is injected: an empty string, or a line break in base64. */
const PLACEHOLDERS: readonly unknown[] = ["", "Cg=="];

/** The server sets these. A file has them if it was saved from a cluster. */
const SERVER_FIELDS: readonly Keys[] = [
  ["status"],
  ...["uid", "resourceVersion", "generation", "creationTimestamp"].map((key) => ["metadata", key]),
];

/** The parts of a spec that a file can leave out, and the server does not fill in. */
const OPTIONAL_PARTS: readonly Keys[] = [["spec", "names", "shortNames"], ["spec", "names", "categories"], WEBHOOK];

function valueAt(root: JsonValue | undefined, keys: Keys): JsonValue | undefined {
  return keys.reduce((value, key) => (isJsonObject(value) ? value[key] : undefined), root);
}

function without(object: JsonObject, [key = "", ...rest]: Keys): JsonObject {
  if (rest.length === 0) return { ...object, [key]: undefined };
  const child = object[key];
  return isJsonObject(child) ? { ...object, [key]: without(child, rest) } : object;
}

const quoted = (managers: readonly string[]): string => managers.map((name) => `"${name}"`).join(" and ");

/** The managers that set the CA bundle but did not install the CRD, such as cert-manager. Their bundle is kept. */
function injectorsOf(live: LiveCrd, fieldManager: string): string[] {
  const installers = [fieldManager, ...managersOf(live, ["spec", "group"])];
  return managersOf(live, CA_BUNDLE).filter((manager) => !installers.includes(manager));
}

export function desiredCrd(
  { crd, locate }: LoadedCrd,
  live: LiveCrd | undefined,
  fieldManager: string,
  report: DiagnosticReporter,
): Crd {
  const desired = SERVER_FIELDS.reduce<JsonObject>(without, crd);
  const bundle = valueAt(crd, CA_BUNDLE);
  if (bundle === undefined || PLACEHOLDERS.includes(bundle)) return without(desired, CA_BUNDLE) as Crd;
  const injectors = live ? injectorsOf(live, fieldManager) : [];
  if (injectors.length === 0) return desired as Crd;
  if (bundle !== valueAt(live, CA_BUNDLE)) {
    report("field-kept", {
      message: `${crd.metadata.name} keeps the caBundle that ${quoted(injectors)} injected, not the file's.`,
      at: locate(CA_BUNDLE),
      fix: "Take the caBundle out of the file.",
    });
  }
  return without(desired, CA_BUNDLE) as Crd;
}

/** Server-side apply removes only our own fields, so a field that another manager set stays when the file drops it. */
export function reportKeptFields({ crd, locate }: LoadedCrd, next: LiveCrd, report: DiagnosticReporter): void {
  for (const keys of OPTIONAL_PARTS) {
    if (valueAt(crd, keys) !== undefined || valueAt(next, keys) === undefined) continue;
    const owners = quoted(managersOf(next, keys));
    const message = `${crd.metadata.name} keeps its ${showPath(keys)}, which the file does not have, because ${owners || "someone else"} set it.`;
    const canTakeOver = entriesOf(next)
      .filter((entry) => hasField(entry, keys))
      .every(isClientSideApply);
    const fix =
      owners && canTakeOver ? "To take the CRD over and remove it, apply once with --force-conflicts." : undefined;
    report("field-kept", { message, at: locate(keys), path: keys, fix });
  }
}
