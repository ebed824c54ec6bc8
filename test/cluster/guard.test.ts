import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { accepted, installKites } from "../support/twin/cluster.js";
import { VERSIONS } from "../support/twin/kind.js";

const SAVED = "crdgen/saved-values";
const SPEC = { a: "A", g: "G", owner: "first", tier: "gold" };
const STATUS = { phase: "Pending", approved: false };

/** A kite `a` with a spec and a status that v1beta1 can hold only in part. */
async function withKite(storage, options) {
  const kites = await installKites(storage, options);
  await accepted(kites.write("a", { verb: "apply", version: "v1", body: { spec: SPEC } }));
  await accepted(kites.write("a", { verb: "patch", version: "v1", isStatus: true, body: { status: STATUS } }));
  const { metadata, spec, status } = await kites.get("v1beta1", "a");
  const saved = metadata.annotations[SAVED];
  const withSaved = (value, rest) => ({ spec, status, metadata: { annotations: { [SAVED]: value }, ...rest } });
  return { kites, saved, withSaved };
}

const contentOf = async (kites, name) => (({ spec, status }) => ({ spec, status }))(await kites.get("v1", name));

describe.for(VERSIONS)("stored as %s,", (storage) => {
  test("no write changes status or an immutable field through the annotation, or drops it", async () => {
    const { kites, saved, withSaved } = await withKite(storage);
    const { "~seals": seals, ...parts } = JSON.parse(saved);
    const edits = [saved, JSON.stringify(parts)].flatMap((each) => [
      each.replace("false", "true"),
      each.replace("first", "second"),
    ]);
    expect(seals).toBeDefined();
    for (const value of [...edits, "{}", "damaged", undefined]) {
      for (const verb of value ? ["replace", "patch", "apply"] : ["replace"]) {
        // Without owners, the guard cannot tell from them who has set the annotation.
        for (const rest of verb === "apply" ? [{}] : [{}, { managedFields: [{}] }]) {
          const body = withSaved(value, rest);
          const answer = await kites.write("a", { verb, version: "v1beta1", force: verb === "apply", body });
          if (answer.status >= 400) expect(answer.body.message, `${verb} ${value}`).toContain("crdgen-guard");
          expect(await contentOf(kites, "a"), `${verb} ${value}`).toEqual({ spec: SPEC, status: STATUS });
        }
      }
    }
  });

  test("without the guard, those writes get through", async () => {
    const { kites, saved, withSaved } = await withKite(storage, { guard: false });
    const body = withSaved(saved.replace("first", "second"));
    await accepted(kites.write("a", { verb: "replace", version: "v1beta1", body }));
    expect((await contentOf(kites, "a")).spec.owner).toBe("second");
  });

  test("a backup is restored through either version, and brings no status that /status did not write", async () => {
    const { kites, saved, withSaved } = await withKite(storage);
    for (const version of VERSIONS) {
      const { metadata, spec, status } = await kites.get(version, "a");
      const body = { metadata: { annotations: metadata.annotations }, spec, status };
      await accepted(kites.write(version, { verb: "create", version, body }));
      expect(await contentOf(kites, version)).toEqual({ spec: SPEC });
    }
    const forged = JSON.stringify({ v1: { ...JSON.parse(saved).v1, ".status": { value: { approved: true } } } });
    const { body } = await kites.write("forged", { verb: "create", version: "v1beta1", body: withSaved(forged) });
    expect(body.message).toContain("A new object cannot have a status.");
  });

  test("a version without a status cannot set one through the annotation", async () => {
    const change = (_, name, version) => {
      if (name === "v1") return;
      delete version.subresources;
      delete version.schema.openAPIV3Schema.properties.status;
    };
    const { kites, saved, withSaved } = await withKite(storage, { change });
    const forged = withSaved(JSON.stringify({ v1: { ".status": { value: { approved: true } } } }));
    const { body } = await kites.write("forged", { verb: "create", version: "v1beta1", body: forged });
    expect(body.message).toContain("A new object cannot have a status.");
    const edited = withSaved(saved.replace("false", "true"));
    expect((await kites.write("a", { verb: "replace", version: "v1beta1", body: edited })).status).toBe(422);
    await accepted(kites.write("a", { verb: "patch", version: "v1beta1", body: { spec: { a: "B" } } }));
    expect(await contentOf(kites, "a")).toEqual({ spec: { ...SPEC, a: "B" }, status: STATUS });
  });

  test.for(["ann", "bob"])(
    "a replace by %s that takes an applier's last field cannot drop the annotation",
    async (by) => {
      const kites = await installKites(storage);
      await accepted(kites.write("a", { verb: "apply", version: "v1", body: { spec: { a: "A", g: "G" } } }));
      const body = { metadata: { annotations: undefined }, spec: { a: "B" } };
      const answer = await kites.write("a", { verb: "replace", version: "v1beta1", by, body });
      expect(answer.body.message).toContain(`This write drops the annotation ${SAVED}`);
    },
  );

  test("a rule between a visible field and a saved one holds", async () => {
    const kites = await installKites(storage);
    await accepted(kites.write("a", { verb: "create", version: "v1", body: { spec: { least: 1, most: 2 } } }));
    const { body } = await kites.write("a", { verb: "patch", version: "v1beta1", body: { spec: { least: 3 } } });
    expect(body.message).toContain("would make spec of v1 invalid");
  });

  test("a kind whose webhook is another's is not blocked", async () => {
    const kites = await installKites(storage);
    kites.use(async (request, response) => {
      const { request: review, ...head } = JSON.parse(await text(request));
      const convertedObjects = review.objects.map((object) => ({ ...object, apiVersion: review.desiredAPIVersion }));
      response.setHeader("content-type", "application/json");
      response.end(
        JSON.stringify({ ...head, response: { uid: review.uid, convertedObjects, result: { status: "Success" } } }),
      );
    });
    await accepted(kites.write("a", { verb: "create", version: "v1", body: { spec: SPEC } }));
    for (const version of VERSIONS) {
      for (const verb of ["patch", "replace"]) {
        await accepted(kites.write("a", { verb, version, body: { spec: { a: verb, owner: "first" } } }));
        await accepted(kites.write("a", { verb, version, isStatus: true, body: { status: { phase: verb } } }));
      }
    }
    expect((await kites.get("v1", "a")).status).toEqual({ phase: "replace" });
  });
});

test("an object that crdgen 0.1 stored opens whole, and takes honest writes", async () => {
  const kites = await installKites("v1beta1", { guard: false });
  const saved = '{"v1":{".spec":{".g":"G",".owner":"first",".tier":"gold"},".status":{".approved":false}}}';
  const write = (verb, version, body, isStatus) => accepted(kites.write("a", { verb, version, body, isStatus }));
  await write("create", "v1beta1", { metadata: { annotations: { [SAVED]: saved } }, spec: { a: "A" } });
  await write("patch", "v1beta1", { status: { phase: "Pending" } }, true);
  await kites.addGuard();
  expect(await contentOf(kites, "a")).toEqual({ spec: SPEC, status: STATUS });
  for (const version of ["v1beta1", "v1", "v1beta1"]) await write("patch", version, { spec: { a: version } });
  expect(await contentOf(kites, "a")).toEqual({ spec: { ...SPEC, a: "v1beta1" }, status: STATUS });
});
