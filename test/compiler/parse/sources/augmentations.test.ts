import { expect, test } from "vitest";
import { generateFrom, widget } from "../../../support/project.js";

const adding = (name) => `export {};\ndeclare module "../api/v1/widget.js" { interface ${name} { b?: string } }`;
const projectWith = (include, addition, imports = "") => ({
  ...widget(`${imports}\nexport interface Spec { a?: string }\nexport interface Unused { a?: string }`),
  "tsconfig.json": JSON.stringify({ include }),
  "src/more.d.ts": addition,
});

test.each([[["api", "src"]], [undefined]])(
  "an addition that only include %j brings in stops the run",
  async (include) => {
    expect((await generateFrom(projectWith(include, adding("Spec")))).diagnostics).toMatchObject([
      {
        code: "unread-augmentation",
        severity: "error",
        file: "api/v1/widget.ts",
        related: [{ file: "src/more.d.ts", line: 2 }],
      },
    ]);
  },
);

test.each([
  ["is not included", projectWith(["api"], adding("Spec")), ["a"]],
  ["is to a type that no kind uses", projectWith(["api", "src"], adding("Unused")), ["a"]],
  [
    "is to a global of that name",
    projectWith(undefined, "export {};\ndeclare global { interface Spec { b: 1 } }"),
    ["a"],
  ],
  ["is imported", projectWith(["api", "src"], adding("Spec"), 'import "../../src/more.js";'), ["a", "b"]],
])("an addition that %s passes", async (_, files, fields) => {
  const { diagnostics, crds } = await generateFrom(files);
  expect(diagnostics).toEqual([]);
  expect(Object.keys(crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties)).toEqual(fields);
});
