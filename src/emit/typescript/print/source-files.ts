// From CRDs to the text of their types.
import * as estree from "prettier/plugins/estree";
import * as typescript from "prettier/plugins/typescript";
// This entry reads no configuration, so the output is the same in every project.
import { format } from "prettier/standalone";
import type { SourceFile } from "../../../commands/import/compile-sources.js";
import { groupBy, sortedBy } from "../../../core/order.js";
import type { Crd } from "../../../schema/crd.js";
import { readKinds } from "../kinds.js";
import { readBuiltIns } from "../shapes/built-ins.js";
import { ShapeTable } from "../shapes/shape.js";
import { layOut } from "./layout.js";

/** The CRDs are in their authored form. The files are sorted by path. */
export async function sourceFilesOf(crds: readonly Crd[]): Promise<SourceFile[]> {
  const table = new ShapeTable();
  const builtIns = await readBuiltIns(table);
  const drafts = [...groupBy(crds, ({ spec }) => spec.group)].flatMap(([group, ofGroup]) =>
    layOut(group, readKinds(ofGroup, table), builtIns),
  );
  const options = { parser: "typescript", plugins: [typescript, estree] };
  const files = sortedBy(drafts, ({ path }) => path);
  return Promise.all(files.map(async ({ path, text }) => ({ path, text: await format(text, options) })));
}
