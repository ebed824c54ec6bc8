// A JSON Schema (draft 7) for each served version of each kind, for editors and kubeconform.
import { jsonHeader } from "../../core/generated-header.js";
import type { JsonObject } from "../../core/json.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { printJson } from "../json.js";
import { toDraft7 } from "../json-schema/draft7.js";
import type { OutputFile, OutputInput } from "./output.js";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";

export function jsonSchemaOf({ spec: { group, names } }: Crd, version: CrdVersion): JsonObject {
  const root = toDraft7(version, { apiVersion: `${group}/${version.name}`, kind: names.kind });
  return { $schema: DRAFT_7, ...root };
}

export function jsonSchemaFiles({ crds, preamble }: OutputInput<unknown>): OutputFile[] {
  return crds.flatMap(({ crd }) =>
    crd.spec.versions
      .filter(({ served }) => served)
      .map((version) => ({
        name: `${crd.spec.group}/${crd.spec.names.kind}_${version.name}.json`.toLowerCase(),
        // Keys are sorted, and `$comment` sorts before every other keyword.
        text: printJson({ $comment: jsonHeader(preamble), ...jsonSchemaOf(crd, version) }),
      })),
  );
}
