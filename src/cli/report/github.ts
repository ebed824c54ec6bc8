// GitHub Actions' workflow commands, which show as annotations on a pull request.
import type { Diagnostic } from "../../core/diagnostic.js";
import { showLocation } from "../../core/location.js";

const escapeMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

export function annotation({
  severity,
  code,
  message,
  file,
  line,
  column,
  endLine,
  endColumn,
  detail,
  related = [],
  fix,
}: Diagnostic): string {
  const properties = Object.entries({ file, line, col: column, endLine, endColumn, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  const places = related.map((place) => `${showLocation(place)}: ${place.message}`);
  const body = [message, detail, ...places, message.endsWith(fix) ? undefined : fix].filter(
    (part) => part !== undefined,
  );
  return `::${severity} ${properties.join(",")}::${escapeMessage(body.join("\n"))}`;
}
