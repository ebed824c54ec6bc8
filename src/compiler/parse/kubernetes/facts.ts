// Facts from Kubernetes' Go types that its TypeScript declarations lack. scripts/kubernetes-facts.js writes the table.
import { PACKAGE_FOLDER, requireNow } from "../../../core/installation.js";
import { ownValue } from "../../../core/json.js";
import { basename, dirname, join } from "../../../core/portable-path.js";
import type { ScalarName } from "../../model/api.js";
import { isTypeDeclaration, nameOf, type TS, ts } from "../compiler.js";
import { isFieldNode } from "../shapes/fields.js";
import { isClientNodeFile, isKubernetesNode, wireName } from "./packages.js";

/** Keyed by field, with "" for the type itself. Each value is a built-in scalar's name, tags, or both in that order. */
type TypeFacts = Readonly<Record<string, string>>;

interface FactsTable {
  readonly kubernetes: string;
  /** By `version.Name`, then by the last part of the Go package's path before the version. */
  readonly types: Readonly<Record<string, Readonly<Record<string, TypeFacts>>>>;
}

const CLIENT_NODE_NAME = /^([A-Z][a-z]+)?(V\d+(?:(?:alpha|beta)\d+)?)(.+)$/;

const table = (): FactsTable => requireNow(join(PACKAGE_FOLDER, "data", "kubernetes-facts.json")) as FactsTable;

export function factsVersion(): string {
  return table().kubernetes;
}

/**
 * client-node puts the group and version in the name, as in CoreV1Event. kubernetes-types uses the path, core/v1.d.ts.
 */
function goName(declaration: TS.Node): { group?: string; key: string } | undefined {
  const { fileName } = declaration.getSourceFile();
  if (isClientNodeFile(fileName)) {
    const [, group, version, name] = CLIENT_NODE_NAME.exec(nameOf(declaration)) ?? [];
    return version === undefined ? undefined : { group: group?.toLowerCase(), key: `${version.toLowerCase()}.${name}` };
  }
  const base = basename(fileName);
  return /^v\d/.test(base)
    ? { group: basename(dirname(fileName)), key: `${base.replace(".d.ts", "")}.${nameOf(declaration)}` }
    : undefined;
}

/** Whether this is an object type of a Kubernetes API, and not one of the package's aliases or helpers. */
export function isModel(declaration: TS.Node): boolean {
  const isObject = ts.isInterfaceDeclaration(declaration) || ts.isClassDeclaration(declaration);
  return isObject && isKubernetesNode(declaration) && goName(declaration) !== undefined;
}

export function factsOf(declaration: TS.Node): TypeFacts | undefined {
  const name = goName(declaration);
  const groups = name && ownValue(table().types, name.key);
  return name?.group === undefined ? Object.values(groups ?? {})[0] : ownValue(groups, name.group);
}

/** The facts about a type, or about a field of one. */
export function factsAbout(declaration: TS.Node): { scalar?: ScalarName; tags: string } {
  const isType = isTypeDeclaration(declaration);
  const text =
    ownValue(factsOf(isType ? declaration : declaration.parent), isType ? "" : wireName(nameOf(declaration))) ?? "";
  const scalar = /^\w+/.exec(text)?.[0] as ScalarName | undefined;
  return { scalar, tags: text.slice(scalar?.length) };
}

/**
 * Kubernetes gives every list but these a list type, so any other list that the table lacks is from another release.
 */
const UNTYPED_LISTS = new Set(["items", "verbs"]);

export function unknownListsOf(declaration: TS.Node): string[] {
  const isList = ({ type }: TS.PropertySignature): boolean => /^Array<|\[\]$/.test(type?.getText() ?? "");
  return (declaration as TS.InterfaceDeclaration).members
    .filter((member) => isFieldNode(member) && isList(member as TS.PropertySignature) && !factsAbout(member).tags)
    .map(nameOf)
    .filter((name) => !UNTYPED_LISTS.has(name));
}
