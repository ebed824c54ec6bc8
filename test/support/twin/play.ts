// Plays a row of writes on the kind and on its twin, and judges how each ends.
import { isDeepStrictEqual } from "node:util";
import { dice } from "../dice.js";
import { spelledIn, VERSIONS, visibleIn } from "./kind.js";
import { writer } from "./writes.js";

const WRITES_IN_A_ROW = 12;
const SAVED = "crdgen/saved-values";

const conflictsOnlyIn = ({ status, body }, ...fields) =>
  status === 409 && body.details.causes.every(({ field }) => fields.includes(field));

/** A manager's share in an atomic list goes by the fields that its version shows. */
const ATOMIC_LIST = ".spec.routes";

/** Each scalar and each empty object or list, by its path. An item goes by its key, and a list without keys is one value. */
function leavesOf(value, path = "", leaves = new Map()) {
  const isContainer = typeof value === "object" && value !== null && !path.endsWith(".routes");
  if (!isContainer) return value === undefined ? leaves : leaves.set(path, value);
  leaves.set(path, Array.isArray(value) ? "a list" : "an object");
  for (const [key, member] of Object.entries(value))
    leavesOf(member, Array.isArray(value) ? `${path}[${member.name ?? member.type}]` : `${path}.${key}`, leaves);
  return leaves;
}

function contentOf(version, { metadata = {}, spec, status }) {
  const labels = Object.entries(metadata.labels ?? {}).map(([key, value]) => [`label ${key}`, value]);
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([key]) => key !== SAVED);
  // The server fills in only the defaults of the version that it stores, and of the one that is written.
  const defaulted = version === "v1" && spec ? { tier: "basic", ...spec } : spec;
  return leavesOf({ ...Object.fromEntries([...labels, ...annotations]), spec: defaulted, status }, version);
}

const inVersion = (version, body) => JSON.parse(JSON.stringify(spelledIn(version, visibleIn(version, body))));
const joined = (contentIn) => new Map(VERSIONS.flatMap((version) => [...contentIn(version)]));

function differences(got, wanted, before) {
  const paths = [...new Set([...got.keys(), ...wanted.keys()])];
  return paths
    .filter((path) => !isDeepStrictEqual(got.get(path), wanted.get(path)))
    .map((path) => ({
      text: `${path} is ${JSON.stringify(got.get(path))}, not ${JSON.stringify(wanted.get(path))}`,
      // Where the twin removes a field, its default takes its place.
      stays: (!wanted.has(path) || wanted.get(path) === "basic") && isDeepStrictEqual(got.get(path), before.get(path)),
    }));
}

/** The object with an empty value for each null that the server has left in it. */
function withoutNulls(object) {
  const empty = (key) => (["ports", "conditions"].includes(key) ? [] : {});
  return JSON.parse(JSON.stringify(object), (key, value) => value ?? empty(key));
}

/** The fields in which a write changes nothing that an owner sees through v1beta1. */
function unseenChanges(state, { body }) {
  const [before, after] = [state ?? {}, body].map((each) => inVersion("v1beta1", each).spec?.routes);
  return [
    ...(state?.spec?.tier === "basic" ? [".spec.tier"] : []),
    ...(isDeepStrictEqual(before, after) ? [ATOMIC_LIST] : []),
  ];
}

/** Whether the manager's last apply was through another version. */
function changesVersion({ verb, by, version, isStatus }, { metadata }) {
  const isLast = ({ manager, operation, subresource }) =>
    manager === by && operation === "Apply" && (subresource === "status") === isStatus;
  const last = metadata?.managedFields?.find(isLast);
  return verb === "apply" && last !== undefined && !last.apiVersion.endsWith(`/${version}`);
}

/**
 * Gives an outcome for each write. The row ends where the two objects have come apart.
 * - `equal`: both took the write, or both refused it, and they have the same content.
 * - `refused`: only the kind refused it, and nothing changed.
 * - `stayed`: a manager changed its version, and a field that the new one lacks was not removed.
 * - `unowned`: only the twin has a conflict, over a value that its owner's version lacks. It ends as if forced.
 * - `different`: anything else.
 */
export async function playRow(kites, twin, seed) {
  const next = writer(dice(seed));
  const name = `row-${seed}`;
  const [outcomes, log] = [[], []];
  let [state, views, before] = [undefined, { v1: {} }, new Map()];
  while (outcomes.length < WRITES_IN_A_ROW) {
    const write = next(state);
    const mayStay = changesVersion(write, views.v1);
    const answer = await kites.write(name, { ...write, body: inVersion(write.version, write.body) });
    const isRefused = answer.status >= 400;
    const writeTwin = (body) => twin.write(name, { ...write, body, version: "v1", dryRun: isRefused });
    let twins = await writeTwin(write.body);
    // The twin refuses to remove its owner. Where that field stays, the rest of the write must still be right.
    const hasOwnerStayed = mayStay && !isRefused && /has\(self\.owner\)/.test(twins.body.message);
    if (hasOwnerStayed)
      twins = await writeTwin({ ...write.body, spec: { ...write.body.spec, owner: state.spec.owner } });
    const isUnowned = !isRefused && conflictsOnlyIn(twins, ...unseenChanges(state, write));
    if (isUnowned) twins = await twin.write(name, { ...write, version: "v1", force: true });
    const hasNull = JSON.stringify(twins.body).includes(":null");
    if (!isRefused && twins.status < 400) state = withoutNulls(twins.body);
    log.push(`${JSON.stringify(write)} ${answer.status} ${twins.status}`);

    const read = async (version) => [version, await kites.get(version, name)];
    views = Object.fromEntries(await Promise.all(VERSIONS.map(read)));
    const got = joined((version) => contentOf(version, views[version].kind === "Kite" ? views[version] : {}));
    const wanted = joined((version) => contentOf(version, inVersion(version, state ?? {})));
    // A null that the server has left in the twin stands for an object or a list that is empty or gone.
    for (const [path, value] of joined((version) => contentOf(version, inVersion(version, twins.body))))
      if (value === null && !isRefused && !got.has(path)) wanted.delete(path);
    const found = differences(got, wanted, before);
    const problems = found.map(({ text }) => text);
    const isOnlyRefusal = isRefused && twins.status < 400 && !(hasNull && answer.body.message.includes('"null"'));
    // The server refuses the null that it has left itself, in the writer's version, before any conversion.
    if (
      isOnlyRefusal &&
      !/crdgen-guard|Invalid value: "null"/.test(answer.body.message) &&
      !conflictsOnlyIn(answer, ATOMIC_LIST, ...unseenChanges(state, write))
    )
      problems.push(answer.body.message);
    if (!isRefused && twins.status >= 400) problems.push(`The twin says: ${twins.body.message}`);
    if (state?.metadata.managedFields && !views.v1.metadata.managedFields) problems.push("managedFields are gone");
    const isApart = problems.length > 0 || hasOwnerStayed;
    const hasStayed = mayStay && problems.length === found.length && found.every(({ stays }) => stays);
    const outcome = isApart
      ? hasStayed
        ? "stayed"
        : "different"
      : isOnlyRefusal
        ? "refused"
        : isUnowned
          ? "unowned"
          : "equal";
    outcomes.push({ seed, outcome, problems, message: answer.body.message, log: [...log] });
    if (isApart || (hasNull && !isRefused)) break;
    before = got;
  }
  await Promise.all([kites.remove(name), twin.remove(name)]);
  return outcomes;
}
