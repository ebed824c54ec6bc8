// Random writes. Each is in the twin's terms: where it sends a whole list or object, that still has the fields which
// the writer's version lacks, since a writer does not mean to remove what it cannot see.
import { isIn, TWIN, VERSIONS, visibleIn } from "./kind.js";

const MANAGERS = ["ann", "bob", "cy"];
const KEYS = ["k1", "k2", "k3"];

const keyOf = (list) => list["x-kubernetes-list-map-keys"]?.[0];
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function mergePatch(before, after) {
  if (!isObject(before) || !isObject(after)) return after ?? null;
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  return Object.fromEntries(changed.map((key) => [key, mergePatch(before[key], after[key])]));
}

export function writer({ below, chance, pick }) {
  let hosts = 0;
  let version;
  const manifests = new Map();
  const fieldsOf = (schema) =>
    schema.additionalProperties
      ? KEYS.map((key) => [key, schema.additionalProperties])
      : Object.entries(schema.properties).filter(
          ([name, field]) => isIn(version, field) && !schema.required?.includes(name),
        );

  /** `current` is the object's value, from which a list without keys is made by an edit. */
  function fresh(schema, current, odds = 0.6) {
    if (schema.type === "string") return pick(["p", "q", "r"]);
    if (schema.type === "integer") return below(4);
    if (schema.type === "boolean") return chance(0.5);
    if (schema.type === "array") {
      if (keyOf(schema))
        return KEYS.filter(() => chance(0.5)).map((key) => ({ [keyOf(schema)]: key, ...fresh(schema.items) }));
      return current ? edited(schema, current) : Array.from({ length: 1 + below(3) }, () => route(schema));
    }
    const fields = fieldsOf(schema).filter(() => chance(odds));
    return Object.fromEntries(fields.map(([name, field]) => [name, fresh(field, current?.[name])]));
  }

  const route = (list) => ({ ...fresh(list.items), host: `h${hosts++}`, port: 1000 + hosts });

  function editedList(schema, list) {
    const [at, key] = [below(list.length), keyOf(schema)];
    const free = KEYS.filter((each) => !list.some((item) => item[key] === each));
    const edit = list.length === 0 ? "add" : pick(["add", "remove", "change", "change", "reverse"]);
    if (edit === "reverse") return list.toReversed();
    if (edit === "remove") return list.toSpliced(at, 1);
    if (edit === "change") return list.with(at, edited(schema.items, list[at]));
    if (!key) return list.toSpliced(below(list.length + 1), 0, route(schema));
    return free.length > 0 ? [...list, { [key]: pick(free), ...fresh(schema.items) }] : list;
  }

  function edited(schema, value) {
    if (Array.isArray(value)) return editedList(schema, value);
    if (!isObject(value)) return fresh(schema);
    const fields = fieldsOf(schema);
    const [name, field] = pick([...fields, ...fields.filter(([, { type }]) => type === "array" || type === "object")]);
    const { [name]: member, ...rest } = value;
    return member !== undefined && chance(0.3) ? rest : { ...value, [name]: edited(field, member) };
  }

  /** A parent that one write removes and adds again has only been edited, so it keeps what the writer cannot see. */
  function withHidden(schema, value, before) {
    if (Array.isArray(value) && keyOf(schema)) {
      const partnerOf = (item) => before?.find((each) => each[keyOf(schema)] === item[keyOf(schema)]);
      return value.map((item) => withHidden(schema.items, item, partnerOf(item)));
    }
    if (!isObject(value) || !before) return value;
    const entries = Object.keys({ ...value, ...before }).map((key) => {
      const field = schema.properties?.[key] ?? schema.additionalProperties;
      return [key, isIn(version, field) ? withHidden(field, value[key], before[key]) : before[key]];
    });
    return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
  }

  const metadata = () => ({
    ...(chance(0.25) && { labels: { [pick(KEYS)]: pick(KEYS) } }),
    ...(chance(0.15) && { annotations: { [pick(KEYS)]: pick(KEYS) } }),
  });

  /** `state` is the twin, if it is there yet. */
  return (state) => {
    version = pick(VERSIONS);
    const by = pick(MANAGERS);
    const part = state && chance(0.25) ? "status" : "spec";
    const schema = TWIN.properties[part];
    const verb = pick(state ? ["apply", "apply", "apply", "patch", "patch", "replace"] : ["apply", "create"]);
    const write = { verb, version, by, isStatus: part === "status" };
    if (verb === "create") return { ...write, body: { metadata: metadata(), spec: fresh(schema) } };
    if (verb === "apply") {
      // A manifest is often the last one with a small change, in the same version or in the other.
      const last = manifests.get(by + part);
      const own = last && chance(0.6) ? edited(schema, last(version)) : fresh(schema, state?.[part], 0.35);
      if (own.routes) own.routes = fresh(schema.properties.routes, state?.spec?.routes);
      manifests.set(by + part, (next) => visibleIn(next, own, schema));
      return { ...write, force: chance(0.85), body: { metadata: write.isStatus ? {} : metadata(), [part]: own } };
    }
    let value = edited(schema, state[part]);
    while (chance(0.4)) value = edited(schema, value);
    value = withHidden(schema, value, state[part]);
    const body =
      verb === "patch"
        ? { [part]: mergePatch(state[part], value) }
        : { spec: state.spec, status: state.status, [part]: value };
    return { ...write, body: { ...body, metadata: verb === "patch" && !write.isStatus ? metadata() : {} } };
  };
}
