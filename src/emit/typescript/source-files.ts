// Turns CRDs into TypeScript in four steps: read each schema as a model (models/), choose which models get a
// declaration (declarations.ts), name them (naming/), and print them into files (print/).
import * as estree from "prettier/plugins/estree";
import * as typescript from "prettier/plugins/typescript";
// This entry reads no configuration, so the output is the same in every project.
import { format } from "prettier/standalone";
import { groupBy, sortedBy } from "../../core/order.js";
import type { Crd, Schema } from "../../schema/crd.js";
import { readKinds } from "./kinds.js";
import { readBuiltIns } from "./models/built-ins.js";
import { ModelTable } from "./models/type-model.js";
import { layOut, type SourceFile } from "./print/layout.js";

/** Takes normalized CRDs and the schema that `readBuiltIns` describes. The files are sorted by path. */
export async function sourceFilesOf(crds: readonly Crd[], builtInSchema: Schema): Promise<SourceFile[]> {
  const table = new ModelTable();
  const builtIns = readBuiltIns(builtInSchema, table);
  const drafts = [...groupBy(crds, ({ spec }) => spec.group)].flatMap(([group, ofGroup]) =>
    layOut(group, readKinds(ofGroup, table), builtIns),
  );
  const options = { parser: "typescript", plugins: [typescript, estree] };
  const files = sortedBy(drafts, ({ path }) => path);
  return Promise.all(files.map(async ({ path, text }) => ({ path, text: await format(text, options) })));
}
