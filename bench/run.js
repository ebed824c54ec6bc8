// npm run bench [-- [--rounds N] [--editor] [FOLDER]]
// FOLDER has annotated types in api/, or CRD files, which are imported first. Without it, the API is synthetic.
// --editor measures the language server alone.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { globSync } from "tinyglobby";
import { benchEditor } from "./editor.js";
import { goStyleApi } from "./go-style.js";
import { crdgen, measure, measureWatch } from "./measure.js";
import { indexedApi, resourceWithUnknownFields, syntheticApi, syntheticResources } from "./synthetic.js";

const KINDS = 10;
const RESOURCES = 1000;
const UNKNOWN_FIELDS = 1000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "5" }, editor: { type: "boolean" } },
});
const rounds = Number(values.rounds);
const scratch = mkdtempSync(join(tmpdir(), "crdgen-bench-"));

function folderWith(files) {
  const folder = mkdtempSync(join(scratch, "api-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function copyOf(given) {
  const folder = folderWith({});
  if (existsSync(join(given, "api")))
    cpSync(given, folder, { recursive: true, filter: (path) => !/[\\/](node_modules|\.git)$/.test(path) });
  else crdgen(["import", given, "-o", "api"], folder);
  if (existsSync(join(given, "node_modules"))) symlinkSync(join(given, "node_modules"), join(folder, "node_modules"));
  return folder;
}

function show(work, figures) {
  const { units, milliseconds, mebibytes } = figures;
  console.log(
    `| ${work} | ${units.toFixed(2)} L | ${milliseconds.toFixed(0)} ms | ${mebibytes ? `${mebibytes.toFixed(0)} MiB` : ""} |`,
  );
  return figures;
}

const command = async (work, args, cwd, status) =>
  show(work, await measure(rounds, () => crdgen(args, cwd, {}, status)));

/** Into an empty folder each time, so that every file is written. */
async function generate(work, cwd, variables) {
  const fresh = () => {
    rmSync(join(cwd, "out"), { recursive: true, force: true });
    return crdgen(["generate", "-o", "out"], cwd, variables);
  };
  return show(work, await measure(rounds, fresh));
}

async function watch(work, cwd) {
  const sources = globSync("api/**/*.ts", { cwd, absolute: true }).sort();
  const edited = sources.findLast((path) => /extends Resource|:object:root/.test(readFileSync(path, "utf8")));
  return show(work, await measureWatch(rounds, cwd, edited));
}

function showGrowth(work, small, large) {
  const times = (key) => `${(large[key] / small[key]).toFixed(1)} times`;
  console.log(`| ${work} | ${times("units")} | | ${times("mebibytes")} |`);
}

async function benchCommands(cwd, given) {
  await command("`--help`", ["--help"], cwd);
  await command("`--version`", ["--version"], cwd);
  const small = await generate("`generate`", cwd);
  await generate("`generate`, with no code cache", cwd, { CRDGEN_NO_CODE_CACHE: "1" });
  await command("`verify --runs 100`", ["verify", "-o", "out", "--runs", "100"], cwd);
  await watch("`--watch`, one edit", cwd);
  if (!given) {
    const goStyle = folderWith(goStyleApi());
    await generate("`generate`, an API in Go's style", goStyle);
    await watch("`--watch`, one edit to one of its kinds", goStyle);
    const large = await generate(`\`generate\`, ${KINDS * 10} kinds`, folderWith(syntheticApi(KINDS * 10)));
    showGrowth("Ten times the kinds", small, large);
    const indexed = (kinds) =>
      generate(`\`generate\`, ${kinds} kinds behind \`export *\``, folderWith(indexedApi(kinds)));
    showGrowth("Four times those kinds", await indexed(250), await indexed(1000));
    const validate = (count) => {
      writeFileSync(join(cwd, "resources.yaml"), syntheticResources(count));
      return command(`\`validate\`, ${count} resources`, ["validate", "--crds", "out", "resources.yaml"], cwd);
    };
    showGrowth("Ten times the resources", await validate(RESOURCES), await validate(RESOURCES * 10));
    const unknownFields = (count) => {
      writeFileSync(join(cwd, "resources.yaml"), resourceWithUnknownFields(count));
      const args = ["validate", "--crds", "out", "resources.yaml"];
      return command(`\`validate\`, ${count} unknown fields in one resource`, args, cwd, 1);
    };
    showGrowth(
      "Ten times the unknown fields",
      await unknownFields(UNKNOWN_FIELDS),
      await unknownFields(UNKNOWN_FIELDS * 10),
    );
    await import("./admission.js");
    await import("./conversion.js");
  }
}

try {
  const [given] = positionals;
  const cwd = given ? copyOf(resolve(process.env.INIT_CWD ?? ".", given)) : folderWith(syntheticApi(KINDS));
  console.log("| Work | Median | Time | Peak memory |\n| --- | --- | --- | --- |");
  await benchEditor(rounds, cwd, show);
  if (!values.editor) await benchCommands(cwd, given);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
