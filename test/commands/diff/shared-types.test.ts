import { expect, it } from "vitest";
import { json, kite } from "../../support/diff.js";
import { crdgen, project, widget, write } from "../../support/project.js";

const object = (properties) => ({ type: "object", properties });
const texts = (...names) => object(Object.fromEntries(names.map((name) => [name, { type: "string" }])));
const top = (spec) => kite({ names: { kind: "Top", plural: "tops" }, versions: [{ spec }] });
const api = (shared) => {
  const spec = object({ from: shared, to: { type: "array", items: shared } });
  return json(kite({ versions: [{ spec }, { name: "v1beta1", spec }] }), top(shared));
};
const run = (cwd, ...flags) => crdgen(cwd, ["diff", "old.yaml", "new.yaml", ...flags]);

it("shows one change to a shared type once, with its places, and an entry that accepts them all", async () => {
  const cwd = project({ "old.yaml": api(texts("a", "b")), "new.yaml": api(texts("b")) });
  const { status, stdout, stderr } = await run(cwd);
  expect([status, stdout]).toEqual([
    1,
    `In several places
  breaking  a: The field was removed.
              Kite v1, v1beta1 spec.from.a
              Kite v1, v1beta1 spec.to[*].a
              Top v1 spec.a

5 changes: 5 breaking, 0 risky.
`,
  ]);
  expect(stderr.match(/error\[.*/g)).toEqual([
    "error[field-removed]: Kite v1 spec.from.a, and 4 more places: The field was removed.",
  ]);
  expect((await run(cwd, "--format", "github")).stdout.match(/^::error/gm)).toHaveLength(1);
  expect((await run(cwd, "--format", "markdown")).stdout).toContain(
    "| Kite<br>Kite<br>Top | v1, v1beta1<br>v1, v1beta1<br>v1 | `spec.from.a`<br>`spec.to[*].a`<br>`spec.a` |",
  );
  const { changes, diagnostics } = JSON.parse((await run(cwd, "--format", "json")).stdout);
  expect([changes.length, diagnostics.length]).toEqual([5, 5]);

  write(cwd, { "crdgen.yaml": `accept: [${/Its entry is (.*)\./.exec(stderr)[1]}]` });
  expect((await run(cwd)).status).toBe(0);
});

it("keeps a place apart that is accepted", async () => {
  const accept = "accept: [{ code: field-removed, kind: Top }]";
  const { stdout } = await run(
    project({ "old.yaml": api(texts("a")), "new.yaml": api(texts()), "crdgen.yaml": accept }),
  );
  expect(stdout).toContain("Top (example.com/v1)\n  accepted  spec.a: The field was removed.\n");
  expect(stdout).not.toContain("Top v1");
});

it("joins many fields of one type that change alike", async () => {
  const { stdout, stderr } = await run(project({ "old.yaml": api(texts(..."abcd")), "new.yaml": api(texts()) }));
  expect(stdout).toContain(
    "  breaking  a, b, c, d: The field was removed.\n              Kite v1, v1beta1 spec.from.*\n",
  );
  expect(stderr.match(/Its entry.*/g)).toEqual(['Its entry is { code: field-removed, path: "spec.**.{a,b,c,d}" }.']);
});

it("goes by the declaration, where there are sources", async () => {
  const source = (limit) =>
    widget(`/** @maxLength ${limit} */
      type Name = string;
      interface Own {
        /** @maxLength ${limit} */
        first: string;
      }
      interface Spec { first: Name; last: Name; own: Own }`)["api/v1/widget.ts"];
  const cwd = project({ "old/v1/widget.ts": source(9), "api/v1/widget.ts": source(5) });
  const { stdout, stderr } = await crdgen(cwd, ["diff", "old", "api"]);
  expect(stdout).toContain("  breaking  first, last: Its maxLength 9 became maxLength 5.\n");
  expect(stdout).toContain("  breaking  spec.own.first: Its maxLength 9 became maxLength 5.\n");
  expect(stderr).toContain("2 errors.");
});
