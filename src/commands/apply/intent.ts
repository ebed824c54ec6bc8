// What is sent for a CRD file, and what of the live CRD stays whatever the file says.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import { managersOf } from "../../runtime/managed-fields.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import type { LiveCrd } from "./live-crd.js";

type Keys = readonly string[];

const WEBHOOK = ["spec", "conversion", "webhook"];
const CA_BUNDLE = [...WEBHOOK, "clientConfig", "caBundle"];

/** What scaffolds write until a bundle is injected: nothing, or a line break. */
const PLACEHOLDERS: readonly unknown[] = ["", "Cg=="];

/** What a file saved from a cluster has, and is not ours to set. */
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

/** An injector has set the bundle without having installed the CRD. An installer's bundle is a field like any other. */
function injectorsOf(live: LiveCrd, fieldManager: string): string[] {
  const installers = [fieldManager, ...managersOf(live, ["spec", "group"])];
  return managersOf(live, CA_BUNDLE).filter((manager) => !installers.includes(manager));
}

export function intentOf(
  { crd, locate }: LoadedCrd,
  live: LiveCrd | undefined,
  fieldManager: string,
  report: DiagnosticReporter,
): Crd {
  const intent = SERVER_FIELDS.reduce<JsonObject>(without, crd);
  const bundle = valueAt(crd, CA_BUNDLE);
  if (bundle === undefined || PLACEHOLDERS.includes(bundle)) return without(intent, CA_BUNDLE) as Crd;
  const injectors = live ? injectorsOf(live, fieldManager) : [];
  if (injectors.length === 0) return intent as Crd;
  if (bundle !== valueAt(live, CA_BUNDLE)) {
    report("field-kept", {
      message: `${crd.metadata.name} keeps the caBundle that ${quoted(injectors)} injected, not the file's.`,
      at: locate(CA_BUNDLE),
      fix: "Take the caBundle out of the file.",
    });
  }
  return without(intent, CA_BUNDLE) as Crd;
}

/** Applying removes only what we set. So what an earlier installer set outlives its removal from the file. */
export function reportKeptFields({ crd, locate }: LoadedCrd, next: LiveCrd, report: DiagnosticReporter): void {
  for (const keys of OPTIONAL_PARTS) {
    if (valueAt(crd, keys) !== undefined || valueAt(next, keys) === undefined) continue;
    const path = showPath(keys);
    const owners = quoted(managersOf(next, keys)) || "someone else";
    const message = `${crd.metadata.name} keeps its ${path}, which the file does not have, because ${owners} set it.`;
    report("field-kept", { message, at: locate(keys), path });
  }
}
