// The policy that keeps clients from changing the saved values. It needs no conversion, so it holds without the webhook.
import { NOTES_ANNOTATION, ONLY_DEFAULTS, SAVED_VALUES_ANNOTATION } from "../../schema/conversion-annotations.js";
import type { Crd } from "../../schema/crd.js";
import { annotationIn, NOTHING_UNCLEAR, type Policy, quoted } from "./policy.js";

const entriesIn = (object: string): string => `dyn(${object}).metadata[?"managedFields"].orValue([])`;

const owns = (name: string): string =>
  `e[?"fieldsV1"][?"f:metadata"][?"f:annotations"][?${quoted(`f:${name}`)}].hasValue()`;

/**
 * When a manager applies through another version than last time, the server takes the object to the last one and back,
 * which writes the annotation anew. A client that sets it is its owner afterwards, or has left no owners at all.
 * An update that removes an applier's last field ends its entry too, but is another manager's, or leaves an entry for
 * the update.
 */
const IS_REWRITTEN_BY_SERVER = [
  'variables.oldEntries.exists(o, o.operation == "Apply" && !has(o.subresource) && o.apiVersion != dyn(object).apiVersion',
  '  && o.manager == dyn(request.options)[?"fieldManager"].orValue("")',
  '  && !variables.entries.exists(e, e.operation == "Apply" && !has(e.subresource) && e.manager == o.manager && e.apiVersion == o.apiVersion)',
  '  && (variables.entries.exists(e, e.operation == "Apply" && !has(e.subresource) && e.manager == o.manager)',
  "    || !variables.entries.exists(e, !has(e.subresource) && e.manager == o.manager && e.apiVersion == dyn(object).apiVersion)))",
  '&& (size(variables.entries) > 0 || variables.saved + variables.notes == "")',
  `&& !variables.entries.exists(e, ${owns(SAVED_VALUES_ANNOTATION)} || ${owns(NOTES_ANNOTATION)})`,
].join("\n");

/** `versions` are those whose saved values must not be dropped. */
export function annotationPolicy({ spec }: Crd, versions: readonly string[]): Policy {
  const hasOnlyDefaults = `variables.oldSaved.matches('"[.]' + v + '":"[^"]* ${ONLY_DEFAULTS}"')`;
  return {
    label: "crdgen-guard",
    resources: [spec.names.plural],
    variables: {
      saved: annotationIn("object", SAVED_VALUES_ANNOTATION),
      oldSaved: annotationIn("oldObject", SAVED_VALUES_ANNOTATION),
      notes: annotationIn("object", NOTES_ANNOTATION),
      oldNotes: annotationIn("oldObject", NOTES_ANNOTATION),
      entries: entriesIn("object"),
      oldEntries: entriesIn("oldObject"),
      isRewrittenByServer: IS_REWRITTEN_BY_SERVER,
      holders: `${JSON.stringify(versions)}.filter(v, variables.oldSaved.contains('"' + v + '":{') && !${hasOnlyDefaults})`,
      unclear: `variables.notes == variables.oldNotes ? [] : variables.notes.split("\\n").filter(l, l.startsWith("unclear "))`,
    },
    validations: [
      {
        expression: 'variables.saved != "" || size(variables.holders) == 0 || variables.isRewrittenByServer',
        messageExpression: [
          quoted(`This write drops the annotation ${SAVED_VALUES_ANNOTATION}, which holds fields of `),
          'variables.holders.join(" and ")',
          quoted(". Keep the annotation, or use a patch. To remove those fields, patch them through that version."),
        ].join(" + "),
      },
      {
        expression: 'variables.saved in ["", variables.oldSaved] || variables.isRewrittenByServer',
        message:
          `Only the conversion webhook may change the annotation ${SAVED_VALUES_ANNOTATION}. Read the object again ` +
          "and leave the annotation as it is. To change a field in it, write through the version that has the field.",
      },
      {
        expression: 'variables.notes in ["", variables.oldNotes] || variables.isRewrittenByServer',
        message: `Only the conversion webhook may set the annotation ${NOTES_ANNOTATION}. Leave it out.`,
      },
      {
        expression: 'variables.oldNotes != "too-large"',
        message:
          "The fields that this version lacks are too large for an annotation, so this write would lose them. " +
          "Write through the storage version.",
      },
      NOTHING_UNCLEAR,
    ],
  };
}
