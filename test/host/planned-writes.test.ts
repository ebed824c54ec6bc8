import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyPlan, planWrite } from "../../src/host/output/planned-writes.js";
import { project } from "../support/project.js";

test("a file is unchanged only if it has the very bytes", () => {
  const present = [undefined, "", "\ufffd", Buffer.from("\ufffd"), Buffer.from([0xff])];
  const actions = present.map((existing) => planWrite("/a", "\ufffd", existing).action);
  expect(actions).toEqual(["created", "updated", "unchanged", "unchanged", "updated"]);
});

test("a plan writes and removes what it says, and touches nothing else", () => {
  const cwd = project({ updated: "old", unchanged: "old", kept: "old", removed: "old" });
  const actions = ["created", "updated", "unchanged", "kept", "removed"];
  const plan = actions.map((action) => ({
    path: join(cwd, action),
    action,
    text: action === "removed" ? undefined : "new",
  }));
  expect(applyPlan(cwd, plan)).toEqual(actions.map((action) => ({ file: action, action })));
  const files = readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "utf8")]);
  expect(Object.fromEntries(files)).toEqual({ created: "new", updated: "new", unchanged: "old", kept: "old" });
});
