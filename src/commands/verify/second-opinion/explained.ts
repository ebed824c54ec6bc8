// Decides which differences between a schema and its type the author asked for.
import type { Location } from "../../../core/location.js";
import type { Aspect, Disagreement, Position } from "./compare.js";
import { isKubernetesField, isKubernetesFile, isObjectMetaField } from "./kubernetes-packages.js";
import type { MarkerFinder, MarkerName } from "./markers.js";

interface Explanation {
  /** The marker that asks for this difference. `@schema` can ask for any. */
  readonly marker?: MarkerName;
  /** The paths of the keywords that it is about, from the root schema. */
  readonly keywords: (position: Position) => readonly (readonly string[])[];
  /** Whether crdgen's table of Kubernetes facts makes such a change to the fields of Kubernetes' own types. */
  readonly isKubernetesFact?: true;
}

const itself = ({ schemaPath }: Position): string[][] => [[...schemaPath]];
const own =
  (...keywords: string[]) =>
  ({ schemaPath }: Position): string[][] =>
    keywords.map((keyword) => [...schemaPath, keyword]);
const presence = ({ schemaPath }: Position): string[][] => [
  [...schemaPath.slice(0, -2), "required", ...schemaPath.slice(-1)],
];

const EXPLANATIONS: Readonly<Record<Aspect, Explanation>> = {
  missing: { marker: "ignore", keywords: itself },
  extra: { keywords: itself },
  required: { marker: "required", keywords: presence, isKubernetesFact: true },
  optional: { marker: "optional", keywords: presence, isKubernetesFact: true },
  type: { marker: "type", keywords: own("type", "format", "x-kubernetes-int-or-string"), isKubernetesFact: true },
  "no type": { keywords: own("type"), isKubernetesFact: true },
  nullable: { marker: "nullable", keywords: own("nullable") },
  "not nullable": { keywords: own("nullable") },
  "fewer values": { marker: "enum", keywords: own("enum", "allOf") },
  "more values": { keywords: own("enum", "allOf"), isKubernetesFact: true },
};

const ABOUT_PRESENCE: readonly Aspect[] = ["required", "optional"];

function isSchemaless(position: Position | undefined, markers: MarkerFinder): boolean {
  return (
    position !== undefined &&
    (markers.isOnField("schemaless", position.properties) || isSchemaless(position.parent, markers))
  );
}

/** `originsOf` gives the places in the sources from which crdgen says that a keyword came. */
export function isExplained(
  { aspect, position }: Disagreement,
  markers: MarkerFinder,
  originsOf: (keywordPath: readonly string[]) => readonly Location[],
): boolean {
  const { marker, keywords, isKubernetesFact = false } = EXPLANATIONS[aspect];
  const { properties, parent } = position;
  if (marker && markers.isOnField(marker, properties)) return true;
  if (isKubernetesFact ? isKubernetesField(properties) : aspect === "missing" && isObjectMetaField(properties))
    return true;
  // An empty type marker removes the keyword, and with it the record of where the marker is.
  if (aspect === "no type" && markers.isAnywhere("emptyType")) return true;
  if (isSchemaless(ABOUT_PRESENCE.includes(aspect) ? parent : position, markers)) return true;
  return keywords(position)
    .flatMap((path) => originsOf(path))
    .some(
      (at) =>
        markers.isAt("schema", at) ||
        (marker !== undefined && markers.isAt(marker, at)) ||
        (isKubernetesFact && isKubernetesFile(at.file)),
    );
}
