import type { Finding } from "../../core/finding.js";
import { showJson } from "../../core/json.js";
import { isAnnotationKey } from "../../core/names.js";
import type { HelmSettings } from "../outputs/settings.js";
import { endsWithCall, templateFindings } from "./actions.js";
import { conversionFindings } from "./conversion.js";

function annotationFindings([key, text]: readonly [string, string]): Finding[] {
  const at = ["annotations", key];
  // Within a longer value, such as JSON, quotes may be meant.
  const quotesWhole = (action: string): boolean => action === text && endsWithCall(action, "s?quote");
  if (isAnnotationKey(key)) return templateFindings({ at, text }, quotesWhole);
  const fix =
    "Write a name of up to 63 letters, digits, dashes, underscores and dots, after a domain and a slash if you like.";
  return [{ code: "bad-config", at, message: `${showJson(key)} cannot be the key of an annotation.`, fix }];
}

export function helmFindings({ annotations = {}, conversion }: HelmSettings): Finding[] {
  return [
    ...Object.entries(annotations).flatMap(annotationFindings),
    ...(conversion ? conversionFindings(conversion) : []),
  ];
}
