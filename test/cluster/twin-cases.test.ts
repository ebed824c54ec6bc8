// The ways in which a server's conversions differ from a round trip in memory, one by one.
import { describe, expect, test } from "vitest";
import { CRDS, eventually, request } from "../support/cluster.js";
import { accepted, installKites } from "../support/twin/cluster.js";
import { converterOf, crdOf, VERSIONS } from "../support/twin/kind.js";

const specOf = async (kites, name, version = "v1") => ({ ...(await kites.get(version, name)).spec, tier: undefined });
const LABEL = { metadata: { labels: { seen: "yes" } } };
const NESTING = {
  "a move": { moves: { "spec.count": "spec.replicas", "spec.flat": "spec.extra.p" } },
  "a function": {
    toHub: ({ spec }, target) => spec?.flat !== undefined && (target.spec.extra = { p: spec.flat }),
    fromHub: ({ spec }, target) => spec?.extra?.p !== undefined && (target.spec.flat = spec.extra.p),
  },
};

describe.for(VERSIONS)("stored as %s,", (storage) => {
  test("a manifest moves between versions, and other managers' fields stay", async () => {
    const kites = await installKites(storage);
    const apply = (name, version, spec, by) =>
      accepted(kites.write(name, { verb: "apply", version, by, body: { spec } }));

    await apply("up", "v1beta1", { a: "A", box: { x: "X" } });
    await apply("up", "v1", { a: "A", box: { y: "Y" } });
    expect(await specOf(kites, "up")).toEqual({ a: "A", box: { y: "Y" } });

    await apply("down", "v1", { a: "A", box: { x: "X" } });
    await apply("down", "v1beta1", { a: "A", box: { z: "Z" } });
    expect(await specOf(kites, "down", "v1beta1")).toEqual({ a: "A", box: { z: "Z" } });

    await apply("shared", "v1beta1", { a: "A", box: { x: "X" } });
    await apply("shared", "v1", { box: { y: "Y" } }, "bob");
    await apply("shared", "v1", { a: "A" });
    expect(await specOf(kites, "shared")).toEqual({ a: "A", box: { y: "Y" } });

    for (const name of ["goes", "stays"]) await apply(name, "v1", { a: "A", g: "G" });
    await apply("stays", "v1", { most: 1 }, "bob");
    for (const name of ["goes", "stays"]) await apply(name, "v1beta1", { a: "B" });
    expect(await specOf(kites, "goes")).toEqual({ a: "B" });
    // The twin would remove g. docs/reference/conversion.md has the cause.
    expect(await specOf(kites, "stays")).toEqual({ a: "B", g: "G", most: 1 });
  });

  test("a field that a function converts stays when an apply removes the last saved value", async () => {
    const kites = await installKites(storage);
    const apply = (version, spec, by) => accepted(kites.write("a", { verb: "apply", version, by, body: { spec } }));
    await apply("v1beta1", { timeout: "3s", legacy: "L" });
    await apply("v1", { a: "A" }, "bob");
    await apply("v1beta1", { timeout: "2s" });
    expect((await kites.get("v1beta1", "a")).spec).toEqual({ a: "A", timeout: "2s" });
  });

  test("an object of which the old version shows only an empty list stays", async () => {
    const kites = await installKites(storage);
    const apply = (version, spec) => accepted(kites.write("a", { verb: "apply", version, body: { spec } }));
    await apply("v1beta1", { a: "A" });
    await apply("v1", { g: "G", ports: [] });
    expect(await specOf(kites, "a")).toEqual({ g: "G", ports: [] });
    await apply("v1beta1", { legacy: "L", ports: [] });
    expect((await kites.get("v1beta1", "a")).spec).toEqual({ legacy: "L", ports: [] });
  });

  test("an apply removes its hidden fields, though the only one left is in a list without keys", async () => {
    const kites = await installKites(storage);
    const apply = (body) => accepted(kites.write("a", { verb: "apply", version: "v1", body }));
    const routes = [{ host: "a", cipher: "first" }];
    await apply({ ...LABEL, spec: { g: "G" } });
    await accepted(kites.write("a", { verb: "patch", version: "v1beta1", by: "bob", body: { spec: { a: "A" } } }));
    await apply({ metadata: { labels: { other: "yes" } }, spec: { routes } });
    expect(await specOf(kites, "a")).toEqual({ a: "A", routes });
  });

  test("an edited item keeps its hidden field, and a removed parent's never come back", async () => {
    const kites = await installKites(storage);
    const patch = (version, spec) => kites.write("a", { verb: "patch", version, body: { spec } });
    const routes = [
      { host: "a", port: 1, cipher: "first" },
      { host: "b", port: 2, cipher: "second" },
    ];
    await accepted(
      kites.write("a", { verb: "create", version: "v1", body: { spec: { routes, box: { x: "X", y: "Y" } } } }),
    );

    await accepted(
      patch("v1beta1", {
        routes: [
          { host: "a", port: 9 },
          { host: "b", port: 2 },
        ],
      }),
    );
    expect((await specOf(kites, "a")).routes).toEqual([{ ...routes[0], port: 9 }, routes[1]]);
    const unclear = await patch("v1beta1", {
      routes: [
        { host: "c", port: 3 },
        { host: "b", port: 2 },
      ],
    });
    expect(unclear.body.message).toContain("could lose spec.routes[*].cipher of v1");

    await accepted(patch("v1beta1", { box: null }));
    // Where v1beta1 is stored, no conversion has seen the removal, and the annotation still has the value.
    if (storage === "v1beta1") {
      expect((await patch("v1beta1", { box: { x: "new" } })).body.message).toContain(
        "empty patch through that version",
      );
      await accepted(kites.write("a", { verb: "patch", version: "v1", body: {} }));
    }
    await accepted(patch("v1beta1", { box: { x: "new" } }));
    expect((await specOf(kites, "a")).box).toEqual({ x: "new" });
  });

  test("a field that is set to its default has that value", async () => {
    const change = (spec, version) => version === "v1beta1" && (spec.properties.timeout.default = "0s");
    const kites = await installKites(storage, { change });
    const fromHub = ({ spec }, target) => {
      if (spec?.seconds !== undefined) target.spec.timeout = `${spec.seconds - (spec.seconds % 10)}s`;
    };
    kites.use(converterOf(kites.crd, { fromHub }));
    await accepted(kites.write("a", { verb: "create", version: "v1", body: { spec: { seconds: 25, tier: "gold" } } }));
    await accepted(kites.write("a", { verb: "patch", version: "v1beta1", body: { spec: { timeout: "0s" } } }));
    await accepted(kites.write("a", { verb: "patch", version: "v1", body: { spec: { tier: "basic" } } }));
    expect((await kites.get("v1", "a")).spec).toEqual({ seconds: 0, tier: "basic" });
  });

  test("a value that a version shows as its default stays, as the webhook gets the same for any write", async () => {
    const change = (spec, version) => version === "v1beta1" && (spec.properties.timeout.default = "0s");
    const kites = await installKites(storage, { change });
    const fromHub = ({ spec }, target) => {
      if (spec?.seconds >= 0) target.spec.timeout = `${spec.seconds}s`;
    };
    const converter = converterOf(kites.crd, { fromHub });
    let given;
    kites.use({
      ...converter,
      convert(object, ...rest) {
        if (object.spec?.a === "A" && object.apiVersion.endsWith("beta1")) given = object.spec;
        return converter.convert(object, ...rest);
      },
    });
    await accepted(kites.write("a", { verb: "create", version: "v1", body: { spec: { seconds: -1 } } }));
    for (const spec of [{ a: "A" }, { a: "A", timeout: "0s" }]) {
      await accepted(kites.write("a", { verb: "patch", version: "v1beta1", body: { spec } }));
      expect([await specOf(kites, "a"), given]).toEqual([
        { a: "A", seconds: -1 },
        { a: "A", timeout: "0s" },
      ]);
    }
  });

  test("a webhook that is a field behind the CRD keeps that field", async () => {
    const change = (spec, version) => {
      spec.properties.late = { type: "string" };
      if (version === "v1") spec.properties.box.properties.later = { type: "string" };
    };
    const kites = await installKites(storage, { change });
    kites.use(converterOf(crdOf(kites.crd.spec.group, storage)));
    const spec = { a: "A", late: "L", box: { later: "M" } };
    await accepted(kites.write("a", { verb: "apply", version: "v1", body: { spec } }));
    await accepted(kites.write("a", { verb: "patch", version: "v1beta1", body: { spec: { a: "B" } } }));
    expect(await specOf(kites, "a")).toEqual({ ...spec, a: "B" });
  });

  test("an apply removes a field that the webhook does not know yet", async () => {
    const change = (spec, version) => version === "v1" && (spec.properties.late = { type: "string" });
    const kites = await installKites(storage, { change });
    kites.use(converterOf(crdOf(kites.crd.spec.group, storage)));
    const apply = (version, spec, by) => accepted(kites.write("a", { verb: "apply", version, by, body: { spec } }));
    await apply("v1", { a: "A", g: "G", late: "L" });
    await apply("v1beta1", { least: 1 }, "bob");
    await apply("v1", { a: "A", g: "G" });
    expect(await specOf(kites, "a")).toEqual({ a: "A", g: "G", least: 1 });
  });

  test.for(Object.keys(NESTING))("a field that %s puts in an object takes no other field of it along", async (how) => {
    const change = (spec, version) => version === "v1beta1" && (spec.properties.flat = { type: "string" });
    const kites = await installKites(storage, { change });
    kites.use(converterOf(kites.crd, NESTING[how]));
    const write = (name, verb, version, spec, by) => accepted(kites.write(name, { verb, version, by, body: { spec } }));

    await write("up", "apply", "v1beta1", { a: "A", flat: "P" });
    await write("up", "apply", "v1", { a: "A", extra: { q: "Q" } });
    await write("shared", "apply", "v1beta1", { a: "A", flat: "P" });
    await write("shared", "apply", "v1", { extra: { q: "Q" } }, "bob");
    await write("shared", "apply", "v1beta1", { a: "A" });
    await write("patched", "create", "v1", { a: "A", extra: { p: "P", q: "Q" } });
    await write("patched", "patch", "v1beta1", { flat: null });
    for (const name of ["up", "shared", "patched"])
      expect(await specOf(kites, name), name).toEqual({ a: "A", extra: { q: "Q" } });
  });

  test("a stored value outlasts a schema that has come to refuse it", async () => {
    const kites = await installKites(storage);
    await accepted(kites.write("a", { verb: "create", version: "v1", body: { spec: { g: "long" } } }));
    const tightened = crdOf(
      kites.crd.spec.group,
      storage,
      (spec) => spec.properties.g && (spec.properties.g.maxLength = 2),
    );
    const { versions } = tightened.spec;
    await accepted(
      request("PATCH", `${CRDS}/${tightened.metadata.name}`, { spec: { versions } }, "application/merge-patch+json"),
    );
    kites.use(converterOf(tightened));
    const probe = { verb: "create", version: "v1", dryRun: true, body: { spec: { g: "long" } } };
    await eventually("the schema is in force", async () => (await kites.write("b", probe)).status === 422);

    await accepted(kites.write("a", { verb: "patch", version: "v1beta1", body: LABEL }));
    expect(await specOf(kites, "a")).toEqual({ g: "long" });
  });

  test("a value that is too large for the annotation breaks no list, and is never lost", async () => {
    const kites = await installKites(storage);
    const g = "x".repeat(270_000);
    await accepted(kites.write("a", { verb: "apply", version: "v1beta1", by: "bob", body: { spec: { a: "A" } } }));
    const { status } = await kites.write("a", { verb: "patch", version: "v1", body: { spec: { g } } });
    expect(status < 300).toBe(storage === "v1");
    for (const version of VERSIONS) await accepted(kites.list(version));
    await kites.write("a", { verb: "patch", version: "v1beta1", body: LABEL });

    const { metadata, spec } = await kites.get("v1", "a");
    expect(spec.g === g).toBe(storage === "v1");
    expect(metadata.managedFields.map(({ manager }) => manager)).toContain("bob");
  });

  test("a label that would be invalid breaks no list, and its value is kept", async () => {
    const kites = await installKites(storage);
    const moves = { "spec.count": "spec.replicas", 'metadata.labels["g"]': "spec.g" };
    kites.use(converterOf(kites.crd, { moves }));
    await accepted(kites.write("a", { verb: "create", version: "v1", body: { spec: { g: "not a label" } } }));
    for (const version of VERSIONS) await accepted(kites.list(version));
    await accepted(kites.write("a", { verb: "patch", version: "v1beta1", body: LABEL }));
    expect(await specOf(kites, "a")).toEqual({ g: "not a label" });
  });
});
