// The policy that sees, in one version, what a write through another does. It acts only on the notes of crdgen's webhook.
import { type NoteKind, NOTES_ANNOTATION, SAVED_VALUES_ANNOTATION } from "../../schema/conversion-annotations.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { PRESERVE } from "../../schema/keywords.js";
import { annotationIn, noLineIn, NOTHING_UNCLEAR, type Policy, quoted, type Validation } from "./policy.js";
import { transitionChecks } from "./transitions.js";

const linesIn = (object: string): string => `${annotationIn(object, NOTES_ANNOTATION)}.split("\\n")`;
const linesOf = (notes: string, kind: NoteKind, test = ""): string =>
  `variables.${notes}.filter(l, l.startsWith("${kind} ")${test && ` && ${test}`})`;
const newLines = (kind: NoteKind): string => linesOf("notes", kind, "!(l in variables.oldNotes)");

const hasStatus = ({ subresources }: CrdVersion): boolean => subresources?.status !== undefined;

/** A version that shows a status without having the subresource lets every writer set it, as the author has accepted. */
function cannotSetStatus(version: CrdVersion): boolean {
  const { properties = {}, [PRESERVE]: isOpen } = version.schema.openAPIV3Schema;
  return hasStatus(version) || (properties.status === undefined && !isOpen);
}

/** While the annotation is the same, a change of status comes from a move or a function, and so from the author. */
function statusChecks(version: CrdVersion, others: readonly CrdVersion[]): Validation[] {
  const writers = others.filter(cannotSetStatus).map(({ name }) => name);
  if (!hasStatus(version) || writers.length === 0) return [];
  const exceptions = [
    "has(request.subResource)",
    `!(request.requestKind.version in ${JSON.stringify(writers)})`,
    'request.operation == "CREATE"',
    `${linesOf("notes", "seen")} == ${linesOf("oldNotes", "seen")}`,
  ];
  return [
    {
      expression: [...exceptions, 'dyn(object)[?"status"] == dyn(oldObject)[?"status"]'].join("\n|| "),
      message:
        `This write would change the status that ${version.name} has, which only a write to /status may do. ` +
        `Keep the annotation ${SAVED_VALUES_ANNOTATION} as it is, or write through ${version.name}.`,
    },
    {
      expression: `request.operation != "CREATE" || size(${linesOf("notes", "status")}) == 0`,
      message: `A new object cannot have a status. Take ".status" out of the annotation ${SAVED_VALUES_ANNOTATION}.`,
    },
  ];
}

export function versionPolicy({ spec }: Crd, version: CrdVersion): Policy {
  const { plural } = spec.names;
  const others = spec.versions.filter((other) => other !== version && other.served);
  const isHeld = 'variables.notes.exists(h, h.startsWith("held ") && h.contains(l.substring(l.lastIndexOf("#") + 1)))';
  return {
    label: `crdgen-guard-${version.name}`,
    version: version.name,
    resources: [plural, ...(hasStatus(version) ? [`${plural}/status`] : [])],
    variables: {
      notes: linesIn("object"),
      oldNotes: linesIn("oldObject"),
      isOurs: `[variables.notes[0], variables.oldNotes[0]].exists(l, l.startsWith(${quoted("seen ")}))`,
      unclear: newLines("unclear"),
      invalid: newLines("invalid"),
      revived: linesOf("oldNotes", "unused", `!(l in variables.notes) && ${isHeld}`),
    },
    validations: [
      NOTHING_UNCLEAR,
      noLineIn(
        "invalid",
        "This write would make ",
        " invalid, because of a field that only that version shows. Make the change through that version to see why.",
      ),
      noLineIn(
        "revived",
        "This write would bring back an old value of ",
        ". Clear it with an empty patch through that version, and try again.",
      ),
      ...statusChecks(version, others),
      ...transitionChecks(version, others).map((check) => ({
        ...check,
        expression: `!variables.isOurs || ${check.expression}`,
      })),
    ],
  };
}
