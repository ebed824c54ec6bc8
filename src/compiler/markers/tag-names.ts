// Tells our tags from near misses of them, and from the tags of other tools.
import { nearMiss } from "../../core/suggest.js";
import type { Placement } from "./definition.js";
import { lastPart, spellingsOf } from "./kubebuilder-reader.js";
import type { ElementStep } from "./marker.js";
import { MARKER_NAMES, type MarkerName, MARKERS } from "./table.js";

export type TagMeaning =
  | { readonly is: "marker"; readonly name: MarkerName; readonly through: readonly ElementStep[] }
  | { readonly is: "mistake"; readonly meant: string | undefined }
  | { readonly is: "ordinary" | "unknown" };

// These are the tags of JSDoc, TSDoc and TypeDoc.
const ORDINARY_TAGS = new Set(
  `abstract access alias alpha arg argument async augments author beta borrows callback category class classdesc const
   constant constructor constructs copyright decorator defaultValue defaultvalue desc document emits event
   eventProperty exception expand experimental exports extends external file fileoverview fires func function
   generator global hidden hideconstructor host implements import inheritDoc inheritdoc inline inner instance
   interface internal kind lends license link listens member memberof method mixes mixin module name namespace note
   overload override overview package packageDocumentation param preserve private privateRemarks prop property
   protected public readonly remarks requires return returns satisfies sealed see since static summary template this
   throws todo tutorial typeParam typedef var variation virtual yields`.split(/\s+/),
);

/** Whether one of our tags is, in this use, the ordinary JSDoc tag of the same name. */
export function isOrdinaryUse(name: MarkerName, restOfLine: string, placement: Placement | undefined): boolean {
  if ((placement === undefined || placement === "folder") && MARKERS[name].alsoJsDoc) return true;
  return MARKERS[name].isOrdinary?.(restOfLine, placement) ?? false;
}

const TAGS = MARKER_NAMES.filter((name) => !MARKERS[name].noTag);

/** Every word that stands for a tag, its kubebuilder name included: `@structType` is a likely mistake for `@mapType`. */
const TAG_FOR_WORD = new Map<string, MarkerName>([
  ...TAGS.flatMap((tag) =>
    spellingsOf(tag)
      .filter(({ argument }) => argument === undefined)
      .map(({ name }) => [lastPart(name), tag] as const)
      .filter(([word]) => word.length > "status".length),
  ),
  ...TAGS.map((tag) => [tag, tag] as const),
]);

function likelyTag(word: string): MarkerName | undefined {
  const exact = TAGS.find((tag) => MARKERS[tag].mistakenAs?.includes(word));
  return exact ?? TAG_FOR_WORD.get(nearMiss(word, TAG_FOR_WORD.keys()) ?? "");
}

/** `word` is what follows the `@`, such as `items.maxLength`. */
export function tagMeaning(word: string): TagMeaning {
  if (ORDINARY_TAGS.has(word) || word.startsWith("TJS-") || word === "asType") return { is: "ordinary" };
  if (word.startsWith("kubebuilder:")) return { is: "mistake", meant: `+${word}` };
  const parts = word.split(/[.:]/);
  const last = parts.pop() ?? "";
  const steps = parts.map((part) => nearMiss(part, ["items", "values"]));
  if (!steps.every((step) => step === "items" || step === "values")) return { is: "unknown" };
  const name = TAGS.find((tag) => tag === last);
  if (name !== undefined && word === [...steps, name].join(".")) return { is: "marker", name, through: steps };
  const meant = likelyTag(last);
  if (meant !== undefined) return { is: "mistake", meant: `@${[...steps, meant].join(".")}` };
  return steps.length > 0 ? { is: "mistake", meant: undefined } : { is: "unknown" };
}
