// Lays one group's types out in files: one for each kind of each version, and one for what a version's kinds share.
import { compareText, groupBy, sortedBy } from "../../../core/order.js";
import { compareVersionPriority } from "../../../schema/version-order.js";
import { doubleQuoted } from "../comments/values.js";
import { type Declaration, Declarations } from "../declarations.js";
import { type Kind, SHARED_FILE } from "../kinds.js";
import type { BuiltIns } from "../models/built-ins.js";
import { nameAll } from "../naming/names.js";
import { RESERVED_NAMES } from "../naming/reserved.js";
import { print, type Printed } from "./type-printer.js";

export interface SourceFile {
  /** Relative to the output folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

interface Placed extends Printed {
  readonly version: string;
  file: string;
}

type Placement = Map<Declaration, Placed>;

/**
 * Assigns the types of one version's kinds to files, in the order of first reference. A type that two kinds use goes
 * into the shared file. `reusers` are kinds of other versions that have the same fields as a kind in `own`, and so
 * import its types.
 */
function placeVersion(
  own: readonly Kind[],
  reusers: readonly Kind[],
  reserved: readonly string[],
  builtIns: BuiltIns,
): Placement {
  const declarations = new Declarations(own, { builtIns, aliases: true });
  const names = nameAll(declarations.all, reserved);
  const placement: Placement = new Map();
  const place = (declaration: Declaration, kind: Kind): void => {
    const known = placement.get(declaration);
    if (known && (known.file === kind.file || known.file === SHARED_FILE)) return;
    const placed = known ?? { ...print(declaration, declarations, names), version: kind.version, file: kind.file };
    if (known) known.file = SHARED_FILE;
    placement.set(declaration, placed);
    for (const referred of placed.referred) place(referred, kind);
  };
  for (const kind of [...own, ...reusers]) place(kind, kind);
  return placement;
}

function fileText([first, ...others]: readonly [Placed, ...Placed[]], placement: Placement): string {
  const contents = [first, ...others];
  const specifierOf = ({ version, file }: Placed): string =>
    version === first.version ? `./${file}.js` : `../${version}/${file}.js`;
  const referred = contents.flatMap((each) => [...each.referred].flatMap((other) => placement.get(other) ?? []));
  const foreign = referred.filter(({ version, file }) => version !== first.version || file !== first.file);
  const imports = [
    ...contents.flatMap(({ fromCrdgen }) => [...fromCrdgen].map((name) => ({ name, from: "crdgen" }))),
    ...sortedBy(foreign, specifierOf).map((other) => ({ name: other.name, from: specifierOf(other) })),
  ];
  const lines = [...groupBy(imports, ({ from }) => from)].map(([from, imported]) => {
    const names = [...new Set(imported.map(({ name }) => name))].sort(compareText);
    return `import type { ${names.join(", ")} } from ${doubleQuoted(from)};`;
  });
  return [lines.join("\n"), ...contents.map(({ text }) => text)].join("\n\n");
}

/** Versions share no types, so that each can change alone, unless a kind has the very same fields in both. */
export function layOut(group: string, kinds: readonly Kind[], builtIns: BuiltIns): SourceFile[] {
  const byPriority = kinds.toSorted((a, b) => compareVersionPriority(a.version, b.version));
  const identicalVersions = [...groupBy(byPriority, ({ kind, model }) => `${kind}/${model.id}`).values()];
  const reserved = [...RESERVED_NAMES, ...kinds.map(({ givenName }) => givenName)];
  const placement: Placement = new Map(
    [...groupBy(identicalVersions, ([declaring]) => declaring.version).values()].flatMap((ofVersion) => {
      const own = ofVersion.map(([declaring]) => declaring);
      const reusers = ofVersion.flatMap(([, ...others]) => others);
      return [...placeVersion(own, reusers, reserved, builtIns)];
    }),
  );
  const files = groupBy(placement.values(), ({ version, file }) => `${group}/${version}/${file}.ts`);
  return [...files].map(([path, contents]) => ({ path, text: fileText(contents, placement) }));
}
