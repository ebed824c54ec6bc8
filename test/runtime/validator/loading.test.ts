// What a program that uses the validator loads, from node_modules and from a bundle.
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { linkPackages, succeeds } from "../../support/package.js";
import { project } from "../../support/project.js";
import { widgetCrd } from "../../support/widget-crd.js";

const CONSTRAINED = { type: "string", pattern: "^a", "x-kubernetes-validations": [{ rule: "self.matches('b$')" }] };

const programFor = (schema) => `import { createValidator } from "crdgen/runtime";
  const widget = (spec) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" }, spec });
  createValidator(${JSON.stringify(widgetCrd(schema))}).then(({ admit }) => {
    globalThis.beforeAdmit?.();
    console.log(["ab", "b", "a"].map((spec) => admit(widget(spec)).problems[0]?.code ?? "ok").join(" "));
  });`;

test.for([
  ["cjs", "bundle.cjs"],
  ["esm", "bundle.mjs"],
])("it works from a %s bundle that may read no other file", async ([format, name]) => {
  const cwd = project({ "program.js": programFor(CONSTRAINED) });
  linkPackages(cwd);
  const outfile = join(project(), name);
  const options = { bundle: true, minify: true, platform: "node", metafile: true, logLevel: "silent" };
  const { metafile, warnings } = await build({ ...options, entryPoints: [join(cwd, "program.js")], format, outfile });
  expect(warnings).toEqual([]);
  const bundled = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(
    ([, input]) => input.bytesInOutput > 0,
  );
  expect(
    bundled.map(([path]) => path).filter((path) => /ts-morph|dist\/(compiler|host)\/|fast-check/.test(path)),
  ).toEqual([]);

  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  const output = await succeeds(cwd, process.execPath, permission, `--allow-fs-read=${outfile}`, outfile);
  expect(output).toBe("ok schema-violation rule-violation\n");
});

/** The debugger is told of every script that has been compiled, whether it was imported or required. */
const LIST_SCRIPTS = `import { Session } from "node:inspector";
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => params.url.includes("/") && !params.url.startsWith("node:") && console.log(params.url));
  session.post("Debugger.enable");
  globalThis.beforeAdmit = () => console.log("ADMIT");`;

async function loadedBy(program) {
  const cwd = project({ "list.mjs": LIST_SCRIPTS, "program.mjs": program });
  linkPackages(cwd);
  const [before, after = ""] = (await succeeds(cwd, process.execPath, "--import", "./list.mjs", "program.mjs")).split(
    "ADMIT",
  );
  // CEL is not among these: a conversion is synchronous and runs rules, so the runtime always has it.
  const large = ["/ajv/", "/re2js/", "/ts-morph/", "/yaml/", "/client-node/", "/fast-check/"];
  return { packages: large.filter((part) => before.includes(part)), loadsInAdmit: after.includes("/") };
}

test("large packages are loaded only for a CRD that needs them, and before the first admission", async () => {
  expect(await loadedBy('import "crdgen/runtime";')).toEqual({ packages: [], loadsInAdmit: false });
  expect(await loadedBy(programFor({ type: "string" }))).toEqual({ packages: [], loadsInAdmit: false });
  expect(await loadedBy(programFor(CONSTRAINED))).toEqual({
    packages: ["/ajv/", "/re2js/"],
    loadsInAdmit: false,
  });
});

test("memory does not grow with the objects admitted, even if they bring their own patterns", async () => {
  const map = { type: "object", additionalProperties: { type: "string", pattern: "^a", minLength: 1 } };
  const schema = { ...map, "x-kubernetes-validations": [{ rule: "self.all(key, self[key].matches(key))" }] };
  const cwd = project({
    "program.mjs": `import { createValidator } from "crdgen/runtime";
      const { admit } = await createValidator(${JSON.stringify(widgetCrd(schema))});
      let count = 0;
      function heapAfter(more) {
        for (const end = count + more; count < end; count++) {
          const text = "a" + (1e6 + count);
          const object = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: text }, spec: { [text]: text } };
          if (!admit(object).ok) throw new Error("refused");
        }
        gc();
        return process.memoryUsage().heapUsed;
      }
      const warm = heapAfter(3000);
      console.log((heapAfter(6000) - warm) / 6000);`,
  });
  linkPackages(cwd);
  const bytesPerObject = Number(await succeeds(cwd, process.execPath, "--expose-gc", "program.mjs"));
  expect(bytesPerObject).toBeLessThan(100);
});
