// crdgen's generator with one fault planted in it, for `verify` to catch.
// Other processes load this too, so it uses the built code.
import { relative, resolve } from "node:path";
import { ts } from "ts-morph";
import { yamlHeader } from "../../dist/core/generated-header.js";
import { fileNameOf } from "../../dist/emit/crd-file.js";
import { printYaml } from "../../dist/emit/yaml/print.js";
import { openHost } from "../../dist/host/open-host.js";
import { Compiler } from "../../dist/project/compiler.js";

const specOf = (version) => version.schema.openAPIV3Schema.properties.spec;
const MAP_TYPE = "x-kubernetes-map-type";
let calls = 0;

const FAULTS = {
  none() {},

  lastVersionWins({ spec }, { order }, resolved) {
    const last = order(resolved.versions).at(-1);
    const own = resolved.facts.filter(({ path, at }) => path.at(-1) === "categories" && at.file === last.at.file);
    spec.names.categories = own.length > 0 ? own.map(({ value }) => value) : undefined;
  },

  markerLeaks({ spec }, { order }) {
    const sharedType = {};
    for (const { pool } of order(spec.versions).map((version) => specOf(version).properties)) {
      sharedType[MAP_TYPE] ??= pool[MAP_TYPE];
      pool[MAP_TYPE] = sharedType[MAP_TYPE];
    }
  },

  // The copies are loaded in sorted order, so every run is wrong in the same way.
  firstCopyOnly({ spec }) {
    for (const version of spec.versions.slice(1)) delete specOf(version).properties.secret[MAP_TYPE];
  },

  checkerOrder({ spec }, { order }, resolved, sources) {
    const files = order(sources.filter((path) => path.endsWith("widget.ts")));
    const program = ts.createProgram(files, { noLib: true, noResolve: true, types: [] });
    const checker = program.getTypeChecker();
    const [first] = files.map((path) => program.getSourceFile(path).statements.find(ts.isTypeAliasDeclaration));
    const members = checker.getTypeAtLocation(first).types.map(({ value }) => value);
    for (const version of spec.versions) specOf(version).properties.mode.enum = members;
  },

  localeSort({ spec }) {
    for (const version of spec.versions) specOf(version).required.sort((a, b) => a.localeCompare(b));
  },

  localTime({ metadata }) {
    metadata.annotations = { epoch: new Date(0).toString().slice(0, 21) };
  },

  relativePath({ metadata }, { cwd }, resolved, sources) {
    metadata.annotations = {
      source: relative(
        cwd,
        sources.find((path) => path.endsWith("widget.ts")),
      ),
    };
  },

  // One end of the path is real, and the other is as written.
  halfResolvedPath({ metadata }, { cwd, out = "config/crd/bases" }, resolved, sources) {
    const source = sources.find((path) => path.endsWith("widget.ts"));
    metadata.annotations = { source: relative(resolve(cwd, out), source) };
  },

  counter({ metadata }) {
    metadata.annotations = { call: String(calls++) };
  },

  // Every version loses it, so no run and no version alone differs from another.
  lostLiteral({ spec }) {
    for (const version of spec.versions) specOf(version).properties.mode.enum = ["Fast"];
  },

  crash(crd, { seed }) {
    if (seed === 2) throw new Error("planted crash");
  },
};

export const withFault = (fault) => async (request) => {
  const { crds, diagnostics, sources } = await new Compiler().compile(openHost(request), request);
  const spoil = ({ crd, resolved }) => {
    const copy = JSON.parse(JSON.stringify(crd));
    FAULTS[fault](copy, request, resolved, sources);
    return { name: fileNameOf(crd), text: yamlHeader() + printYaml(copy) };
  };
  return { diagnostics, files: crds.map(spoil) };
};
