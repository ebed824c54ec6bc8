// Changes to a version that both sides have, apart from its schema. The paths of findings start at the version.
import type { CrdVersion } from "../../schema/crd.js";
import type { ChangeCode, ChangeFinding } from "./change.js";
import { changedKeys, type Pair, pairUp, sameSetting } from "./pair-up.js";
import { showChange, unknownChanges, valuesOf } from "./settings.js";

type Versions = Pair<CrdVersion>;

const KNOWN_KEYS: readonly (keyof CrdVersion)[] = [
  "name",
  "served",
  "storage",
  "deprecated",
  "deprecationWarning",
  "schema",
  "subresources",
  "additionalPrinterColumns",
  "selectableFields",
];

function served({ before, after }: Versions): ChangeFinding[] {
  if (sameSetting(before.served, after.served)) return [];
  return after.served
    ? [{ code: "version-changed", message: "The version is now served.", at: ["served"] }]
    : [
        {
          code: "version-removed",
          message: "The version is no longer served.",
          at: ["served"],
          values: valuesOf(before, { served: false }, "served"),
        },
      ];
}

function storage({ before, after }: Versions): ChangeFinding[] {
  if (sameSetting(before.storage, after.storage)) return [];
  const message = `It is ${after.storage ? "now" : "no longer"} the storage version.`;
  return [{ code: "version-changed", message, at: ["storage"] }];
}

function deprecation({ before, after }: Versions): ChangeFinding[] {
  if (!sameSetting(before.deprecated, after.deprecated)) {
    const message = `The version is ${after.deprecated ? "now" : "no longer"} deprecated.`;
    return [{ code: "version-changed", message, at: ["deprecated"] }];
  }
  if (sameSetting(before.deprecationWarning, after.deprecationWarning)) return [];
  return [{ code: "documentation-changed", message: "The deprecation warning changed.", at: ["deprecationWarning"] }];
}

function statusSubresource({ before, after }: Versions): ChangeFinding[] {
  const had = before.subresources?.status !== undefined;
  if (had === (after.subresources?.status !== undefined)) return [];
  const message = had
    ? "The status subresource was removed, so writes to /status fail."
    : "The status subresource is new, so a status that is written with the resource is dropped.";
  return [
    {
      code: "subresource-changed",
      message,
      at: ["subresources", "status"],
      values: { [had ? "old" : "new"]: "status" },
    },
  ];
}

function scaleSubresource({ before, after }: Versions): ChangeFinding[] {
  const [old, now] = [before.subresources?.scale, after.subresources?.scale];
  const at = ["subresources", "scale"];
  if (!old) return now ? [{ code: "setting-changed", message: "The scale subresource is new.", at }] : [];
  if (!now)
    return [
      { code: "subresource-changed", message: "The scale subresource was removed.", at, values: { old: "scale" } },
    ];
  return changedKeys(old, now).map((key) => ({
    code: key === "labelSelectorPath" && !old.labelSelectorPath ? "setting-changed" : "subresource-changed",
    message: `The ${key} of the scale subresource ${showChange(old, now, key)}.`,
    at: [...at, key],
    values: valuesOf(old, now, key),
  }));
}

function selectableFields({ before, after }: Versions): ChangeFinding[] {
  const { added, removed } = pairUp(before.selectableFields ?? [], after.selectableFields ?? []);
  const finding = (code: ChangeCode, message: string): ChangeFinding => ({ code, message, at: ["selectableFields"] });
  return [
    ...removed.map(({ jsonPath }) => ({
      ...finding("selectable-field-removed", `${jsonPath} is no longer selectable.`),
      values: { old: jsonPath },
    })),
    ...added.map(({ jsonPath }) => finding("setting-changed", `${jsonPath} is now selectable.`)),
  ];
}

function printerColumns({ before, after }: Versions): ChangeFinding[] {
  const columns = pairUp(
    before.additionalPrinterColumns ?? [],
    after.additionalPrinterColumns ?? [],
    ({ name }) => name,
  );
  const changed = columns.kept.filter(
    (column) => !sameSetting({ priority: 0, ...column.before }, { priority: 0, ...column.after }),
  );
  return [
    ...columns.removed.map(({ name }) => `The column ${name} was removed.`),
    ...columns.added.map(({ name }) => `The column ${name} is new.`),
    ...changed.map((column) => `The column ${column.after.name} changed.`),
  ].map((message) => ({ code: "setting-changed", message, at: ["additionalPrinterColumns"] }));
}

function unknownSettings({ before, after }: Versions): ChangeFinding[] {
  const subresources = { before: before.subresources ?? {}, after: after.subresources ?? {} };
  return [
    ...unknownChanges("The version", [], { before, after }, KNOWN_KEYS),
    ...unknownChanges("The version", ["subresources"], subresources, ["status", "scale"]),
  ];
}

export const VERSION_RULES: readonly ((versions: Versions) => ChangeFinding[])[] = [
  served,
  storage,
  deprecation,
  statusSubresource,
  scaleSubresource,
  selectableFields,
  printerColumns,
  unknownSettings,
];
