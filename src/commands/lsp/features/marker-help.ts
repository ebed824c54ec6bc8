// A marker's row of the table, as Markdown.
import { spellingsOf } from "../../../compiler/markers/kubebuilder-reader.js";
import { usageOf } from "../../../compiler/markers/marker.js";
import { type MarkerName, MARKERS } from "../../../compiler/markers/table.js";
import { withManualLinks } from "../manual.js";

export function markerHelp(name: MarkerName): string {
  const { noTag, help } = MARKERS[name];
  const others = spellingsOf(name).map((each) => `+${each.name}${each.argument ? `:${each.argument}` : ""}`);
  const spellings = [...(noTag ? [] : [usageOf(name)]), ...others.slice(0, 1)];
  return `${spellings.map((each) => `\`${each}\``).join(" or ")}\n\n${withManualLinks(help)}`;
}
